"""The steps of an action, from readying its tab to the report of what it did."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace

import anyio
from playwright.async_api import Error

from browser_lookup.browser.settle import forget_past_ticks
from browser_lookup.browser.tabs.lifecycle import Lifecycle
from browser_lookup.browser.tabs.reports import Scope, TabReport
from browser_lookup.browser.tabs.tab import CLOSING_SECONDS, Tab
from browser_lookup.deadline import patience
from browser_lookup.errors import PageError

_BUSY_SECONDS = 1.5
_BEGUN = "[window.closed === true, window[Symbol.for('browser-lookup.tab')]?.takeOffer()]"


@dataclass(frozen=True)
class Action:
    gesture: Callable[[Tab], Awaitable[str | None]]
    scope: Scope = Scope.CHANGES
    by_hand: bool = True
    """A click or a key, which gives the page cause to open one window."""
    consent: str | None = None
    """Accepts one dialog, with this text for a prompt."""


async def perform(action: Action, tab: Tab, lifecycle: Lifecycle) -> TabReport:
    """The report is of the tab that a person would look at next."""
    caveat = await carry_out(action, tab, lifecycle)
    report = await _next_in_sight(action, tab, lifecycle)
    if caveat and not (report.lines or report.gone or report.events.dialogs):
        raise PageError(caveat)
    return replace(report, caveat=caveat, by_hand=action.by_hand)


async def _next_in_sight(action: Action, tab: Tab, lifecycle: Lifecycle) -> TabReport:
    tabs = lifecycle.tabs
    if tab.guard.window and (window := await lifecycle.arrival(tab.guard.window)):
        async with window.turn:
            await window.settle()
            async with _unless_it_closes(window):
                await see_through(window)
                if not window.page.is_closed():  # or its file is the opener's to report
                    await lifecycle.require_loaded(window)
                    window.follow(tab)
                    report = await conclude(window, Scope.PAGE)
                    tabs.use(window)
                    return replace(report, opened_from=tab.id)
        await tab.settle()  # the window may have left it a message
    async with _unless_it_closes(tab):
        return await conclude(tab, action.scope)
    if not (other := tabs.fall_back()) or other.turn.locked():
        raise tabs.missing(tab.id)
    async with other.turn:  # such as the page that a sign-in window returns to
        await other.settle()
        return replace(await conclude(other, Scope.CHANGES), closed=tab.id, moved=True)


@asynccontextmanager
async def _unless_it_closes(tab: Tab) -> AsyncIterator[None]:
    """A window can close itself at any moment, and calls fail before the event tells why."""
    try:
        yield
    except Error:
        if not await _has_closed(tab):
            raise


async def _has_closed(tab: Tab, *, is_closing: bool = False) -> bool:
    if (is_closing or await tab.watched.is_gone()) and not tab.page.is_closed():
        with suppress(Error):
            await tab.page.wait_for_event("close", timeout=CLOSING_SECONDS * 1000)
    return tab.page.is_closed()


async def see_through(tab: Tab) -> None:
    """The page knows before the browser tells us that it is closing, or has offered a file."""
    is_closing = has_offered = False
    with anyio.move_on_after(patience(_BUSY_SECONDS)), suppress(Error):
        is_closing, has_offered = await tab.page.evaluate(_BEGUN)
    if is_closing:
        await _has_closed(tab, is_closing=True)
    elif has_offered:
        await tab.guard.inbox.expect()


async def carry_out(action: Action, tab: Tab, lifecycle: Lifecycle) -> str:
    """Ends when the page has settled, and raises if a move or a window was refused or failed.

    Returns how the action fell short, if it did.
    """
    guard, watched, is_full = tab.guard, tab.watched, not lifecycle.tabs.has_room_beside(tab)
    await tab.take_the_wheel()
    earlier_move, tab.file, caveat = watched.last_move, None, None
    async with watched.acting(action.consent):
        with anyio.move_on_after(_BUSY_SECONDS), suppress(Error):
            await forget_past_ticks(tab.page)
        with guard.acting(action.by_hand and not is_full):
            try:
                caveat = await _beside_watchdog(action, tab)
            except Error as error:
                if not (guard.inbox.outcome or await _has_closed(tab)):
                    raise guard.refusal or watched.explain(error, guard.moving_to) from error
            await tab.settle()
            await see_through(tab)
    if guard.refusal:
        raise guard.refusal
    if watched.last_move is not earlier_move and watched.move_failure:
        raise watched.explain(watched.move_failure)
    if action.by_hand and is_full and guard.take_blocked_window():
        raise lifecycle.tabs.full()
    return tab.file_chooser_advice if watched.log.wants_file else caveat or ""


async def _beside_watchdog(action: Action, tab: Tab) -> str | None:
    watchdog = asyncio.create_task(tab.outwait_page()) if action.by_hand else None
    try:
        with anyio.move_on_after(patience(math.inf, 0.9)):
            return await action.gesture(tab)
    finally:
        if watchdog:
            watchdog.cancel()
    raise PageError(
        f"Tab {tab.id} is still busy, so the action may be only partly done. Call browser_wait."
    )


async def conclude(tab: Tab, scope: Scope) -> TabReport:
    await tab.exchange_logins()  # each time, since an MCP host may kill its server unannounced
    file = await tab.take_download()
    return replace(await tab.report(scope), file=file)
