"""The life of tabs: opening, adopting and closing them, and the browser that they need."""

from contextlib import suppress
from itertools import count

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Error, Page

from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.tabs.attach import attach
from browser_lookup.browser.tabs.connection import CLOSING_SECONDS, Connection, TabContext
from browser_lookup.browser.tabs.guards import GatedGuard, Guard, UsersGuard
from browser_lookup.browser.tabs.logins import Logins, profile_file
from browser_lookup.browser.tabs.passwords import Passwords
from browser_lookup.browser.tabs.tab import MOVE_SECONDS, Tab
from browser_lookup.browser.tabs.tab_list import TabList
from browser_lookup.errors import LookupFailure, NetworkError
from browser_lookup.net.gate import Gatekeeper, Origin
from browser_lookup.settings import Settings

DRIVING_SECONDS = 60.0
"""How long after our last action the requests of one of the user's tabs are still checked."""

_ADOPTING_SECONDS = 10


class _Unwanted(Exception):
    """No action of ours opened this window."""


class Lifecycle:
    def __init__(
        self, settings: Settings, chromium: Chromium, gates: Gatekeeper, tasks: TaskGroup
    ) -> None:
        self.tabs = TabList()
        self.passwords = Passwords()
        self._debug_url = settings.browser_debug_url
        self._has_windows = bool(self._debug_url) or not settings.browser_headless
        self._chromium = chromium
        self._gates = gates
        self._tasks = tasks
        self._logins = Logins(profile_file(settings))
        self._connection: Connection | None = None
        self._new_refs = (f"e{number}" for number in count(1))  # unique across tabs and pages
        self._changing = anyio.Lock()
        self._driven_until: dict[Tab, float] = {}

    async def open(self, origin: Origin) -> Tab:
        """A blank tab of ours that may go to `origin`, made current."""
        async with self._changing:
            if not self.tabs.has_room:
                raise self.tabs.full()
            self._tasks.start_soon(self._tidy)  # runs afterwards, in case this fails half-way
            connection = await self._connect()
            context = await connection.context_for(
                origin, self._gates, self._logins, no_viewport=self._has_windows
            )
            page = await context.playwright.new_page()
            tab = await self._add_tab(connection, page, GatedGuard(context.sites), is_users=False)
            self.tabs.use(tab)
            return tab

    async def refresh(self) -> None:
        """Waits for tabs that are being opened, and takes in an attached browser's new ones."""
        async with self._changing:
            if self._debug_url:
                connection = await self._connect()
                known = {tab.page for tab in self.tabs}
                for page in connection.browser.contexts[0].pages:
                    if page not in known:
                        with suppress(Error):  # closed meanwhile
                            await self._add_tab(connection, page, None, is_users=True)
            else:
                await self._disconnect_if_dead()

    async def arrival(self, window: Guard) -> Tab | None:
        """The tab that an action's new window becomes; None if it closed first."""
        with anyio.move_on_after(MOVE_SECONDS):
            await window.arrived.wait()
        if self._connection and not window.arrived.is_set():
            await self._connection.interceptor.close_window(window)
            raise NetworkError("The new tab got no page in time. Try again, or another source.")
        if window.refusal:
            raise window.refusal
        return next((tab for tab in self.tabs if tab.guard is window), None)

    async def drive(self, tab: Tab) -> None:
        """Readies a tab for an action."""
        if self._has_windows:
            await tab.page.bring_to_front()  # a window draws only its front tab
        if tab.is_users:
            await self._guard_for_a_while(tab)

    async def save_logins(self, tab: Tab) -> None:
        """After every action, since an MCP host may kill its server without warning."""
        if self._logins.path and (context := self._context_of(tab)):
            await context.logins.save([tab.page])

    async def take_new_logins(self, tab: Tab) -> None:
        if self._logins.path and (context := self._context_of(tab)):
            await context.logins.take_new_cookies()

    async def close(self, tab: Tab) -> None:
        with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error, LookupFailure):
            if context := self._context_of(tab):
                await context.logins.save([tab.page])
        with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error):
            await tab.page.close()
        self._lose(tab)
        self.tabs.fall_back()

    async def aclose(self) -> None:
        async with self._changing:
            await self._disconnect()

    async def _connect(self) -> Connection:
        await self._disconnect_if_dead()
        if not self._connection:
            self._connection = await Connection.open(
                attach(self._chromium, self._debug_url, self._gates.dialler, self._tasks)
                if self._debug_url
                else self._chromium.lease(),
                self._adopt,
            )
            if self._debug_url:
                self._connection.follow_windows(self._connection.browser.contexts[0], is_users=True)
        return self._connection

    async def _disconnect_if_dead(self) -> None:
        if self._connection and not await self._connection.interceptor.answers():
            await self._disconnect()

    async def _disconnect(self) -> None:
        if connection := self._connection:
            self._connection = None
            for context in connection.contexts.values():
                await _save(context)
            for tab in self.tabs:
                self.tabs.lose(tab)
            await connection.aclose()

    async def _add_tab(
        self, connection: Connection, page: Page, guard: Guard | None, *, is_users: bool
    ) -> Tab:
        """A new window got its guard, if it is wanted, when it was opened."""
        session = await page.context.new_cdp_session(page)
        target = (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
        guard = guard or connection.interceptor.guard_of(target)
        if not guard and not is_users:
            raise _Unwanted
        tab = Tab(
            self.tabs.new_id(),
            page,
            session,
            target,
            guard or UsersGuard(self._gates.dialler),
            connection.interceptor,
            self._gates.dialler,
            self._new_refs,
            self.passwords,
        )
        page.on("close", lambda _: self._lose(tab))
        if guard:
            await (self._guard_for_a_while(tab) if tab.is_users else tab.start_guarding())
        if not tab.is_users:
            page.on("crash", lambda _: self._tasks.start_soon(self._close_crashed, tab))
        self.tabs.add(tab)
        if page.is_closed():
            self._lose(tab)
        tab.guard.arrived.set()
        return tab

    async def _adopt(self, connection: Connection, popup: Page, is_users: bool) -> None:
        with suppress(Error):  # closed meanwhile
            async with self._changing:
                # A window that freezes as it loads must not hold up every other tab.
                with anyio.move_on_after(_ADOPTING_SECONDS), suppress(_Unwanted):
                    if all(tab.page is not popup for tab in self.tabs):
                        await self._add_tab(connection, popup, None, is_users=is_users)
                    return
            if not is_users:
                await popup.close()

    def _lose(self, tab: Tab) -> None:
        if tab in list(self.tabs):
            self.tabs.lose(tab)
            tab.guard.release()
            if not tab.is_users:
                self._tasks.start_soon(self._tidy)

    async def _close_crashed(self, tab: Tab) -> None:
        self._lose(tab)
        with suppress(Error):
            await tab.page.close()

    async def _tidy(self) -> None:
        """Lets go of contexts without tabs, and then of our browser, which may now go idle."""
        async with self._changing:
            if not (connection := self._connection):
                return
            for key, context in list(connection.contexts.items()):
                if context.sites.is_empty and all(
                    self._context_of(t) != context for t in self.tabs
                ):
                    await _save(context)
                    await connection.close_context(key)
            if not connection.contexts and not self._debug_url:
                await self._disconnect()

    def _context_of(self, tab: Tab) -> TabContext | None:
        if self._connection and isinstance(tab.guard, GatedGuard):
            return self._connection.contexts.get(tab.guard.sites.private_host)
        return None

    async def _guard_for_a_while(self, tab: Tab) -> None:
        if tab not in self._driven_until:
            await tab.start_guarding()
            self._tasks.start_soon(self._stop_guarding_later, tab)
        self._driven_until[tab] = anyio.current_time() + DRIVING_SECONDS

    async def _stop_guarding_later(self, tab: Tab) -> None:
        while True:
            await anyio.sleep_until(self._driven_until[tab])
            async with tab.turn:
                if self._driven_until[tab] <= anyio.current_time():
                    del self._driven_until[tab]
                    with anyio.move_on_after(CLOSING_SECONDS), suppress(Error):
                        await tab.stop_guarding()
                    return


async def _save(context: TabContext) -> None:
    with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error, LookupFailure):
        await context.logins.save(context.playwright.pages)
