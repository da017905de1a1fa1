"""One browser that tabs live in, and our gated contexts in it."""

from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass
from typing import Any, Self

import anyio
from playwright.async_api import Browser, Error

from browser_lookup.browser.tabs.guards import Sites
from browser_lookup.browser.tabs.login_sync import LoginSync
from browser_lookup.browser.tabs.logins import Logins
from browser_lookup.browser.tabs.traffic import Traffic
from browser_lookup.net.gate import Gatekeeper, Origin

_CLOSING_SECONDS = 3


@dataclass(frozen=True)
class Space:
    """A context behind a gate of its own. Its tabs share their logins."""

    sites: Sites
    logins: LoginSync


class Connection:
    def __init__(self, browser: Browser, traffic: Traffic, held: AsyncExitStack) -> None:
        self.browser = browser
        self.traffic = traffic
        self.spaces: dict[str, Space] = {}
        """By private host; "" is the one for all public tabs.

        A gate cannot tell which tab a WebSocket or a worker belongs to, so a private host never
        shares one with a public page.
        """
        self._held = held

    @classmethod
    async def open(cls, source: AbstractAsyncContextManager[Browser]) -> Self:
        async with AsyncExitStack() as stack:
            browser = await stack.enter_async_context(source)
            return cls(browser, await Traffic.watch(browser), stack.pop_all())

    async def space_for(
        self, origin: Origin, gates: Gatekeeper, logins: Logins, **options: Any
    ) -> Space:
        key = origin.host if origin.private else ""
        if key not in self.spaces:
            gate = await gates.open()
            try:
                # A service worker would fetch a move to its site before any guard could allow it.
                options["service_workers"] = "block"
                sync = await LoginSync.open(self.browser, gate, logins, **options)
            except BaseException:
                gate.close()
                raise
            self.spaces[key] = Space(Sites(gates, gate, key), sync)
        return self.spaces[key]

    async def close_space(self, key: str) -> None:
        space = self.spaces.pop(key)
        space.sites.gate.close()
        with anyio.move_on_after(_CLOSING_SECONDS, shield=True), suppress(Error):
            await space.logins.context.close()

    async def aclose(self) -> None:
        for key in list(self.spaces):
            await self.close_space(key)
        with anyio.move_on_after(_CLOSING_SECONDS, shield=True), suppress(Error):
            await self.traffic.aclose()
        await self._held.aclose()
