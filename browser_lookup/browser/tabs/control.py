"""What the browser_* tools do. Each call has a tab to itself, and ends with a report."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Error

from browser_lookup.browser.capture import capture
from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.content import read_content
from browser_lookup.browser.failures import translate
from browser_lookup.browser.tabs import actions
from browser_lookup.browser.tabs.finding import matching, shows
from browser_lookup.browser.tabs.folder import load
from browser_lookup.browser.tabs.keys import key_chord
from browser_lookup.browser.tabs.lifecycle import Lifecycle
from browser_lookup.browser.tabs.reports import (
    Scope,
    ScriptResult,
    SnapshotLine,
    TabFile,
    TabReport,
    TabSummary,
)
from browser_lookup.browser.tabs.scripting import run_script
from browser_lookup.browser.tabs.steps import Action, carry_out, conclude, perform, see_through
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.browser.tabs.targets import ref_in
from browser_lookup.errors import LookupFailure, PageError, SettingsError
from browser_lookup.net.gate import Gatekeeper, Origin
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import normalise_url
from browser_lookup.settings import Settings

FORGOTTEN_SECONDS = 30 * 60.0
"""Unseen tabs are closed after this long without a call: an animated page keeps a core busy."""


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
        self._gates = gates
        self._lifecycle = Lifecycle(settings, chromium, gates, tasks)
        self._tabs = self._lifecycle.tabs
        self._last_call = anyio.current_time()
        self._calls = 0
        self._watchdog = anyio.CancelScope()
        if settings.browser_headless and not settings.browser_debug_url:
            tasks.start_soon(self._close_when_forgotten, forgotten_seconds)

    async def aclose(self) -> None:
        self._watchdog.cancel()
        await self._lifecycle.aclose()

    async def open(self, url: str) -> TabReport:
        url, origin = await self._destination(url)
        with self._call():
            tab = await self._lifecycle.open(origin)
        try:
            async with self._holding(tab):
                return await self._go_to(tab, url)
        except BaseException as failure:
            if not (isinstance(failure, PageError) and tab.watched.is_busy):  # it is worth a wait
                await self._lifecycle.close(tab)
            raise

    async def navigate(self, url: str, name: str) -> TabReport:
        with self._call():
            await self._lifecycle.refresh()
        tab = self._tabs.lookup(name)
        if not tab or not await tab.may_show(tab.page.url):
            return await self.open(url)
        async with self._holding(tab):
            url, origin = await self._destination(url)
            if tab.can_go_to(origin):
                return await self._go_to(tab, url)
        return replace(await self.open(url), opened_from=tab.id)

    async def summaries(self) -> list[TabSummary]:
        with self._call():
            await self._lifecycle.refresh()
        found: dict[Tab, TabSummary | None] = dict.fromkeys(self._tabs)

        async def describe(tab: Tab) -> None:
            with suppress(Error):  # closed meanwhile
                summary = await tab.summary()
                if await tab.may_show(summary.url):
                    found[tab] = replace(summary, is_current=tab.id == self._tabs.current)

        async with anyio.create_task_group() as lookups:  # each may wait for DNS
            for tab in found:
                lookups.start_soon(describe, tab)
        return [summary for summary in found.values() if summary]

    async def close(self, name: str) -> str:
        """Returns the id of the tab that was closed."""
        tab = self._tabs.find(name)
        async with tab.turn:
            await self._lifecycle.close(tab)
        return tab.id

    async def snapshot(self, name: str, find: str) -> TabReport:
        async with self._using(name) as tab:
            if not find.strip():
                return await tab.report(Scope.PAGE)
            report = await tab.report(Scope.MATCHES)
            lines = report.lines
            # Asking an editor takes the focus, which would close the menu that is looked for.
            if not await anyio.to_thread.run_sync(shows, lines, find):
                lines = tuple([await actions.with_whole_text(tab, line) for line in lines])
            return replace(report, lines=await anyio.to_thread.run_sync(matching, lines, find))

    async def text_of(self, name: str, ref: str) -> tuple[SnapshotLine, str, str]:
        """An element's line and whole text, and the page's URL."""
        async with self._using(name, ref) as tab:
            return *await actions.text_of(tab, ref), tab.passwords.hide(tab.page.url)

    async def content(self, name: str) -> TabFile | tuple[str, str]:
        """The file that the last action brought, or else the page's HTML and URL."""
        async with self._using(name) as tab:
            if tab.file:
                return tab.file
            html, url = (await read_content(tab.page)).html, tab.page.url
            await tab.refuse_if_hidden(frames_too=True)
            return tab.passwords.hide(html), tab.passwords.hide(url)

    async def screenshot(self, name: str, full_page: bool) -> tuple[TabReport, bytes]:
        async with self._using(name) as tab:
            await tab.page.bring_to_front()
            png = await capture(tab.watched, full_page)
            await tab.refuse_if_hidden(frames_too=True)
            return await tab.report(Scope.PAGE), png

    async def click(self, name: str, ref: str, how: str, consent: str | None) -> TabReport:
        action = Action(lambda tab: actions.click(tab, ref, how), consent=consent)
        return await self._perform(action, name, ref)

    async def drag(self, name: str, ref: str, to: str, consent: str | None) -> TabReport:
        action = Action(lambda tab: actions.drag(tab, ref, to), consent=consent)
        return await self._perform(action, name, ref)

    async def type(
        self, name: str, ref: str, text: str, consent: str | None, *, append: bool, submit: bool
    ) -> TabReport:
        gesture = partial(actions.type_into, wanted=ref, text=text, append=append, submit=submit)
        return await self._perform(Action(gesture, consent=consent), name, ref)

    async def upload(self, name: str, ref: str, folder: Path, names: str) -> TabReport:
        files = await anyio.to_thread.run_sync(load, folder, names)
        return await self._perform(Action(lambda tab: actions.upload(tab, ref, files)), name, ref)

    async def press(self, name: str, key: str, consent: str | None) -> TabReport:
        chord = key_chord(key)
        action = Action(lambda tab: tab.page.keyboard.press(chord), Scope.KEY, consent=consent)
        return await self._perform(action, name)

    async def scroll(self, name: str, direction: str) -> TabReport:
        action = Action(lambda tab: actions.scroll(tab, direction), Scope.SCROLL, by_hand=False)
        return await self._perform(action, name)

    async def history(self, name: str, way: str) -> TabReport:
        action = Action(lambda tab: actions.go_in_history(tab, way), Scope.PAGE, by_hand=False)
        return await self._perform(action, name)

    async def wait(
        self, name: str, text: str, url: str, selector: str, seconds: float | None
    ) -> TabReport:
        async with self._using(name) as tab:
            await actions.wait_for(tab, text, url, selector, seconds)
            await tab.settle()
            await see_through(tab)
            return await conclude(tab, Scope.CHANGES)

    async def evaluate(self, name: str, source: str) -> ScriptResult:
        result = ScriptResult("", 0)

        async def run(tab: Tab) -> None:
            nonlocal result
            result = await run_script(tab, source)

        async with self._using(name) as tab:
            if not tab.runs_scripts:
                raise SettingsError(
                    f"Tab {tab.id} is the user's own, where scripts are off. Use browser_read, or "
                    "the user can set LOOKUP_BROWSER_SCRIPT_USER_TABS=true."
                )
            url = tab.page.url
            await tab.snapshot()  # to learn what its password fields hold
            await carry_out(Action(run, by_hand=False), tab, self._lifecycle)
            await tab.exchange_logins()
            await tab.refuse_if_hidden()
            moved_to = await tab.summary() if tab.page.url != url else None
            file = await tab.take_download()
            return replace(result, events=tab.take_events(), moved_to=moved_to, file=file)

    async def _destination(self, url: str) -> tuple[str, Origin]:
        url = normalise_url(url)
        await self._gates.dialler.check(url, Trust.NAMED)
        return url, await self._gates.origin(url, named=True)

    async def _go_to(self, tab: Tab, url: str) -> TabReport:
        await tab.exchange_logins(take_new=True)
        action = Action(lambda tab: actions.go_to(tab, url), Scope.PAGE, by_hand=False)
        return await perform(action, tab, self._lifecycle)

    async def _perform(self, action: Action, name: str, ref: str = "") -> TabReport:
        async with self._using(name, ref) as tab:
            return await perform(action, tab, self._lifecycle)

    @asynccontextmanager
    async def _using(self, name: str, ref: str = "") -> AsyncIterator[Tab]:
        with self._call():
            await self._lifecycle.refresh()
        async with self._holding(self._tabs.find(name, ref_in(ref))) as tab:
            yield tab

    @asynccontextmanager
    async def _holding(self, tab: Tab) -> AsyncIterator[Tab]:
        async with tab.turn:
            with self._call(tab):
                if tab.page.is_closed():
                    raise self._tabs.missing(tab.id)
                await tab.refuse_if_hidden()
                self._tabs.use(tab)
                await tab.wake()
                yield tab

    @contextmanager
    def _call(self, tab: Tab | None = None) -> Iterator[None]:
        """Playwright's errors become ours, and no message holds a password."""
        hide = self._lifecycle.passwords.hide
        self._calls += 1
        try:
            yield
        except Error as error:
            if tab and tab not in list(self._tabs):
                raise self._tabs.missing(tab.id) from error
            error = type(error)(hide(error.message))
            raise tab.watched.explain(error) if tab else translate(error, "", {}) from None
        except LookupFailure as failure:
            failure.args = (hide(str(failure)),)
            raise
        finally:
            self._calls -= 1
            self._last_call = anyio.current_time()

    async def _close_when_forgotten(self, seconds: float) -> None:
        with self._watchdog:
            while True:
                await anyio.sleep(seconds / 10)
                if not self._calls and anyio.current_time() > self._last_call + seconds:
                    with anyio.CancelScope(shield=True):
                        await self._lifecycle.aclose()
