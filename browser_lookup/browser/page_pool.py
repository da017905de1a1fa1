"""Lends pages: a bounded number at once, with the next one made ready after each reply."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Browser, Error

from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.visit_page import VisitPage
from browser_lookup.errors import BrowserError
from browser_lookup.net.gate import Gatekeeper, Origin

MAX_PAGES = 4
MAX_SPARES = 2

_ANSWER_SECONDS = 20
"""A browser that takes longer to open or close a page has hung."""


@dataclass
class _Order:
    """A page in the making. The work runs in the background, where no caller cancels it."""

    browser: Browser
    last_origin: Origin | None = None
    page: VisitPage | None = None
    done: anyio.Event = field(default_factory=anyio.Event)

    def suits(self, browser: Browser, origin: Origin) -> bool:
        last = self.last_origin
        # Should a wipe ever miss something, it must not pass between a private host and any other.
        if last and last != origin and (last.private or origin.private):
            return False
        return self.browser is browser and (
            not self.done.is_set() or bool(self.page and self.page.usable)
        )


class PagePool:
    def __init__(self, chromium: Chromium, gates: Gatekeeper, tasks: TaskGroup) -> None:
        self._chromium = chromium
        self._gates = gates
        self._tasks = tasks
        self._places = anyio.Semaphore(MAX_PAGES, fast_acquire=True)
        self._spares: deque[_Order] = deque()

    @asynccontextmanager
    async def lend(self, browser: Browser, origin: Origin) -> AsyncIterator[VisitPage]:
        """A page that holds nothing of any other visit. Cleaning up does not delay the caller."""
        await self._places.acquire()
        order = self._take_spare(browser, origin) or self._order(browser)
        used = False
        try:
            await order.done.wait()
            if order.page is None:
                raise BrowserError("The browser stopped answering. Try again.")
            used = True
            yield order.page
        except BaseException:
            if used and order.page:
                order.page.retire()
            raise
        finally:
            if used and order.page:
                order.page.disconnect()
                order.last_origin = origin
            self._give_back(order, used)

    def order_spare(self, browser: Browser) -> None:
        """For a browser that has just started, unless a visit has been quicker."""
        is_stocked = any(spare.browser is browser for spare in self._spares)
        if self._places.value == MAX_PAGES and not is_stocked:
            self.drop_spares()
            self._spares.append(self._order(browser))

    def drop_spares(self) -> None:
        while self._spares:
            self._tasks.start_soon(self._discard, self._spares.popleft())

    def _take_spare(self, browser: Browser, origin: Origin) -> _Order | None:
        while self._spares:
            spare = self._spares.popleft()
            if spare.suits(browser, origin):
                alone = not self._spares and self._places.value == MAX_PAGES - 1
                if alone and not spare.done.is_set():
                    # Calls come back to back: from now on one page is wiped while the other works.
                    self._spares.append(self._order(browser))
                return spare
            self._tasks.start_soon(self._discard, spare)
        return None

    def _give_back(self, order: _Order, used: bool) -> None:
        if len(self._spares) < MAX_SPARES:
            self._spares.append(self._order(order.browser, order) if used else order)
            self._places.release()
        else:
            self._tasks.start_soon(self._discard, order, self._places)

    def _order(self, browser: Browser, used: _Order | None = None) -> _Order:
        order = _Order(browser, used.last_origin if used else None)
        self._tasks.start_soon(self._prepare, order, used.page if used else None)
        return order

    async def _prepare(self, order: _Order, used: VisitPage | None) -> None:
        try:
            async with self._unless_hung(order.browser):
                if used and await used.wipe():
                    order.page = used
                    return
                if used:
                    await used.close()
                order.page = await VisitPage.open(order.browser, self._gates)
        finally:
            order.done.set()

    async def _discard(self, order: _Order, place: anyio.Semaphore | None = None) -> None:
        try:
            await order.done.wait()
            if order.page:
                async with self._unless_hung(order.browser):
                    await order.page.close()
        finally:
            if place:
                place.release()

    @asynccontextmanager
    async def _unless_hung(self, browser: Browser) -> AsyncIterator[None]:
        """Background work must not raise: that would end the server."""
        with anyio.move_on_after(_ANSWER_SECONDS) as waiting, suppress(Error, OSError):
            yield
        if waiting.cancelled_caught and browser.is_connected():
            await self._chromium.stop()
