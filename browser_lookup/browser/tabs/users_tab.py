"""One of the user's own tabs, in an attached browser. No gate stands behind it."""

from contextlib import suppress
from dataclasses import replace

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Error

from browser_lookup.browser.tabs.guards import Guard, is_public
from browser_lookup.browser.tabs.reports import TabSummary
from browser_lookup.browser.tabs.tab import CLOSING_SECONDS, Shared, Tab
from browser_lookup.browser.watched import PageLog, WatchedPage
from browser_lookup.errors import BadInput, BrowserError
from browser_lookup.net.gate import Origin
from browser_lookup.net.urls import host_of

DRIVING_SECONDS = 60.0
"""How long after our last action the tab's requests are still checked."""


class UsersTab(Tab):
    def __init__(
        self, name: str, watched: WatchedPage, guard: Guard, shared: Shared, tasks: TaskGroup
    ) -> None:
        super().__init__(name, watched, guard, shared)
        self.runs_scripts = shared.settings.browser_script_user_tabs
        self._gates = shared.gates
        self._tasks = tasks
        self.page.on("download", lambda download: setattr(self, "file_url", download.url))
        self._guarded_until: float | None = None

    async def start_guarding(self) -> None:
        if self._guarded_until is None:
            self.watched.listen()
            await self._shared.interceptor.guard(self.watched, self.guard)
            self._tasks.start_soon(self._stop_guarding_later)
        self._guarded_until = anyio.current_time() + DRIVING_SECONDS

    async def take_the_wheel(self) -> None:
        await super().take_the_wheel()
        await self.start_guarding()

    async def wake(self) -> None:
        # Only from first use: the user's untouched tabs are spared a report of every request.
        self.watched.listen()
        await super().wake()

    async def _stop_guarding_later(self) -> None:
        while self._guarded_until is not None:
            await anyio.sleep_until(self._guarded_until)
            async with self.turn:
                if self._guarded_until <= anyio.current_time():
                    self._guarded_until = None
                    with anyio.move_on_after(CLOSING_SECONDS), suppress(Error):
                        await self._shared.interceptor.unguard(self.watched)
                    return

    @property
    def url_to_reopen(self) -> str:
        return ""  # it may be one that must stay hidden

    async def summary(self) -> TabSummary:
        return replace(await super().summary(), owner="the user's")

    def can_go_to(self, origin: Origin) -> bool:
        return not origin.private and self._gates.rule.is_own(host_of(self.page.url), origin.host)

    async def may_show(self, url: str) -> bool:
        return await is_public(self._gates.dialler, url)

    async def exchange_logins(self, *, take_new: bool = False) -> None:
        pass  # they stay in the user's browser

    async def close(self) -> None:
        raise BadInput(f"Tab {self.id} is the user's own, and only they can close it.")

    async def outwait_page(self) -> None:
        pass  # its scripts are not ours to stop

    async def _unfreeze(self) -> None:
        raise BrowserError(
            f"Tab {self.id} is busy. Try again, or ask the user to close any dialog in it."
        )

    def _blocked_hosts(self, log: PageLog) -> tuple[str, ...]:
        return ()  # only private ones are, and no setting would allow those
