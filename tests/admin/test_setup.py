import json
import sys

import anyio
import pytest

import bootstrap
from browser_lookup.admin.trial import prove
from browser_lookup.errors import ServiceError
from tests.harness.command import run_command


def test_setup_runs_the_main_job_and_installs(config, installed_browser):
    done = run_command("setup", "--context", "8k", LOOKUP_EMBEDDINGS="off")
    assert done.returncode == 0, done.stdout + done.stderr
    for shown in ("leaves at 23:40", "read_url: ok", "screenshot_url: ok", '"mcpServers"'):
        assert shown in done.stdout
    assert all(word in done.stdout for word in ("keenable", "parallel", "LOOKUP_PROVIDERS"))
    entry = json.loads(config.read_text())["mcpServers"]["browser-lookup"]
    assert entry["env"]["LOOKUP_MAX_CHARS"] == "12288"


def test_without_a_browser_the_rest_works_and_nothing_is_written_unasked(config, home):
    done = run_command(
        "setup", LOOKUP_EMBEDDINGS="off", LOOKUP_BROWSER_PATH=str(home / "no browser")
    )
    assert "search_and_fetch: ok" in done.stdout
    assert "LOOKUP_BROWSER_PATH" in done.stderr
    assert not config.exists()


@pytest.mark.parametrize("command", [sys.executable, "no-such-python"])
def test_an_entry_that_starts_only_inside_the_checkout_is_no_success(command):
    with pytest.raises(ServiceError, match="did not serve MCP"):
        anyio.run(prove, {"command": command, "args": ["-S", "-m", "browser_lookup"]})


def test_libraries_that_do_not_load_cost_one_line(home):
    (home / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    done = run_command("setup", PYTHONPATH=str(home), LOOKUP_BROWSER_PATH=str(home / "none"))
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("ranked by words only") == 1


@pytest.mark.parametrize(
    ("platform", "version", "expected"),
    [
        ("win-amd64", (3, 11), True),
        ("win-arm64", (3, 11), False),
        ("win-arm64", (3, 14), True),
        ("macosx-14.0-arm64", (3, 15), False),
        ("linux-x86_64", (3, 10), False),
        ("mingw_x86_64_ucrt_gnu", (3, 12), False),
    ],
)
def test_only_a_python_that_has_every_wheel_is_used(platform, version, expected):
    assert bootstrap.has_wheels(platform, version) is expected
