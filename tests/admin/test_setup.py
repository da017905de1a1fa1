import json

from tests.harness.command import run_command


def test_setup_runs_the_main_job_and_installs(config):
    done = run_command("setup", "--context", "8k")
    assert done.returncode == 0, done.stdout + done.stderr
    for shown in ("leaves at 23:40", "read_url: ok", "screenshot_url: ok", '"mcpServers"'):
        assert shown in done.stdout
    assert all(word in done.stdout for word in ("keenable", "parallel", "LOOKUP_PROVIDERS"))
    entry = json.loads(config.read_text())["mcpServers"]["browser-lookup"]
    assert entry["env"]["LOOKUP_MAX_CHARS"] == "12288"


def test_without_a_browser_the_rest_works_and_nothing_is_written_unasked(config, home):
    done = run_command("setup", LOOKUP_BROWSER_PATH=str(home / "no browser"))
    assert "search_and_fetch: ok" in done.stdout
    assert "LOOKUP_BROWSER_PATH" in done.stderr
    assert not config.exists()
