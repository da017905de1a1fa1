"""The browser starts on need, recovers, stays bounded, and leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.page_pool import MAX_PAGES
from browser_lookup.browser.visits import Visitor
from browser_lookup.errors import BrowserError
from tests.browser.support import OTHER, SITE, only_spares_are_open, open_pages, with_deadline
from tests.harness.command import COMMAND
from tests.harness.waiting import eventually
from tests.harness.web import Page, article, prose

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def ask_browser(host, method):
    async def ask():
        async with host.app.chromium.lease() as browser:
            return await (await browser.new_browser_cdp_session()).send(method)

    return host.run(ask)


def processes_of(host, kind):
    processes = ask_browser(host, "SystemInfo.getProcessInfo")["processInfo"]
    return [psutil.Process(found["id"]) for found in processes if found["type"] == kind]


def browser_process(host):
    return processes_of(host, "browser")[0]


def any_alive(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return any(map(alive, processes))


@posix_only
def test_the_sandbox_is_off_only_for_root(warm_host, render):
    render("<p>Started")
    words = " ".join(browser_process(warm_host).cmdline()).split()
    assert ("--no-sandbox" in words) == (os.geteuid() == 0)


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.parametrize("victim", ["browser", "driver", "renderers"])
def test_the_next_call_works_after_a_crash(warm_host, render, victim):
    render("<p>Before")
    browser = browser_process(warm_host)
    node = next(parent for parent in browser.parents() if parent.ppid() == os.getpid())
    renderers = processes_of(warm_host, "renderer")
    kill({"browser": [browser], "driver": [node], "renderers": renderers}[victim])
    assert render("<p>After").text == "After"
    assert victim == "renderers" or eventually(lambda: not any_alive([browser, node]))


@pytest.mark.parametrize("victim", ["browser", "renderer"])
def test_a_crash_before_the_site_answers_is_not_blamed_on_it(warm_host, site, render, victim):
    def crash_once(request):
        site.routes[f"{SITE}/late"] = Page("<p>After")
        kill(processes_of(warm_host, victim))
        request.connection.recv(1)

    render("<p>Before")
    site.routes[f"{SITE}/late"] = crash_once
    assert render(f"http://{SITE}/late").text == "After"
    # The dead pages close in the background, and only the retry's page stays as a spare.
    assert eventually(lambda: open_pages(warm_host) == ["about:blank"])


def test_open_pages_are_bounded_and_replies_do_not_cross(warm_host, site, render):
    release = threading.Event()
    site.routes[SITE] = lambda request: release.wait(60) and Page(request.path)
    paths = [f"/{number}" for number in range(MAX_PAGES + 3)]
    with ThreadPoolExecutor(len(paths)) as pool:
        visits = pool.map(render, [f"http://{SITE}{path}" for path in paths])
        eventually(lambda: len(site.requests) >= MAX_PAGES)
        busy = len(open_pages(warm_host))
        release.set()
        assert [visit.text for visit in visits] == paths
    assert busy == MAX_PAGES
    assert only_spares_are_open(warm_host)


@pytest.mark.parametrize("seconds", [0.001, 0.02, 0.5])
def test_a_cancelled_visit_leaves_nothing_open(warm_host, site, render, seconds):
    site.routes[f"{SITE}/slow"] = lambda request: request.connection.recv(1) or None
    with pytest.raises(TimeoutError):
        with_deadline(
            warm_host, seconds, warm_host.app.visitor.render, f"http://{SITE}/slow", named=True
        )
    assert only_spares_are_open(warm_host)
    assert eventually(lambda: all(request.connection.fileno() < 0 for request in site.requests))
    assert render("<p>Next").text == "Next"


def test_an_idle_browser_stops_and_starts_again_on_need(warm_host, site):
    app = warm_host.app
    chromium = Chromium(app.settings, app.gates, app.tasks, idle_seconds=0.3)
    visitor = warm_host.run(Visitor, chromium, app.gates, app.tasks)
    site.routes[SITE] = Page("<body><script>setTimeout(() => document.write('Late'), 600)</script>")
    before = set(psutil.Process().children(recursive=True))
    for _ in range(2):
        assert warm_host.run(visitor.render, f"http://{SITE}/", named=True).text == "Late"
        assert eventually(lambda: not chromium.running)
    assert eventually(lambda: set(psutil.Process().children()) <= before)
    assert set(site.lookups) == {SITE}


def test_the_browser_starts_beside_the_request_only_for_a_host_that_has_needed_it(start, web):
    host, app_page = start(), Page("<body><script>document.write('Drawn')</script>")
    chromium, running = host.app.chromium, []

    def once_it_runs(request):
        running.append(eventually(lambda: chromium.running))
        return app_page

    web.routes[f"{SITE}/first"], web.routes[f"{SITE}/second"] = app_page, once_it_runs
    web.routes[OTHER] = Page("<p>Plain words")
    assert "Drawn" in host.text("read_url", url=f"http://{SITE}/first")
    host.run(chromium.stop)
    assert "Plain words" in host.text("read_url", url=f"http://{OTHER}/")
    assert not chromium.running
    assert "Drawn" in host.text("read_url", url=f"http://{SITE}/second")
    assert running[0]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a screen")
def test_a_visible_browser_without_a_screen_names_the_variable(warm_host, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    app = warm_host.app

    async def lease():
        async with Chromium(app.settings, app.gates, app.tasks, headless=False).lease():
            pass

    with pytest.raises(BrowserError, match="DISPLAY"):
        warm_host.run(lease)


@pytest.fixture
def temporary():
    """With a short path, since Chromium keeps a socket in it."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.fixture
def serve(web, temporary):
    """Starts the real command and has it take a screenshot. Gives it, and all of its processes."""
    web.routes["127.0.0.1"] = article("Local", prose())
    settings = {"LOOKUP_ALLOW_PRIVATE_URLS": "127.0.0.1", "LOOKUP_CACHE_DB": "off"}
    environment = os.environ | settings | dict.fromkeys(("TMPDIR", "TEMP"), str(temporary))
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    screenshot = {"name": "screenshot_url", "arguments": {"url": web.local_url}}
    servers = []

    def serve(call=screenshot):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        servers.append(server := psutil.Popen(COMMAND, env=environment, text=True, **pipes))
        for message in (
            {"id": 1, "method": "initialize", "params": hello},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": call},
        ):
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline()) if "id" in message else None
        assert not reply["result"].get("isError"), reply
        return server, [server, *server.children(recursive=True)]

    yield serve
    for server in servers:
        with server, suppress(psutil.NoSuchProcess):
            server.kill()


@posix_only
def test_nothing_outlives_a_server_and_servers_leave_each_other_alone(serve, temporary):
    def profiles():
        return set(temporary.glob("browser-lookup-profile-*"))

    def end(server, everything, how):
        how(server)
        assert eventually(lambda: not any_alive(everything))
        assert server.stderr.read() == ""

    first = serve()
    end(*serve(), lambda server: server.send_signal(signal.SIGKILL))
    before = profiles()
    serve({"name": "calculate", "arguments": {"expression": "1+1"}})
    assert len(before) == 2
    assert eventually(lambda: len(profiles()) == 1)
    third = serve()
    end(*first, lambda server: server.stdin.close())
    end(*third, lambda server: server.send_signal(signal.SIGTERM))
    assert not list(temporary.iterdir())
