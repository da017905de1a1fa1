"""What the browser_* tools do. Each call has a tab to itself, and ends with a report."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Error

from browser_lookup.browser.capture import capture
from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.content import read_content
from browser_lookup.browser.failures import translate
from browser_lookup.browser.tabs import actions
from browser_lookup.browser.tabs.guards import GatedGuard
from browser_lookup.browser.tabs.keys import key_chord
from browser_lookup.browser.tabs.lifecycle import Lifecycle
from browser_lookup.browser.tabs.reports import Report, Scope, ScriptResult, TabSummary
from browser_lookup.browser.tabs.scripting import run_script
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.errors import BadInput, LookupFailure, SettingsError
from browser_lookup.net.gate import Gatekeeper, Origin
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, normalise_url
from browser_lookup.settings import Settings

FORGOTTEN_SECONDS = 30 * 60.0
"""Unseen tabs are closed after this long without a call: an animated page keeps a core busy."""

Action = Callable[[Tab], Awaitable[None]]


class TabControl:
    def __init__(
        self,
        settings: Settings,
        chromium: Chromium,
        gates: Gatekeeper,
        tasks: TaskGroup,
        *,
        forgotten_seconds: float = FORGOTTEN_SECONDS,
    ) -> None:
        self._settings = settings
        self._gates = gates
        self._lifecycle = Lifecycle(settings, chromium, gates, tasks)
        self._tabs = self._lifecycle.tabs
        self._last_call = anyio.current_time()
        self._calls = 0
        if settings.browser_headless and not settings.browser_debug_url:
            tasks.start_soon(self._close_when_forgotten, forgotten_seconds)

    async def aclose(self) -> None:
        await self._lifecycle.aclose()

    async def open(self, url: str) -> Report:
        url, origin = await self._destination(url)
        with self._call():
            tab = await self._lifecycle.open(origin)
        try:
            async with self._holding(tab, drives=True):
                return await self._go_to(tab, url)
        except BaseException:
            await self._lifecycle.close(tab)
            raise

    async def navigate(self, url: str, name: str) -> Report:
        with self._call():
            await self._lifecycle.refresh()
        tab = self._tabs.lookup(name)
        if not tab or await tab.is_hidden(tab.page.url):
            return await self.open(url)
        async with self._holding(tab, drives=False):
            url, origin = await self._destination(url)
            if self._can_show(tab, origin):
                await self._lifecycle.drive(tab)
                return await self._go_to(tab, url)
        return replace(await self.open(url), opened_from=tab.id)

    async def summaries(self) -> list[TabSummary]:
        with self._call():
            await self._lifecycle.refresh()
        found: dict[Tab, TabSummary | None] = dict.fromkeys(self._tabs)

        async def describe(tab: Tab) -> None:
            with suppress(Error):  # closed meanwhile
                summary = await tab.summary()
                if not await tab.is_hidden(summary.url):
                    found[tab] = replace(summary, is_current=tab.id == self._tabs.current)

        async with anyio.create_task_group() as lookups:  # each may wait for DNS
            for tab in found:
                lookups.start_soon(describe, tab)
        return [summary for summary in found.values() if summary]

    async def close(self, name: str) -> str:
        """Returns the id of the tab that was closed."""
        tab = self._tabs.find(name)
        if tab.is_users:
            raise BadInput(f"Tab {tab.id} is the user's own, and only they can close it.")
        async with tab.turn:
            await self._lifecycle.close(tab)
        return tab.id

    async def snapshot(self, name: str, find: str) -> Report:
        async with self._using(name) as tab:
            return await tab.report(Scope.MATCHES if find.strip() else Scope.PAGE, find)

    async def html(self, name: str) -> tuple[str, str]:
        """The page as it is now, and its URL."""
        async with self._using(name) as tab:
            html, url = (await read_content(tab.page)).html, tab.page.url
            await tab.refuse_private_frames()
            return tab.passwords.hide(html), tab.passwords.hide(url)

    async def screenshot(self, name: str, full_page: bool) -> tuple[Report, bytes]:
        async with self._using(name) as tab:
            await tab.page.bring_to_front()
            png = await capture(tab.page, full_page, tab.session)
            await tab.refuse_private_frames()
            return await tab.report(Scope.PAGE), png

    async def click(self, name: str, ref: str, accept_dialog: bool) -> Report:
        async with self._using(name, ref, drives=True) as tab:
            return await self._act(tab, lambda t: actions.click(t, ref), accept=accept_dialog)

    async def type(self, name: str, ref: str, text: str, submit: bool) -> Report:
        async with self._using(name, ref, drives=True) as tab:
            return await self._act(tab, lambda t: actions.type_into(t, ref, text, submit))

    async def press(self, name: str, key: str) -> Report:
        chord = key_chord(key)
        async with self._using(name, drives=True) as tab:
            return await self._act(tab, lambda t: t.page.keyboard.press(chord), Scope.KEY)

    async def scroll(self, name: str, direction: str) -> Report:
        async with self._using(name, drives=True) as tab:
            return await self._watch(tab, lambda t: actions.scroll(t, direction), Scope.SCROLL)

    async def history(self, name: str, action: str) -> Report:
        async with self._using(name, drives=True) as tab:
            return await self._watch(tab, lambda t: actions.go_in_history(t, action), Scope.PAGE)

    async def wait(
        self, name: str, text: str, url: str, selector: str, seconds: float | None
    ) -> Report:
        async with self._using(name) as tab:
            await actions.wait_for(tab, text, url, selector, seconds)
            await tab.settle()
            await self._lifecycle.save_logins(tab)
            return await tab.report(Scope.CHANGES)

    async def evaluate(self, name: str, source: str) -> ScriptResult:
        async with self._using(name, drives=True) as tab:
            if tab.is_users and not self._settings.browser_script_user_tabs:
                raise SettingsError(
                    f"Tab {tab.id} is the user's own, where scripts are off. Use browser_read, or "
                    "the user can set LOOKUP_BROWSER_SCRIPT_USER_TABS=true."
                )
            url = tab.page.url
            await tab.snapshot()  # to learn what its password fields hold
            async with tab.acting(may_open_window=False, accept_dialog=False):
                result = await run_script(tab, source)
            await self._lifecycle.save_logins(tab)
            await tab.refuse_if_hidden()
            moved_to = await tab.summary() if tab.page.url != url else None
            return replace(result, events=tab.log.take(), moved_to=moved_to)

    async def _destination(self, url: str) -> tuple[str, Origin]:
        url = normalise_url(url)
        await self._gates.dialler.check(url, Trust.NAMED)
        return url, await self._gates.origin(url, named=True)

    def _can_show(self, tab: Tab, origin: Origin) -> bool:
        if isinstance(tab.guard, GatedGuard):
            return tab.guard.sites.private_host == (origin.host if origin.private else "")
        return not origin.private and self._gates.rule.is_own(host_of(tab.page.url), origin.host)

    async def _go_to(self, tab: Tab, url: str) -> Report:
        await self._lifecycle.take_new_logins(tab)
        return await self._watch(tab, lambda t: actions.go_to(t, url), Scope.PAGE)

    async def _watch(self, tab: Tab, action: Action, scope: Scope) -> Report:
        """For an action that gives the page no cause to open a window."""
        async with tab.acting(may_open_window=False, accept_dialog=False):
            await action(tab)
        await self._lifecycle.save_logins(tab)
        return await tab.report(scope)

    async def _act(
        self, tab: Tab, action: Action, scope: Scope = Scope.CHANGES, *, accept: bool = False
    ) -> Report:
        has_room = tab.is_users or self._tabs.has_room
        async with tab.acting(may_open_window=has_room, accept_dialog=accept):
            await action(tab)
        if tab.guard.blocked_window and not has_room:
            tab.guard.blocked_window = False
            raise self._tabs.full()
        if tab.guard.window and (window := await self._lifecycle.arrival(tab.guard.window)):
            async with window.turn:
                await window.settle()
                if not window.page.is_closed():
                    await self._check_loaded(window)
                    self._tabs.use(window)
                    window.follow(tab)
                    await self._lifecycle.save_logins(window)
                    return replace(await window.report(Scope.PAGE), opened_from=tab.id)
        if tab.page.is_closed() and (other := self._tabs.fall_back()) and not other.turn.locked():
            async with other.turn:  # such as the page that a sign-in window returns to
                await other.settle()
                await self._lifecycle.save_logins(other)
                return replace(await other.report(Scope.CHANGES), closed=tab.id, moved=True)
        await self._lifecycle.save_logins(tab)
        return await tab.report(scope)

    async def _check_loaded(self, window: Tab) -> None:
        if window.page.url.startswith("chrome-error:") and not window.is_users:
            url = (await window.summary()).url
            await self._lifecycle.close(window)
            raise translate("net::ERR_FAILED", url, window.refusals)

    @asynccontextmanager
    async def _using(self, name: str, ref: str = "", *, drives: bool = False) -> AsyncIterator[Tab]:
        with self._call():
            await self._lifecycle.refresh()
        async with self._holding(self._tabs.find(name, actions.ref_in(ref)), drives) as tab:
            yield tab

    @asynccontextmanager
    async def _holding(self, tab: Tab, drives: bool) -> AsyncIterator[Tab]:
        async with tab.turn:
            with self._call(tab):
                if tab.page.is_closed():
                    raise self._tabs.missing(tab.id)
                await tab.refuse_if_hidden()
                self._tabs.use(tab)
                await tab.wake()
                if drives:
                    await self._lifecycle.drive(tab)
                yield tab

    @contextmanager
    def _call(self, tab: Tab | None = None) -> Iterator[None]:
        """The one place where Playwright's errors become ours."""
        hide = self._lifecycle.passwords.hide
        self._calls += 1
        try:
            yield
        except Error as error:
            if tab and tab not in list(self._tabs):
                raise self._tabs.missing(tab.id) from error
            raise translate(hide(error.message), tab.page.url if tab else "", {}) from error
        except LookupFailure as failure:
            failure.args = (hide(str(failure)),)
            raise
        finally:
            self._calls -= 1
            self._last_call = anyio.current_time()

    async def _close_when_forgotten(self, seconds: float) -> None:
        while True:
            await anyio.sleep(seconds / 10)
            if not self._calls and anyio.current_time() > self._last_call + seconds:
                await self._lifecycle.aclose()
