"""No module but the dialler opens a connection."""

import ast
from pathlib import Path

import browser_lookup

PACKAGE = Path(browser_lookup.__file__).parent
CLIENT_LIBRARIES = {"httpcore2", "httpx", "requests", "urllib3", "aiohttp", "websockets"}
CLIENT_LIBRARIES |= {"urllib.request"}
CONNECTING_CALLS = {"connect_tcp", "create_connection", "open_connection", "getaddrinfo"}
CONNECTING_CALLS |= {"gethostbyname", "create_udp_socket", "socket", "urlopen", "HTTPConnection"}
CONNECTING_CALLS |= {"AsyncClient", "AsyncHTTPTransport", "AsyncConnectionPool", "connect_over_cdp"}


def ways_out(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from CLIENT_LIBRARIES & {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            yield from CLIENT_LIBRARIES & {node.module}
        elif isinstance(node, ast.Call):
            called = ast.unparse(node.func)
            if called.rpartition(".")[2] in CONNECTING_CALLS or called in HTTPX_SHORTCUTS:
                yield called.rpartition(".")[2]


HTTPX_SHORTCUTS = {f"httpx2.{name}" for name in ("Client", "get", "post", "request", "stream")}


def test_only_the_dialler_connects():
    found = {
        (path.relative_to(PACKAGE).as_posix(), way)
        for path in PACKAGE.rglob("*.py")
        for way in ways_out(path)
    }
    assert found == {
        ("net/dialler.py", "getaddrinfo"),
        ("net/dialler.py", "connect_tcp"),
        ("net/backend.py", "httpcore2"),
        ("net/client.py", "httpcore2"),
        ("net/client.py", "AsyncConnectionPool"),  # whose only backend is the dialler
        ("browser/chromium.py", "connect_over_cdp"),  # loopback only, to the user's own browser
    }
