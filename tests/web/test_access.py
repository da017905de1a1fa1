import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from browser_lookup.errors import SettingsError
from browser_lookup.web.access import Access, origin_of
from browser_lookup.web.doorway import MAX_BODY_BYTES
from tests.ask.world import chunk, stream
from tests.harness.command import COMMAND, run_command
from tests.harness.waiting import eventually

TOKEN = "a-long-enough-token"
ON_THE_NETWORK = Access("0.0.0.0", TOKEN, ("Study.lan",))


def status(access, host, **headers):
    try:
        access.check(
            Headers({"host": host, "authorization": f"bearer {TOKEN}"} | headers), public=False
        )
    except HTTPException as refusal:
        return refusal.status_code
    return 200


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_the_network"),
    [
        ("127.0.0.1:8787", 200, 200),
        ("LOCALHOST", 200, 200),
        ("[::1]:8787", 200, 200),
        ("192.0.2.7:8787", 421, 200),
        ("study.lan:8787", 421, 200),
        ("other.example.org", 421, 421),
        ("127.0.0.1.example.org", 421, 421),
        ("localhost:80@example.org", 421, 421),
        ("", 421, 421),
    ],
)
def test_hosts(host, on_loopback, on_the_network):
    assert (status(Access(), host), status(ON_THE_NETWORK, host)) == (on_loopback, on_the_network)


@pytest.mark.parametrize("origin", ["https://example.org", "http://localhost:3000", "null", ""])
def test_only_our_own_origin_is_let_in(origin):
    assert status(Access(), "localhost:8787", origin=origin) == 403
    assert status(Access(), "localhost:8787", origin="http://localhost:8787") == 200


@pytest.mark.parametrize(
    "arguments", [("0.0.0.0",), ("",), ("::", "short"), ("127.0.0.1", "", ("proxy.example.org",))]
)
def test_serving_beyond_loopback_needs_a_token(arguments):
    with pytest.raises(SettingsError, match="LOOKUP_WEB_TOKEN"):
        Access(*arguments)


def test_every_path_is_guarded(serve, world):
    client = serve(LOOKUP_WEB_TOKEN=TOKEN)
    token = {"Authorization": f"Bearer {TOKEN}"}
    for method, path in (("POST", "/ask"), ("POST", "/mcp"), ("GET", "/health")):
        for headers, expected in (
            ({}, 401),
            ({"Authorization": b"Bearer \xe9"}, 401),
            (token | {"Host": "other.example.org"}, 421),
            (token | {"Origin": "https://other.example.org"}, 403),
            (token | {"Sec-Fetch-Site": "cross-site"}, 403),
        ):
            assert client.request(method, path, headers=headers).status_code == expected
    assert world.web.requests == []
    assert client.get("/").status_code == client.get("/health", headers=token).status_code == 200


@pytest.mark.parametrize("path", ["/ask", "/mcp"])
def test_request_size_is_capped(client, path):
    body = b" " * (MAX_BODY_BYTES + 1)
    for content in (body, iter([body])):
        response = client.post(path, content=content)
        assert response.status_code == 413
        assert "too large" in response.json()["error"].lower()


def test_the_command_names_a_port_that_is_taken(world):
    done = run_command("web", "--port", str(world.web.public.port), **world.environment)
    assert done.returncode == 1
    assert "Choose another with --host or --port" in done.stderr


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        (" HTTP://LocalHost:8080/#/chat", "http://localhost:8080"),
        ("https://chat.example.org:443/", "https://chat.example.org"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_an_origin_may_be_written_as_an_address(written, origin):
    assert origin_of(written) == origin


@pytest.mark.parametrize("written", ["*", "null", "localhost:8080", "https://*.example.org", ""])
def test_an_origin_names_one_site(written):
    with pytest.raises(SettingsError, match="--allow-origin"):
        origin_of(written)


def test_a_named_origin_may_use_mcp_and_nothing_else(serve):
    guest = "http://localhost:8080"
    client = serve((guest,), LOOKUP_WEB_TOKEN=TOKEN)
    preflight = {"Access-Control-Request-Method": "POST"}
    token = {"Authorization": f"Bearer {TOKEN}"}
    for method, path, origin, headers, expected in (
        ("OPTIONS", "/mcp", guest, preflight, (200, guest)),
        ("POST", "/mcp", guest, {}, (401, guest)),
        ("POST", "/mcp", guest, token | {"Host": "other.example.org"}, (421, guest)),
        ("OPTIONS", "/mcp", "http://localhost:8081", preflight, (403, None)),
        ("OPTIONS", "/ask", guest, preflight, (403, None)),
        ("POST", "/ask", guest, token, (403, None)),
    ):
        reply = client.request(method, path, headers=headers | {"Origin": origin})
        assert (reply.status_code, reply.headers.get("Access-Control-Allow-Origin")) == expected


def test_a_listener_that_asyncio_closes_is_replaced(client):
    assert client.get("/").status_code == 200
    [lost] = client.server.servers
    client.host.run(lost.close)
    assert eventually(lambda: [s for s in client.server.servers if s is not lost])
    assert httpx2.get(client.base_url, trust_env=False, timeout=60).status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_serves_logs_and_stops_cleanly_in_mid_answer(world, stop):
    begun, over = threading.Semaphore(0), threading.Event()

    def unfinished():
        yield chunk(content="Hello to")
        begun.release()
        over.wait(60)

    def ask(accept):
        options = {"headers": {"Accept": accept}, "trust_env": False, "timeout": 60}
        return httpx2.post(f"{url}/ask", json={"question": "Hello"}, **options)

    def call_a_tool():
        with httpx2.Client(trust_env=False, timeout=60) as client:
            me = {"protocolVersion": "2025-06-18", "clientInfo": {"name": "a", "version": "1"}}
            opening = {"method": "initialize", "params": me | {"capabilities": {}}}
            call = {"method": "tools/call", "params": {"name": "web_search", "arguments": query}}
            for number, message in enumerate((opening, call)):
                reply = client.post(f"{url}/mcp", json={"jsonrpc": "2.0", "id": number, **message})
                client.headers["mcp-session-id"] = reply.headers["mcp-session-id"]

    query = {"query": "ferry"}
    world.web.routes["127.0.0.1/search"] = stream(unfinished())
    world.replies = [stream(unfinished()), stream(unfinished())]
    with (
        subprocess.Popen(
            [*COMMAND, "web", "--port", "0"],
            env=os.environ | world.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as server,
        ThreadPoolExecutor() as pool,
    ):
        try:
            url = server.stderr.readline().split()[1]
            replies = pool.map(ask, ("application/json", "text/event-stream"))
            pool.submit(call_a_tool)
            assert all(begun.acquire(timeout=60) for _ in range(3))
        finally:
            server.send_signal(stop)
        log, errors = server.communicate()
        over.set()
    assert url.startswith("http://127.0.0.1:")
    assert (server.returncode, errors, log.count("\n")) == (0, "", 4)
    whole, streamed = replies
    assert (whole.status_code, whole.json()["error"]) == (503, "The server is stopping.")
    assert "event: error" in streamed.text.split("\n\n")[-2]
