import json
import os
import sys
from base64 import b64decode
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from browser_lookup.admin.install import FOLDER_VARIABLES
from browser_lookup.admin.mcp_json import config_path
from browser_lookup.settings import data_folder
from tests.harness.command import run_command

THEIRS = {"command": "other", "env": {"NAME": "é"}}


def install(*arguments, **environment):
    done = run_command("install", *arguments, **dict.fromkeys(FOLDER_VARIABLES, "") | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def servers(config):
    return json.loads(config.read_bytes())["mcpServers"]


def test_the_file_is_found_where_lm_studio_looks(home):
    assert config_path() == home / ".lmstudio" / "mcp.json"
    (home / ".cache" / "lm-studio").mkdir(parents=True)
    assert config_path() == home / ".cache" / "lm-studio" / "mcp.json"
    (home / ".lmstudio-home-pointer").write_text(f"{home / 'LM Studio é'}\r\n", "utf-8")
    assert config_path() == home / "LM Studio é" / "mcp.json"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_everything_of_the_users_is_kept_with_a_backup(config, encoding):
    ours = {"command": "~/old", "timeout": 90_000, "env": {"BRAVE_API_KEY": "k", "MINE": ""}}
    before = json.dumps({"theme": 1, "mcpServers": {"other": THEIRS, "browser-lookup": ours}})
    config.write_text(before, encoding)
    install()
    install()  # which changes nothing, and so keeps the backup
    entry = servers(config)["browser-lookup"]
    assert Path(entry["command"]).is_absolute()
    assert (entry["timeout"], entry["env"]) == (ours["timeout"], ours["env"])
    assert config.with_name("mcp.json.bak").read_text(encoding) == before
    install("--remove")
    assert json.loads(config.read_bytes()) == {"theme": 1, "mcpServers": {"other": THEIRS}}


@pytest.mark.parametrize(
    "text",
    [
        '{"mcpServers": {"other": ',
        "[]",
        '{"mcpServers": []}',
        '{"a": 1e999}',
        '{"mcpServers": {"a": {}}, "mcpServers": {"b": {}}}',
        '{"mcpServers": {"a": {"command": "x"}, "a": {"command": "y"}}}',
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_a_file_that_does_not_parse_is_left_untouched(config, text):
    config.write_text(text)
    done = run_command("install")
    assert (done.returncode, config.read_text()) == (1, text)
    assert "left untouched" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_linked_file_stays_linked_and_private(config, home):
    (target := home / "dotfiles.json").touch(mode=0o600)
    config.symlink_to(target)
    install()
    assert config.is_symlink()
    assert "browser-lookup" in servers(target)
    assert target.stat().st_mode & 0o777 == 0o600


def test_options_set_and_unset_variables(config):
    install("--context", "32K", "--browser", "--cdn", "--set", "lookup_region = de")
    install("--context", "4,096", "--no-cdn")
    assert servers(config)["browser-lookup"]["env"] == {
        "LOOKUP_MAX_CHARS": "6144",
        "LOOKUP_BROWSER_ENABLED": "true",
        "LOOKUP_REGION": "de",
    }


def test_a_visible_browser_gets_the_display(config):
    install("--set", "LOOKUP_BROWSER_HEADLESS=false", DISPLAY=":7")
    assert servers(config)["browser-lookup"]["env"]["DISPLAY"] == ":7"


def test_the_server_gets_the_terminals_folders(config, home):
    install(PLAYWRIGHT_BROWSERS_PATH=str(home))
    assert servers(config)["browser-lookup"]["env"] == {"PLAYWRIGHT_BROWSERS_PATH": str(home)}
    assert list(config.parent.iterdir()) == [config]


def test_an_entry_for_http_becomes_one_for_stdio(config):
    config.write_text('{"mcpServers": {"browser-lookup": {"url": "http://localhost:8787/mcp"}}}')
    install()
    assert servers(config)["browser-lookup"].keys() == {"command", "args", "env"}


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("LOOKUP_TOOLS=everything", "LOOKUP_TOOLS names 'everything'"),
        ("BRAVE_APIKEY=k", "Did you mean BRAVE_API_KEY?"),
    ],
)
def test_what_would_not_work_is_not_written(config, assignment, message):
    assert message in run_command("install", "--set", assignment).stderr
    assert not config.exists()


def test_print_gives_the_json_and_its_link_and_writes_nothing(config):
    printed, _, link = install("--print", "--browser").partition("Add to LM Studio: ")
    fields = parse_qs(urlsplit(link.strip()).query)
    entry = json.loads(b64decode(fields["config"][0]))
    assert json.loads(printed) == {"mcpServers": {fields["name"][0]: entry}}
    assert not config.exists()


def test_a_terminal_starts_from_the_installed_settings(config):
    install("--set", "LOOKUP_TOOLS=calculate")
    assert len(json.loads(run_command("tools").stdout)) == 1
    assert len(json.loads(run_command("tools", LOOKUP_TOOLS="minimal").stdout)) == 3


def test_searxng_is_started_with_a_lasting_secret(config, docker, web):
    port = str(web.public.port)
    arguments = ("--searxng", "--searxng-port", port, "--set", "LOOKUP_CACHE_DB=off")
    install(*arguments, XDG_DATA_HOME=os.environ["XDG_DATA_HOME"])
    variables = (data_folder() / "searxng" / ".env").read_text()
    install(*arguments, XDG_DATA_HOME=os.environ["XDG_DATA_HOME"])
    assert (data_folder() / "searxng" / ".env").read_text() == variables
    assert len(dict(line.split("=") for line in variables.split())["SEARXNG_SECRET"]) == 64
    assert '"127.0.0.1:' in Path(docker.starts[0][2]).read_text()
    environment = servers(config)["browser-lookup"]["env"]
    assert environment["SEARXNG_URL"] == web.local_url
    assert environment["LOOKUP_SEARXNG_AUTOSTART"] == "true"


def test_a_searxng_that_does_not_start_is_not_written(config, docker, web):
    docker.fail_on("up")
    done = run_command("install", "--searxng", "--searxng-port", str(web.public.port))
    assert "port is allocated" in done.stderr
    assert not config.exists()


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give files away"
)
def test_under_sudo_the_files_stay_the_users(home):
    os.chown(home, 4711, 4712)
    install()
    install("--browser")
    made = [home / ".lmstudio", *(home / ".lmstudio").iterdir()]
    assert [(path.stat().st_uid, path.stat().st_gid) for path in made] == [(4711, 4712)] * 3


def test_bionic_gets_what_to_enter_instead_of_a_success(config):
    (internal := config.parent / "apps" / "bionic" / ".internal").mkdir(parents=True)
    printed = install("--browser", "--set", "BRAVE_API_KEY=secret-key")
    for shown in ("Settings > MCP", sys.executable, "-m browser_lookup", "BROWSER_ENABLED=true"):
        assert shown in printed
    assert "Installed" not in printed
    assert "secret-key" not in printed
    assert not list(internal.iterdir())
    (internal / "ng-mcp.json").write_text('{"args": ["-m", "browser_lookup"]}')
    assert "Bionic" not in install()


@pytest.mark.parametrize("host", ["llama.cpp", "Jan"])
def test_a_host_that_gives_up_early_gets_a_deadline(config, host):
    def deadline(*options):
        entry = json.loads(install("--print", host, *options))["mcpServers"]["browser-lookup"]
        return entry["env"]["LOOKUP_DEADLINE"]

    assert (deadline(), deadline("--set", "LOOKUP_DEADLINE=15")) == ("28", "15")
    assert not config.exists()


def test_opencode_and_open_webui_get_their_own_forms(config):
    assert json.loads(install("--print", "opencode", "--cdn"))["mcp"]["browser-lookup"] == {
        "type": "local",
        "command": [sys.executable, "-m", "browser_lookup"],
        "environment": {"LOOKUP_CROSS_HOST": "cdn"},
    }
    command = install("--print", "open-webui", "--cdn")
    assert "LOOKUP_CROSS_HOST=cdn" in command
    assert command.endswith(" -m browser_lookup web\n")
