"""Lends booths: a bounded number at once, with the next one made ready after each reply."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Browser, Error

from browser_lookup.browser.booth import Booth
from browser_lookup.browser.chromium import Chromium
from browser_lookup.errors import BrowserError
from browser_lookup.net.gate import Gatekeeper

MAX_PAGES = 4
MAX_SPARES = 2

_ANSWER_SECONDS = 20
"""A browser that takes longer to open or close a page has hung."""


@dataclass
class _Order:
    """A booth in the making. The work runs in the background, where no caller cancels it."""

    browser: Browser
    booth: Booth | None = None
    done: anyio.Event = field(default_factory=anyio.Event)

    @property
    def promising(self) -> bool:
        return not self.done.is_set() or bool(self.booth and self.booth.usable)


class Booths:
    def __init__(self, chromium: Chromium, gates: Gatekeeper, tasks: TaskGroup) -> None:
        self._chromium = chromium
        self._gates = gates
        self._tasks = tasks
        self._places = anyio.Semaphore(MAX_PAGES, fast_acquire=True)
        self._spares: deque[_Order] = deque()

    @asynccontextmanager
    async def lend(self, browser: Browser) -> AsyncIterator[Booth]:
        """A booth that holds nothing of any other visit. Cleaning up does not delay the caller."""
        await self._places.acquire()
        order = self._take_spare(browser) or self._order(browser)
        used = False
        try:
            await order.done.wait()
            if order.booth is None:
                raise BrowserError("The browser stopped answering. Try again.")
            used = True
            yield order.booth
        except BaseException:
            if used and order.booth:
                order.booth.spoil()
            raise
        finally:
            if used and order.booth:
                order.booth.seal()
            self._give_back(order, used)

    def _take_spare(self, browser: Browser) -> _Order | None:
        while self._spares:
            spare = self._spares.popleft()
            if spare.browser is browser and spare.promising:
                alone = not self._spares and self._places.value == MAX_PAGES - 1
                if alone and not spare.done.is_set():
                    # Calls come back to back: from now on one booth is wiped while the other works.
                    self._spares.append(self._order(browser))
                return spare
            self._tasks.start_soon(self._discard, spare)
        return None

    def _give_back(self, order: _Order, used: bool) -> None:
        if len(self._spares) < MAX_SPARES:
            self._spares.append(self._order(order.browser, order.booth) if used else order)
            self._places.release()
        else:
            self._tasks.start_soon(self._discard, order, self._places)

    def _order(self, browser: Browser, used: Booth | None = None) -> _Order:
        order = _Order(browser)
        self._tasks.start_soon(self._prepare, order, used)
        return order

    async def _prepare(self, order: _Order, used: Booth | None) -> None:
        try:
            async with self._unless_hung(order.browser):
                if used and await used.wipe():
                    order.booth = used
                    return
                if used:
                    await used.close()
                order.booth = await Booth.open(order.browser, self._gates)
        finally:
            order.done.set()

    async def _discard(self, order: _Order, place: anyio.Semaphore | None = None) -> None:
        try:
            await order.done.wait()
            if order.booth:
                async with self._unless_hung(order.browser):
                    await order.booth.close()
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
