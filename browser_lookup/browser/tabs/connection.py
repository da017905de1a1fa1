"""One browser that tabs live in, and our gated contexts in it."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Any, Self

import anyio
from playwright.async_api import Browser, BrowserContext, Error, Page

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs.guards import Sites
from browser_lookup.browser.tabs.interceptor import Interceptor
from browser_lookup.browser.tabs.login_sync import LoginSync
from browser_lookup.browser.tabs.logins import Logins
from browser_lookup.net.gate import Gatekeeper, Origin

CLOSING_SECONDS = 3

OnWindow = Callable[["Connection", Page, bool], Awaitable[None]]
"""Takes a new window, and whether it is among the user's own."""


@dataclass(frozen=True)
class TabContext:
    """A context behind a gate of its own. Its tabs share their logins."""

    sites: Sites
    logins: LoginSync

    @property
    def playwright(self) -> BrowserContext:
        return self.logins.context


class Connection:
    def __init__(
        self, browser: Browser, interceptor: Interceptor, held: AsyncExitStack, on_window: OnWindow
    ) -> None:
        self.browser = browser
        self.interceptor = interceptor
        self.contexts: dict[str, TabContext] = {}
        """By private host; "" is the one for all public tabs.

        A gate cannot tell which tab a WebSocket or a worker belongs to, so a private host never
        shares one with a public page.
        """
        self._held = held
        self._on_window = on_window

    @classmethod
    async def open(cls, source: AbstractAsyncContextManager[Browser], on_window: OnWindow) -> Self:
        async with AsyncExitStack() as stack:
            browser = await stack.enter_async_context(source)
            return cls(browser, await Interceptor.watch(browser), stack.pop_all(), on_window)

    def follow_windows(self, context: BrowserContext, *, is_users: bool) -> None:
        context.on("page", lambda page: self._on_window(self, page, is_users))

    async def context_for(
        self, origin: Origin, gates: Gatekeeper, logins: Logins, **options: Any
    ) -> TabContext:
        key = origin.host if origin.private else ""
        if key not in self.contexts:
            gate = await gates.open()
            try:
                # A service worker would fetch a move to its site before any guard could allow it.
                options["service_workers"] = "block"
                sync = await LoginSync.open(self.browser, gate, logins, **options)
                await sync.context.add_init_script(script("tabs/listeners"))
            except BaseException:
                gate.close()
                raise
            self.follow_windows(sync.context, is_users=False)
            self.contexts[key] = TabContext(Sites(gates, gate, key), sync)
        return self.contexts[key]

    async def close_context(self, key: str) -> None:
        context = self.contexts.pop(key)
        context.sites.gate.close()
        with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error):
            await context.playwright.close()

    async def aclose(self) -> None:
        for key in list(self.contexts):
            await self.close_context(key)
        with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error):
            await self.interceptor.aclose()
        await self._held.aclose()
