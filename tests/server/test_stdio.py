"""The real process, spoken to as an older host does."""

import json
import subprocess
import sys

import pytest

from tests.harness.command import COMMAND, run_command

HEAVY = {
    "playwright",
    "lxml",
    "bs4",
    "numpy",
    "PIL",
    "pint",
    "tldextract",
    "babel",
    "pypdfium2",
}


@pytest.mark.parametrize("version", ["2024-11-05", "2025-06-18"])
def test_a_quiet_session_in_the_hosts_own_version(version):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, encoding="utf-8", **pipes) as server:

        def send(method, **fields):
            print(json.dumps({"jsonrpc": "2.0", "method": method} | fields), file=server.stdin)
            server.stdin.flush()
            return json.loads(server.stdout.readline())["result"] if "id" in fields else None

        client = {"name": "test", "version": "1"}
        hello = {"protocolVersion": version, "capabilities": {}, "clientInfo": client}
        greeting = send("initialize", id=1, params=hello)
        send("notifications/initialized")
        refusal = send(
            "tools/call", id=2, params={"name": "read_url", "arguments": {"url": "한 글"}}
        )
        assert server.communicate() == ("", "")
    assert (greeting["protocolVersion"], server.returncode) == (version, 0)
    assert "search_and_fetch" in greeting["instructions"]
    assert refusal["isError"]
    assert "'한 글' is not a URL" in refusal["content"][0]["text"]


@pytest.mark.parametrize("name", ["LOOKUP_MAX_CHARS", "LOOKUP_TOOLS"])
def test_a_bad_value_stops_the_start_with_one_line(name):
    done = run_command(**{name: "many"})
    [line] = done.stderr.splitlines()
    assert name in line
    assert (done.returncode, done.stdout) == (1, "")


def test_a_server_at_rest_can_send_a_request_and_has_loaded_no_heavy_library():
    script = """
import sys, anyio
from browser_lookup.app import open_app
from browser_lookup.server.stdio import get_ready
from browser_lookup.settings import Settings

async def start():
    async with open_app(Settings.from_environment({"LOOKUP_CACHE_DB": "off"})) as app:
        await get_ready(app)

anyio.run(start)
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not HEAVY & set(loaded)
    assert "httpcore2" in loaded


@pytest.mark.parametrize("output", ["unread", "closed"])
def test_it_ends_with_its_input_though_nobody_reads_its_output(output):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    messages = [{"id": 0, "method": "initialize", "params": hello}]
    messages += [{"id": number, "method": "tools/list"} for number in range(1, 200)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, encoding="utf-8", **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
        assert all(server.stdout.readline() for _ in range(3))
        if output == "closed":
            server.stdout.close()
        server.stdin.close()
        try:
            assert server.wait(60) == 0
        finally:
            server.kill()
        assert server.stderr.read() == ""
