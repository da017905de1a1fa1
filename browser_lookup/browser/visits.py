"""One-off visits: a page is opened, read or pictured, and forgotten."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Error

from browser_lookup import profiles
from browser_lookup.browser.capture import capture
from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.content import Rendering, read_content
from browser_lookup.browser.page_pool import PagePool
from browser_lookup.browser.scripts import script
from browser_lookup.browser.settle import settle
from browser_lookup.browser.visit_page import VisitPage
from browser_lookup.browser.visit_results import (
    DEFAULT_HEIGHT,
    DEFAULT_WIDTH,
    MAX_HEIGHT,
    MAX_PAGE_HEIGHT,
    MAX_WIDTH,
    MIN_SIDE,
    Screenshot,
    Visit,
)
from browser_lookup.deadline import patience
from browser_lookup.errors import (
    BrowserBarred,
    BrowserError,
    LookupFailure,
    NetworkError,
    PageError,
)
from browser_lookup.net.challenges import is_marked_challenge
from browser_lookup.net.gate import Gatekeeper
from browser_lookup.net.urls import host_of, normalise_url

VISIT_SECONDS = 30
SETTLE_SECONDS = 15

_LAZY_SECONDS = 3
_ROWS_SECONDS = 4
_MOST_SCROLLINGS = 3
_READING_SECONDS = 3
"""Kept back from a caller's deadline, so that a slow page still gives what it has."""
_SPARSE_PROSE = 500
"""With less text than this, a page was most likely waiting for a script."""
_DATA = ("xhr", "fetch", "document")
_LOOKS = ("stylesheet", "image", "media", "font")

_Result = TypeVar("_Result")


class Visitor:
    def __init__(self, chromium: Chromium, gates: Gatekeeper, tasks: TaskGroup) -> None:
        self._chromium = chromium
        self._gates = gates
        self._tasks = tasks
        self._pool = PagePool(chromium, gates, tasks)

    def get_ready(self) -> None:
        """Starts the browser and a page, for a visit that is likely to follow."""

        async def start() -> None:
            with suppress(BrowserError):  # the visit will meet it again, and say so
                async with self._chromium.lease() as browser:
                    self._pool.order_spare(browser)

        if not self._chromium.running:
            self._tasks.start_soon(start)

    async def render(self, url: str, *, named: bool) -> Visit:
        """`named`: a call gave this URL, so it may be a private one that the operator allows."""

        async def read(visiting: VisitPage) -> Visit:
            if is_marked_challenge(visiting.headers):  # which would never settle
                visiting.retire()
                url, status = visiting.page.url, visiting.watched.log.status
                return Visit(url, status, title="", html="", text="", headers=visiting.headers)
            settled = await _settle(visiting, SETTLE_SECONDS, pictures=False)
            content = await _read(visiting)
            keeps_growing = False
            if settled and content.watches_scrolling and content.height > DEFAULT_HEIGHT:
                content, keeps_growing = await _read_while_it_grows(visiting, content)
            rows = await _gather_rows(visiting)
            if rows in ("all", "some"):
                content = await _read(visiting)
            if not (settled or content.text):
                raise PageError(
                    f"{host_of(visiting.page.url)} showed nothing in time. Try another source.",
                    "the page did not finish loading",
                )
            visit = _describe(visiting, content, settled and rows != "late", pictures=False)
            return replace(
                visit,
                has_more_rows=keeps_growing or rows == "some",
                may_be_cut=await visiting.may_be_cut(),
                headers=visiting.headers,
            )

        return await self._visit(url, named, (DEFAULT_WIDTH, DEFAULT_HEIGHT), False, read)

    async def screenshot(self, url: str, *, width: int, height: int, full_page: bool) -> Screenshot:
        """A size outside the limits is moved to the nearest one inside them."""
        width = min(max(width, MIN_SIDE), MAX_WIDTH)
        height = min(max(height, MIN_SIDE), MAX_HEIGHT)
        bottom = MAX_PAGE_HEIGHT if full_page else height

        async def picture(visiting: VisitPage) -> Screenshot:
            settled = await _settle(visiting, SETTLE_SECONDS, pictures=True)
            boxed = await _boxed_pixels(visiting)
            if boxed and full_page:  # such a box mostly grows with the window
                taller = min(height + boxed, MAX_PAGE_HEIGHT)
                await visiting.page.set_viewport_size({"width": width, "height": taller})
                await _settle(visiting, _LAZY_SECONDS, pictures=True)
                if (left := await _boxed_pixels(visiting)) >= boxed:
                    await visiting.page.set_viewport_size({"width": width, "height": height})
                boxed = left
            if settled and full_page:
                await _reveal_lazy_parts(visiting, pictures=True)
            with suppress(Error):
                known = ", ".join(profiles.load("chromium")["cookie_notices"])
                await visiting.page.evaluate(script("overlays"), known)
            content = await _read(visiting, bottom)
            png = await capture(visiting.watched, full_page)
            visit = _describe(visiting, content, settled, pictures=True)
            return Screenshot(visit, png, content.height > bottom, is_boxed=boxed > 0)

        return await self._visit(url, True, (width, height), True, picture)

    async def _visit(
        self,
        url: str,
        named: bool,
        size: tuple[int, int],
        pictures: bool,
        work: Callable[[VisitPage], Awaitable[_Result]],
    ) -> _Result:
        url = normalise_url(url)  # Chromium would open file: and chrome: URLs too
        origin = await self._gates.origin(url, named=named)

        async def once() -> tuple[_Result, bool]:
            async with (
                self._chromium.lease() as browser,
                self._pool.lend(browser, origin) as visiting,
            ):
                with anyio.move_on_after(VISIT_SECONDS):
                    try:
                        await visiting.load(url, origin, size, pictures=pictures)
                        if visiting.watched.log.is_pdf:  # its viewer would give an empty grey page
                            raise PageError(
                                "This URL is a PDF. Use read_url for its text.", "a PDF"
                            )
                        return await work(visiting), visiting.watched.log.was_interrupted
                    except Error as error:
                        raise visiting.watched.explain(error, url) from error
                raise NetworkError(
                    f"{host_of(url)} did not load within {VISIT_SECONDS} seconds. "
                    "Try another source.",
                    "no answer",
                )

        async def attempt() -> _Result:
            result, was_interrupted = await once()
            if was_interrupted:  # so a script or a picture is missing, and nothing would say so
                with suppress(LookupFailure), anyio.move_on_after(patience(VISIT_SECONDS, 0.8)):
                    result, _ = await once()
            return result

        was_running = self._chromium.running
        try:
            return await attempt()
        except BrowserError as error:  # after a policy's bar, the next lease tries another browser
            if not (was_running or isinstance(error, BrowserBarred)):
                raise
        # The warm browser may have died since the last call, or the processes of its spare pages.
        self._pool.drop_spares()
        return await attempt()


async def _settle(visiting: VisitPage, seconds: float, *, pictures: bool) -> bool:
    left = anyio.current_effective_deadline() - anyio.current_time()
    seconds = min(seconds, max(left - _READING_SECONDS, left / 2))
    if await settle(visiting.watched, seconds, pictures=pictures, hurries=True):
        return True
    visiting.retire()
    await visiting.watched.halt()
    return False


async def _reveal_lazy_parts(visiting: VisitPage, *, pictures: bool) -> None:
    with suppress(Error), anyio.move_on_after(patience(_LAZY_SECONDS)):
        await visiting.page.evaluate(script("scroll"), MAX_PAGE_HEIGHT)
    await _settle(visiting, _LAZY_SECONDS, pictures=pictures)


async def _read_while_it_grows(visiting: VisitPage, content: Rendering) -> tuple[Rendering, bool]:
    """The page after scrolling, and whether it still grew the last time, as a feed does."""
    stop_at = anyio.current_time() + patience(_ROWS_SECONDS, 0.3)
    for rounds in range(1, _MOST_SCROLLINGS + 1):
        await _reveal_lazy_parts(visiting, pictures=False)
        before, content = content, await _read(visiting)
        if content.height <= before.height or len(content.text) <= len(before.text):
            return content, False
        if rounds > 1 and anyio.current_time() > stop_at:
            break
    return content, True


async def _gather_rows(visiting: VisitPage) -> object:
    """What rows.js answers, or "late"."""
    seconds = patience(_ROWS_SECONDS, 0.3)
    with suppress(Error), anyio.move_on_after(patience(seconds + _LAZY_SECONDS)):
        return await visiting.page.evaluate(script("rows"), seconds * 1000)
    return "late"


async def _boxed_pixels(visiting: VisitPage) -> int:
    with suppress(Error, TypeError, ValueError, OverflowError):
        return max(int(await visiting.page.evaluate(script("boxed"))), 0)
    return 0


async def _read(visiting: VisitPage, bottom: int | None = None) -> Rendering:
    try:
        content = await read_content(visiting.page, bottom=bottom)
    except Error:  # the page moved on at the last moment
        await _settle(visiting, _LAZY_SECONDS, pictures=bottom is not None)
        content = await read_content(visiting.page, bottom=bottom)
    if not visiting.page.url.startswith("http"):
        raise visiting.watched.explain("net::ERR_ABORTED", "")
    return content


def _costly_kinds(prose: int, pictures: bool) -> tuple[str, ...]:
    """The kinds of request whose blocking may have cost content, the likeliest first."""
    kinds = ("script", *_DATA, "post") if prose < _SPARSE_PROSE else (*_DATA, "script")
    return (*kinds, *_LOOKS) if pictures else kinds


def _describe(visiting: VisitPage, content: Rendering, settled: bool, *, pictures: bool) -> Visit:
    log = visiting.watched.log
    return Visit(
        url=visiting.page.url,
        status=log.status or 200,
        title=content.title,
        html=content.html,
        text=content.text,
        blocked_hosts=log.blocked_hosts(_costly_kinds(content.prose, pictures)),
        dialogs=tuple(dialog.message[:500] for dialog in log.dialogs),
        settled=settled,
        broke_off=visiting.watched.broke_off,
    )
