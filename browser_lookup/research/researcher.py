"""A question in, evidence out: search, read and choose."""

import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import anyio

from browser_lookup.errors import LookupFailure
from browser_lookup.research.choosing import choose
from browser_lookup.research.collecting import Collector
from browser_lookup.research.evidence import Effort, Evidence
from browser_lookup.research.findings import Finding
from browser_lookup.research.fusion import fuse
from browser_lookup.research.planning import Plan, plan_research
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchOutcome
from browser_lookup.search.searcher import Searcher
from browser_lookup.settings import Settings
from browser_lookup.text.budget import Budget

if TYPE_CHECKING:
    from browser_lookup.read.reader import Reader

Progress = Callable[[str], Awaitable[None]]

_ENOUGH_RESULTS = 2
_RELATED_SHARE = 0.5


class Researcher:
    def __init__(
        self, settings: Settings, searcher: Searcher, reader: Callable[[], "Reader"]
    ) -> None:
        self._settings, self._searcher, self._reader = settings, searcher, reader

    async def gather(
        self,
        query: SearchQuery,
        *,
        mode: str | None,
        budget: Budget,
        progress: Progress | None = None,
    ) -> Evidence:
        """`mode` None makes a single search. With no results, the evidence has no sources."""
        began = datetime.now(UTC)
        today = began.astimezone(self._settings.zone).date()
        plan = plan_research(query, mode, budget.limit, today)
        findings: list[Finding] = []
        if progress:
            await progress("Searching")
        async with anyio.create_task_group() as tasks:
            collector = Collector(self._reader, plan, tasks)
            tasks.start_soon(collector.get_ready)
            answers = await self._search_all(plan, collector)
            outcomes = [answer for answer in answers if isinstance(answer, SearchOutcome)]
            if results := fuse([outcome.results for outcome in outcomes], plan):
                collector.start(results)
                if progress:
                    await progress("Reading pages")
                findings = await collector.finish(results)
            tasks.cancel_scope.cancel()
        failure = next((answer for answer in answers if isinstance(answer, LookupFailure)), None)
        if failure and not findings:
            raise failure
        empty = _without_sources(plan, outcomes, findings, began)
        if not findings:
            return empty
        return await anyio.to_thread.run_sync(choose, plan, findings, empty, budget)

    async def _search_all(
        self, plan: Plan, collector: Collector
    ) -> list[SearchOutcome | LookupFailure]:
        """Each search's top pages are read while the other searches are still out."""
        answers: dict[SearchQuery, SearchOutcome | LookupFailure] = {}
        share = max(plan.mode.pages // (2 * len(plan.queries)), 1)
        stop_at = math.inf

        async def search(query: SearchQuery) -> None:
            nonlocal stop_at
            try:
                outcome = answers[query] = await self._search(query, plan)
            except LookupFailure as failure:
                answers[query] = failure
            else:
                if outcome.results:
                    collector.start(fuse([outcome.results], plan)[:share])
                    stop_at = min(stop_at, anyio.current_time() + plan.mode.patience)
            # A slow variant can be done without; the question as it was asked cannot.
            if plan.queries[0] in answers:
                searches.cancel_scope.deadline = stop_at

        async with anyio.create_task_group() as searches:
            for query in plan.queries:
                searches.start_soon(search, query)
        return [answers[query] for query in plan.queries if query in answers]

    async def _search(self, query: SearchQuery, plan: Plan) -> SearchOutcome:
        outcome = await self._searcher.search(query)
        if query != plan.queries[0]:
            return outcome if outcome.is_related else replace(outcome, results=())
        inferred = query.recency and not plan.asked.recency
        if not inferred or len(outcome.results) >= _ENOUGH_RESULTS:
            return outcome
        # The filter was our own guess, and must not be why nothing is found.
        try:
            wider = await self._searcher.search(replace(query, recency=None))
        except LookupFailure:
            if outcome.results:
                return outcome
            raise
        note = f"Little was found from the past {query.recency}, so older pages are included."
        return replace(wider, results=outcome.results + wider.results, notes=(note, *wider.notes))


def _without_sources(
    plan: Plan, outcomes: Sequence[SearchOutcome], findings: Sequence[Finding], began: datetime
) -> Evidence:
    read = [finding.retrieved for finding in findings if finding.retrieved]
    # The searcher had only snippets to judge by.
    related = any(finding.page.best_share >= _RELATED_SHARE for finding in findings)
    return Evidence(
        sources=(),
        providers=tuple(dict.fromkeys(outcome.provider for outcome in outcomes)),
        retrieved=min(outcome.retrieved for outcome in outcomes),
        warnings=outcomes[0].notes if related else outcomes[0].warnings,
        mode=plan.mode.name,
        queries=tuple(query.text for query in plan.queries),
        effort=Effort(
            searches=len(outcomes),
            cached_searches=sum(outcome.retrieved < began for outcome in outcomes),
            pages=len(read),
            cached_pages=sum(retrieved < began for retrieved in read),
        ),
    )
