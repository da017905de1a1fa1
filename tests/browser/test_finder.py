import os
import sys
from pathlib import Path

import pytest

from browser_lookup import profiles
from browser_lookup.browser.finder import find_browser, require_browser, usual_places
from browser_lookup.browser.launch import launch_failure
from browser_lookup.errors import BrowserMissing
from browser_lookup.settings import Settings
from tests.browser.support import SITE
from tests.harness.web import article, prose

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs the executable bit")


def program(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("#!/bin/sh\nexit 1\n")
    path.chmod(0o755)
    return path


def named(path):
    return Settings.from_environment({"LOOKUP_BROWSER_PATH": str(path)})


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("win32", "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe"),
        ("darwin", "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser"),
        ("linux", "/snap/bin/chromium"),
        ("freebsd14", "chromium"),
    ],
)
def test_browsers_are_looked_for_without_any_variable(tmp_path, platform, expected):
    assert Path(expected) in usual_places(platform, {}, tmp_path)


def test_playwrights_newest_download_comes_after_installed_browsers(tmp_path):
    old, new = (
        program(tmp_path / f".cache/ms-playwright/chromium-{build}/chrome-linux64/chrome")
        for build in (1200, 1300)
    )
    assert list(usual_places("linux", {}, tmp_path))[-2:] == [new, old]


@posix_only
def test_a_macos_bundle_stands_for_its_program(tmp_path):
    inside = program(tmp_path / "Some Browser.app/Contents/MacOS/Some Browser")
    assert find_browser(named(tmp_path / "Some Browser.app")) == inside


def test_a_wrong_path_is_named_and_no_other_browser_is_used(tmp_path):
    with pytest.raises(BrowserMissing, match="LOOKUP_BROWSER_PATH"):
        require_browser(named(tmp_path / "missing"))


def test_static_reading_needs_no_browser(start, web, tmp_path):
    web.routes[SITE] = article("Tides", prose())
    host = start(LOOKUP_BROWSER_PATH=str(tmp_path / "missing"))
    assert "Tides" in host.text("read_url", url=SITE)
    assert "LOOKUP_BROWSER_PATH" in host.error("screenshot_url", url=SITE)


@posix_only
def test_a_program_that_is_no_browser_is_named(start, tmp_path):
    host = start(LOOKUP_BROWSER_PATH=str(program(tmp_path / "broken")))
    assert "broken did not start" in host.error("screenshot_url", url=SITE)


@pytest.mark.parametrize(
    ("log", "remedy"),
    [
        ("Chromium sandboxing failed!", "user namespaces"),
        ("chrome: error while loading shared libraries: libnss3.so", "install-deps"),
        ("DevTools remote debugging is disallowed by the system admin.", "RemoteDebuggingAllowed"),
        ("Headless mode is disallowed by the system admin.", "HeadlessMode"),
        ("Missing X server or $DISPLAY", "DISPLAY"),
    ],
)
def test_a_failed_start_has_a_remedy(log, remedy):
    assert remedy in str(launch_failure(Path("chrome"), log))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere no browser is looked up on PATH")
def test_after_a_browser_that_does_not_start_the_next_is_tried(start, web, tmp_path, monkeypatch):
    program(tmp_path / "google-chrome-stable")
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    web.routes[SITE] = article("Tides", prose())
    assert start().call("screenshot_url", url=f"http://{SITE}").images


@posix_only
@pytest.mark.parametrize("tabs", ["false", "true"])
def test_a_policy_against_developer_tools_is_named(start, tabs, monkeypatch):
    # The policy does no more than set this preference, and setting a policy takes root.
    preferences = profiles.load("chromium")["preferences"]
    monkeypatch.setitem(preferences, "devtools", {"availability": 2})
    browser = require_browser(Settings.from_environment({}))
    host = start(LOOKUP_BROWSER_PATH=str(browser), LOOKUP_BROWSER_ENABLED=tabs)
    assert "policy (DeveloperToolsAvailability)" in host.error("screenshot_url", url=SITE)


def test_a_driver_that_dies_at_once_is_named(start, monkeypatch):
    monkeypatch.setenv("PLAYWRIGHT_NODEJS_PATH", sys.executable)
    assert "driver did not start" in start().error("screenshot_url", url=SITE)
