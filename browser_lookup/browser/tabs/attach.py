"""Connects to a browser that the user started, and leaves it running."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

import anyio
from playwright.async_api import Browser, Error

from browser_lookup.browser.chromium import Chromium
from browser_lookup.errors import BrowserError, LookupFailure, SettingsError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.dialler import Dialler
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, port_of
from browser_lookup.settings import is_loopback

_ANSWER_SECONDS = 5
_CONNECT_SECONDS = 15


@asynccontextmanager
async def attach(chromium: Chromium, debug_url: str, dialler: Dialler) -> AsyncIterator[Browser]:
    """`debug_url` is on loopback: the settings take no other."""
    socket_url = await _socket_url(debug_url, dialler)
    async with AsyncExitStack() as held:
        try:
            with anyio.fail_after(_CONNECT_SECONDS):
                browser = await held.enter_async_context(chromium.attach(socket_url))
        except (Error, TimeoutError) as error:
            raise BrowserError(
                f"The browser at {debug_url} did not finish connecting. Ask the user to close any "
                "dialog that is open in one of its tabs, then try again."
            ) from error
        # With no listener, Playwright would dismiss the dialogs in all of the user's tabs.
        browser.contexts[0].on("dialog", lambda _: None)
        yield browser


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
    # Playwright parses the URL anew; with no backslash or @ in it, both parsers find one host.
    is_plain = socket_url.startswith(("ws://", "wss://")) and not set(socket_url) & set("\\@")
    if not (is_plain and is_loopback(host_of(socket_url)) and is_loopback(host_of(response.url))):
        raise SettingsError(
            "LOOKUP_BROWSER_DEBUG_URL leads on to an address that is not loopback, and was "
            "refused. Point it at a browser on this computer."
        )
    return socket_url
