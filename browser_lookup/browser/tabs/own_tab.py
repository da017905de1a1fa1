"""A tab that we opened, in a context behind a gate."""

from contextlib import suppress
from dataclasses import dataclass, field

import anyio
from playwright.async_api import Error, Page

from browser_lookup.browser.tabs.guards import Guard, Sites
from browser_lookup.browser.tabs.login_sync import LoginSync
from browser_lookup.browser.tabs.tab import CLOSING_SECONDS, Shared, Tab
from browser_lookup.browser.watched import PageLog, WatchedPage
from browser_lookup.deadline import patience
from browser_lookup.errors import LookupFailure, PageError
from browser_lookup.net.gate import Origin
from browser_lookup.net.urls import host_of

_CONTENT_KINDS = ("document", "script", "xhr", "fetch", "post")
_PATIENCE_SECONDS = 25


@dataclass(frozen=True)
class TabContext:
    """A context behind a gate of its own. Its tabs share their logins."""

    sites: Sites
    logins: LoginSync
    _watched: dict[Page, WatchedPage] = field(default_factory=dict)

    def watch(self, page: Page) -> WatchedPage:
        if page not in self._watched:
            self._watched[page] = WatchedPage(page, self.sites.gate.refusals)
            self._watched[page].listen()
            page.on("close", lambda _: self._watched.__delitem__(page))
        return self._watched[page]

    async def save_logins(self) -> None:
        with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error, LookupFailure):
            await self.logins.save(self.logins.context.pages)

    async def aclose(self) -> None:
        await self.save_logins()
        self.sites.gate.close()
        with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error):
            await self.logins.context.close()


class OwnTab(Tab):
    def __init__(
        self, name: str, watched: WatchedPage, guard: Guard, shared: Shared, context: TabContext
    ) -> None:
        super().__init__(name, watched, guard, shared)
        self.context = context
        self.page.on("download", guard.inbox.recover)
        self._reported: set[tuple[str, str]] = set()

    async def start_guarding(self) -> None:
        await self._shared.interceptor.guard(self.watched, self.guard)
        await self.watched.session.send("Performance.enable")  # a busy page could not start it

    def can_go_to(self, origin: Origin) -> bool:
        return self.context.sites.private_host == (origin.host if origin.private else "")

    async def may_show(self, url: str) -> bool:
        return True  # the gate has judged all that it loaded

    async def exchange_logins(self, *, take_new: bool = False) -> None:
        if (logins := self.context.logins).has_file:
            await (logins.take_new_cookies() if take_new else logins.save([self.page]))

    async def close(self) -> None:
        await self.context.save_logins()
        with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error):
            await self.page.close()

    async def _unfreeze(self) -> None:
        if not await self.watched.outwait(patience(_PATIENCE_SECONDS, 0.8)):
            raise PageError(
                f"Tab {self.id} is still busy. Call browser_wait, or give it up with browser_close."
            )

    async def outwait_page(self) -> None:
        while not self.page.is_closed():
            await anyio.sleep(1)
            await self.watched.outwait(_PATIENCE_SECONDS)

    def _blocked_hosts(self, log: PageLog) -> tuple[str, ...]:
        """Each is named once for a site, not with every reply."""
        shown = host_of(self.page.url)
        hosts = [h for h in log.blocked_hosts(_CONTENT_KINDS) if (shown, h) not in self._reported]
        self._reported = {pair for pair in self._reported if pair[0] == shown}
        self._reported.update((shown, host) for host in hosts)
        return tuple(hosts)
