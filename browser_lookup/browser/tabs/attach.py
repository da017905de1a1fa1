"""Connects to a browser that the user started, and leaves it running."""

import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from typing import cast
from urllib.parse import urlsplit

import anyio
from anyio.abc import SocketAttribute, SocketListener, TaskGroup, TaskStatus
from anyio.streams.buffered import BufferedByteStream
from playwright.async_api import Browser, Error

from browser_lookup.browser.chromium import Chromium
from browser_lookup.errors import BrowserError, LookupFailure, SettingsError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.dialler import Dialler, Reach
from browser_lookup.net.gate import relay
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, port_of
from browser_lookup.settings import is_loopback

_ANSWER_SECONDS = 5
_CONNECT_SECONDS = 15
_PLAIN_SOCKET_URL = re.compile(r"ws://(\[::1\]|[\w.]+):\d{1,5}/[\w/-]*", re.ASCII)
_BLANK_LINE = b"\r\n\r\n"
_UPGRADED = b"HTTP/1.1 101"
_BROKEN = (
    ValueError,
    anyio.DelimiterNotFound,
    LookupFailure,
    OSError,
    anyio.BrokenResourceError,
    anyio.EndOfStream,
    anyio.IncompleteRead,
)


@asynccontextmanager
async def attach(
    chromium: Chromium, debug_url: str, dialler: Dialler, tasks: TaskGroup
) -> AsyncIterator[Browser]:
    """`debug_url` is on loopback: the settings take no other."""
    socket_url = await tasks.start(_relay_once, await _socket_url(debug_url, dialler), dialler)
    async with AsyncExitStack() as held:
        try:
            with anyio.fail_after(_CONNECT_SECONDS):
                browser = await held.enter_async_context(chromium.attach(socket_url))
        except (Error, TimeoutError) as error:
            raise BrowserError(
                f"The browser at {debug_url} did not finish connecting. Ask the user to close any "
                "dialog in its tabs, and to check that address: a redirect from it is refused."
            ) from error
        # With no listener, Playwright would dismiss the dialogs in all of the user's tabs.
        browser.contexts[0].on("dialog", lambda _: None)
        yield browser


async def _relay_once(url: str, dialler: Dialler, *, task_status: TaskStatus[str]) -> None:
    """Stands between Playwright and the browser, since Playwright would follow a redirect."""
    with suppress(*_BROKEN):
        async with await anyio.create_tcp_listener(local_host="127.0.0.1") as listener:
            port = listener.extra(SocketAttribute.local_port)
            task_status.started(f"ws://127.0.0.1:{port}{urlsplit(url).path}")
            with anyio.fail_after(_CONNECT_SECONDS):
                client = await cast(SocketListener, listener.listeners[0]).accept()
        async with client, await dialler.connect(host_of(url), port_of(url), Reach.ANY) as server:
            answer = BufferedByteStream(server)
            with anyio.fail_after(_CONNECT_SECONDS):
                await server.send(
                    await BufferedByteStream(client).receive_until(_BLANK_LINE, 8192) + _BLANK_LINE
                )
                status = await answer.receive_exactly(len(_UPGRADED))
            if status == _UPGRADED:
                await client.send(status)
                await relay(client, answer)


async def _socket_url(debug_url: str, dialler: Dialler) -> str:
    try:
        async with aclosing(HttpClient(dialler)) as http:
            response = await http.get(
                f"{debug_url}/json/version", trust=Trust.CONFIGURED, timeout=_ANSWER_SECONDS
            )
        socket_url = str(response.json()["webSocketDebuggerUrl"])
    except (LookupFailure, ValueError, KeyError, TypeError) as error:
        raise BrowserError(
            f"No browser is listening at {debug_url} (LOOKUP_BROWSER_DEBUG_URL). Ask the user to "
            f"start Chrome, Brave or Edge with --remote-debugging-port={port_of(debug_url)} and a "
            "folder of its own, as in --user-data-dir=browser-lookup-profile."
        ) from error
    hosts = host_of(socket_url), host_of(response.url)
    if not (_PLAIN_SOCKET_URL.fullmatch(socket_url) and all(map(is_loopback, hosts))):
        raise SettingsError(
            "LOOKUP_BROWSER_DEBUG_URL leads on to an address that is not loopback, and was "
            "refused. Point it at a browser on this computer."
        )
    return socket_url
