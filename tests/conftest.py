import os
import sys
from pathlib import Path

import hypothesis
import pytest
import trustme

from browser_lookup import profiles
from browser_lookup.browser import finder
from browser_lookup.errors import BrowserMissing
from browser_lookup.settings import Settings
from tests.harness.host import Host
from tests.harness.web import Web

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


def _use_home(patch, home):
    if sys.platform == "win32":  # without these, Chromium does not start there
        for folder in ("Local", "Roaming"):
            (home / "AppData" / folder).mkdir(parents=True)
    for name in ("HOME", "USERPROFILE"):
        patch.setenv(name, str(home))
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        patch.setenv(name, str(home / name.lower()))


@pytest.fixture(scope="session", autouse=True)
def authority(tmp_path_factory):
    """The tests' certificate authority, in an environment free of the user's own settings."""
    folder = tmp_path_factory.mktemp("session")
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(folder / "authority.pem"))
        for name in set(Settings.variables()) & set(os.environ):
            patch.delenv(name)
        if "PLAYWRIGHT_BROWSERS_PATH" not in os.environ:  # its download is in the real home
            places = profiles.load("chromium")["places"]
            downloads = Path(places.get(sys.platform, places["linux"])["downloads"])
            patch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(downloads.expanduser()))
        _use_home(patch, folder)
        yield authority


_WANTED_A_BROWSER = pytest.StashKey[bool]()


@pytest.fixture(autouse=True)
def _notice_a_missing_browser(request, monkeypatch):
    def require_browser(settings):
        try:
            return finder.require_browser(settings)
        except BrowserMissing:
            request.node.stash[_WANTED_A_BROWSER] = not settings.browser_path
            raise

    monkeypatch.setattr("browser_lookup.browser.launch.require_browser", require_browser)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """On a machine with no browser, what fails for want of one is skipped. Set-up demands one."""
    report = yield
    lacks_one = call.excinfo and call.excinfo.errisinstance(BrowserMissing)
    wanted_one = lacks_one or item.stash.get(_WANTED_A_BROWSER, False)
    if report.failed and wanted_one and not finder.find_browser(Settings.from_environment({})):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), item.location[1], "no browser is installed")
    return report


@pytest.fixture
def installed_browser():
    """For a test whose need of one the hook above cannot see, such as a child process's."""
    return finder.require_browser(Settings.from_environment({}))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder for one test."""
    (home := tmp_path / "home").mkdir()
    _use_home(monkeypatch, home)
    return home


@pytest.fixture
def web(authority):
    web = Web(authority)
    yield web
    web.close()


@pytest.fixture
def start(web):
    """Starts a server with the given environment variables. The cache is in memory by default."""
    hosts = []

    def start(**environment):
        hosts.append(Host(web, **environment))
        return hosts[-1]

    yield start
    for host in hosts:
        host.close()


@pytest.fixture(scope="module")
def shared_web(authority):
    """A `web` for a whole module, to go with a module-scoped `Host` and its warm browser."""
    web = Web(authority)
    yield web
    web.close()
