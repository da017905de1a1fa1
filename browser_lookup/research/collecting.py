"""Read many results at once, and decide when to stop waiting for the slow ones."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

import anyio
from anyio.abc import TaskGroup
from anyio.to_thread import run_sync

from browser_lookup.deadline import patience
from browser_lookup.errors import LookupFailure, PageError
from browser_lookup.net.urls import host_of, page_key
from browser_lookup.passages.ranking import Ranker
from browser_lookup.read.document import Document, Picture
from browser_lookup.research.findings import Finding, from_document, from_snippet
from browser_lookup.research.modes import limit
from browser_lookup.research.planning import Plan
from browser_lookup.search.results import SearchResult

if TYPE_CHECKING:
    from browser_lookup.read.reader import Reader

_LONGEST_WAIT = 10.0
"""Seconds to wait while not one page has been read."""
_RENDER_WAIT = 8.0
"""Seconds more for a page that is open in Chromium, when the answer is not yet in hand."""
_RENDER_GRACE = 2.0
"""The same, when it seems to be."""
_TIME_TO_REPLY = 3.0
_MOST_PREPARED = 6
_ON_TOPIC_SHARE = 0.4

_log = logging.getLogger(__name__)


class Collector:
    """The reading done for one question. Its tasks end when `tasks` is cancelled."""

    def __init__(
        self, reader: Callable[[], "Reader"], ranker: Ranker, plan: Plan, tasks: TaskGroup
    ) -> None:
        self._reader, self._ranker, self._plan, self._tasks = reader, ranker, plan, tasks
        self._started: dict[str, SearchResult] = {}
        self._findings: dict[str, Finding] = {}
        self._rendering: set[str] = set()
        self._matching = 0
        self._ready = anyio.Event()
        self._renders_left = plan.mode.renders
        self._changed = anyio.Event()
        self._host_pages: Counter[str] = Counter()
        self._host_slots = defaultdict[str, anyio.Semaphore](
            lambda: anyio.Semaphore(limit("pages_per_host"))
        )
        self._last_moment = anyio.current_effective_deadline() - patience(_TIME_TO_REPLY, 1 / 4)

    async def work_ahead(self) -> None:
        """While the network is awaited: loads the parsers and the model, and embeds what is in."""
        await run_sync(import_module, "browser_lookup.read.reader")
        self._ready.set()
        while len(self._findings) < _MOST_PREPARED:
            changed = self._changed
            pages = [self._findings[key].page for key in self._started if key in self._findings]
            if not pages or len(pages) < len(self._started):
                prepare = self._ranker.prepare
                await run_sync(prepare, self._plan.question, pages, abandon_on_cancel=True)
            await changed.wait()

    def start(self, results: Sequence[SearchResult]) -> None:
        """Start on these, in order, until enough pages are read or being read."""
        pages = self._plan.mode.pages
        per_host = limit("pages_per_named_host" if self._plan.asked.domain else "pages_per_host")
        for rank, result in enumerate(results):
            failed = len(self._findings) - len(self._read())
            # A failed page is replaced, but only so often.
            if len(self._started) >= pages + min(failed, pages // 2 + 1):
                return
            key, host = page_key(result.url), host_of(result.url)
            if key not in self._started and self._host_pages[host] < per_host:
                self._started[key] = result
                self._host_pages[host] += 1
                self._tasks.start_soon(self._collect, result, rank < self._plan.mode.renders)

    async def finish(self, results: Sequence[SearchResult]) -> list[Finding]:
        """Read the top of `results`. A finding for each page that was tried, in their order."""
        began = anyio.current_time()
        keys = [page_key(result.url) for result in results]
        good_since = None
        while True:
            if good_since is None and self._is_good():
                good_since = anyio.current_time()
            if good_since is None:
                self.start(results)
            deadline = self._deadline(began, good_since, keys)
            if len(self._findings) == len(self._started) or anyio.current_time() >= deadline:
                break
            with anyio.move_on_at(deadline):
                await self._changed.wait()
        return [
            self._findings.get(key)
            or from_snippet(self._plan.question, self._started[key], "the page was too slow")
            for key in keys
            if key in self._started
        ]

    def _read(self) -> list[Finding]:
        return [finding for finding in self._findings.values() if finding.retrieved]

    def _is_good(self) -> bool:
        read = self._read()
        return (
            2 * len(read) >= self._plan.mode.pages
            and any(finding.seems_to_answer for finding in read)
            and not self._plan.sides_missing_from([finding.page for finding in read])
        )

    def _deadline(self, began: float, good_since: float | None, keys: list[str]) -> float:
        if self._matching:  # a page that has arrived is not late
            return self._last_moment
        deadline = began + self._patience()
        if good_since is not None:
            deadline = min(deadline, good_since + self._grace(keys))
        return min(deadline, self._last_moment)

    def _patience(self) -> float:
        seconds = self._plan.mode.patience
        shares = [finding.page.best_share for finding in self._read()]
        if not shares:
            seconds = max(seconds, _LONGEST_WAIT)
        elif max(shares) < _ON_TOPIC_SHARE:
            seconds *= 2
        return seconds + (_RENDER_WAIT if self._rendering else 0)

    def _grace(self, keys: list[str]) -> float:
        """Twice as long for a page that the search ranked above every page that seems to answer."""
        tried = (self._findings.get(key) for key in keys if key in self._started)
        first = next(finding for finding in tried if not finding or finding.seems_to_answer)
        return self._plan.mode.grace * (1 if first else 2) + (
            _RENDER_GRACE if self._rendering else 0
        )

    async def _collect(self, result: SearchResult, is_near_top: bool) -> None:
        question = self._plan.question
        await self._ready.wait()
        try:
            async with self._host_slots[host_of(result.url)]:
                document = await self._fetch(result.url, is_near_top)
            if isinstance(document, Picture):
                raise PageError("The result is an image.", "it is an image")
            finding = await self._match(result, document)
        except LookupFailure as failure:
            finding = from_snippet(question, result, failure.brief)
        except Exception as error:  # a page that trips a parser must not cost the others
            _log.error("Reading a search result raised %s", type(error).__name__)
            finding = from_snippet(question, result, PageError.brief)
        self._findings[page_key(result.url)] = finding
        self._changed.set()
        self._changed = anyio.Event()

    async def _match(self, result: SearchResult, document: Document) -> Finding:
        self._matching += 1
        try:
            return await run_sync(
                from_document, self._plan.question, result, document, abandon_on_cancel=True
            )
        finally:
            self._matching -= 1

    async def _fetch(self, url: str, is_near_top: bool) -> Document | Picture:
        def may_render() -> bool:
            has_time = anyio.current_time() + _RENDER_WAIT < self._last_moment
            if is_near_top and has_time and self._renders_left:
                self._renders_left -= 1
                self._rendering.add(url)
            return url in self._rendering

        # A search result is not named by the call, unless the call named its very host.
        named = any(host_of(url) == host_of(f"//{site}") for site in self._plan.asked.sites)
        try:
            return await self._reader().read(url, named=named, may_render=may_render)
        finally:
            self._rendering.discard(url)
