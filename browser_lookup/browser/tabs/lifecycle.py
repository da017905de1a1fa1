"""The life of tabs: opening, adopting and closing them, and the browser that they need."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Browser, Error, Page

from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs.attach import attach
from browser_lookup.browser.tabs.guards import GatedGuard, Guard, Sites, UsersGuard
from browser_lookup.browser.tabs.interceptor import Interceptor
from browser_lookup.browser.tabs.login_sync import LoginSync
from browser_lookup.browser.tabs.logins import Logins, logins_file
from browser_lookup.browser.tabs.own_tab import OwnTab, TabContext
from browser_lookup.browser.tabs.passwords import Passwords
from browser_lookup.browser.tabs.tab import CLOSING_SECONDS, MOVE_SECONDS, Shared, Tab
from browser_lookup.browser.tabs.tab_list import TabList
from browser_lookup.browser.tabs.users_tab import UsersTab
from browser_lookup.browser.watched import UsersPage, WatchedPage
from browser_lookup.errors import NetworkError
from browser_lookup.net.gate import Gatekeeper, Origin
from browser_lookup.settings import Settings

_ADOPTING_SECONDS = 10


@dataclass(frozen=True)
class _Connection:
    browser: Browser
    shared: Shared
    held: AsyncExitStack
    contexts: dict[str, TabContext] = field(default_factory=dict)
    """By private host; "" is the one for all public tabs.

    A gate cannot tell which tab a connection belongs to, so a private host never shares one with
    a public page.
    """


class Lifecycle:
    def __init__(
        self, settings: Settings, chromium: Chromium, gates: Gatekeeper, tasks: TaskGroup
    ) -> None:
        self.tabs = TabList()
        self.passwords = Passwords()
        self._settings = settings
        self._debug_url = settings.browser_debug_url
        self._chromium = chromium
        self._gates = gates
        self._tasks = tasks
        self._logins = Logins(logins_file(settings))
        self._connection: _Connection | None = None
        self._new_refs = (f"e{number}" for number in count(1))  # unique across tabs and pages
        self._changing = anyio.Lock()

    async def open(self, origin: Origin) -> Tab:
        """A blank tab of ours that may go to `origin`, made current."""
        async with self._changing:
            if not self.tabs.has_room:
                raise self.tabs.full()
            self._tasks.start_soon(self._tidy)  # runs afterwards, in case this fails half-way
            with suppress(Error):  # the browser may have died an instant ago
                return await self._open(origin)
            return await self._open(origin)

    async def refresh(self) -> None:
        """Waits for tabs that are being opened, and takes in an attached browser's new ones."""
        async with self._changing:
            if self._debug_url:
                connection = await self._connect()
                for page in connection.browser.contexts[0].pages:
                    with suppress(Error):  # closed meanwhile
                        await self._add_users(page, connection)
            else:
                await self._disconnect_if_dead()

    async def arrival(self, window: Guard) -> Tab | None:
        """The tab that an action's new window becomes; None if it closed first."""
        with anyio.move_on_after(MOVE_SECONDS):
            await window.arrived.wait()
        if self._connection and not window.arrived.is_set():
            await self._connection.shared.interceptor.close_window(window)
            raise NetworkError("The new tab got no page in time. Try again, or another source.")
        if window.refusal:
            raise window.refusal
        return next((tab for tab in self.tabs if tab.guard is window), None)

    async def require_loaded(self, window: Tab) -> None:
        """A new window of ours that shows only the browser's error page is closed."""
        if window in self.tabs.own and window.page.url.startswith("chrome-error:"):
            failure = window.watched.explain("net::ERR_FAILED", (await window.summary()).url)
            await self.close(window)
            raise failure

    async def close(self, tab: Tab) -> None:
        await tab.close()
        self._lose(tab)
        self.tabs.fall_back()

    async def aclose(self) -> None:
        async with self._changing:
            await self._disconnect()

    async def _open(self, origin: Origin) -> Tab:
        connection = await self._connect()
        context = await self._context_for(origin, connection)
        watched = context.watch(await context.logins.context.new_page())
        await watched.connect()
        tab = await self._add_own(watched, GatedGuard(context.sites), context, connection)
        self.tabs.use(tab)
        return tab

    async def _connect(self) -> _Connection:
        await self._disconnect_if_dead()
        if self._connection:
            return self._connection
        async with AsyncExitStack() as held:
            browser = await held.enter_async_context(
                attach(self._chromium, self._debug_url, self._gates.dialler, self._tasks)
                if self._debug_url
                else self._chromium.lease()
            )
            interceptor = await Interceptor.watch(browser)
            shared = Shared(
                self._settings, self._gates, interceptor, self.passwords, self._new_refs
            )
            self._connection = connection = _Connection(browser, shared, held.pop_all())
        if self._debug_url:
            browser.contexts[0].on("page", lambda page: self._adopt_users(page, connection))
        return connection

    async def _disconnect_if_dead(self) -> None:
        if self._connection and not await self._connection.shared.interceptor.answers():
            await self._disconnect()

    async def _disconnect(self) -> None:
        if connection := self._connection:
            self._connection = None
            for tab in self.tabs:
                self.tabs.lose(tab)
            for context in connection.contexts.values():
                await context.aclose()
            with anyio.move_on_after(CLOSING_SECONDS, shield=True), suppress(Error):
                await connection.shared.interceptor.aclose()
            await connection.held.aclose()

    async def _context_for(self, origin: Origin, connection: _Connection) -> TabContext:
        key = origin.host if origin.private else ""
        if key in connection.contexts:
            return connection.contexts[key]
        gate = await self._gates.open()
        try:
            logins = await LoginSync.open(
                connection.browser,
                gate,
                self._logins,
                no_viewport=connection.shared.has_windows,
                # One would fetch a move to its site before any guard could allow it.
                service_workers="block",
            )
            await logins.context.add_init_script(script("tabs/resident"))
        except BaseException:
            gate.close()
            raise
        context = connection.contexts[key] = TabContext(
            Sites(self._gates, gate, key, self._tasks), logins
        )
        logins.context.on("page", lambda page: self._adopt_own(page, context, connection))
        # Or the driver would not report a new window's first failures.
        logins.context.on("requestfailed", lambda _: None)
        return context

    async def _adopt_own(self, popup: Page, context: TabContext, connection: _Connection) -> None:
        """A new window got its guard, if an action of ours opened it, when it was opened."""
        watched = context.watch(popup)
        async with self._adopting():
            if self.tabs.shows(popup):
                return
            await watched.connect()
            if guard := connection.shared.interceptor.guard_of(watched.target):
                await self._add_own(watched, guard, context, connection)
                return
        with suppress(Error):
            await popup.close()

    async def _adopt_users(self, page: Page, connection: _Connection) -> None:
        async with self._adopting():
            await self._add_users(page, connection)

    @asynccontextmanager
    async def _adopting(self) -> AsyncIterator[None]:
        """A window that closes or freezes as it loads must not hold up every other tab."""
        async with self._changing:
            with anyio.move_on_after(_ADOPTING_SECONDS), suppress(Error):
                yield

    async def _add_own(
        self, watched: WatchedPage, guard: Guard, context: TabContext, connection: _Connection
    ) -> Tab:
        tab = OwnTab(self.tabs.new_id(), watched, guard, connection.shared, context)
        tab.page.on("crash", lambda _: self._tasks.start_soon(self._close_crashed, tab))
        await tab.start_guarding()
        return self._add(tab)

    async def _add_users(self, page: Page, connection: _Connection) -> None:
        if self.tabs.shows(page):
            return
        await (watched := UsersPage(page, {})).connect()
        opened_by_us = connection.shared.interceptor.guard_of(watched.target)
        guard = opened_by_us or UsersGuard(self._gates.dialler)
        tab = UsersTab(self.tabs.new_id(), watched, guard, connection.shared, self._tasks)
        if opened_by_us:
            await tab.start_guarding()
        self._add(tab)

    def _add(self, tab: Tab) -> Tab:
        self.tabs.add(tab)
        tab.page.on("close", lambda _: self._lose(tab))
        if tab.page.is_closed():
            self._lose(tab)
        tab.guard.arrived.set()
        return tab

    def _lose(self, tab: Tab) -> None:
        if self.tabs.shows(tab.page):
            self.tabs.lose(tab)
            tab.guard.release()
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
                if context.sites.is_empty and all(t.context is not context for t in self.tabs.own):
                    await connection.contexts.pop(key).aclose()
            if not connection.contexts and not self._debug_url:
                await self._disconnect()
