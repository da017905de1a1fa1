"""A question in, evidence out: search, read and choose."""

import math
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import anyio

from browser_lookup.deadline import patience
from browser_lookup.errors import LookupFailure
from browser_lookup.net.urls import page_key
from browser_lookup.passages.ranking import Ranker
from browser_lookup.research.choosing import choose
from browser_lookup.research.collecting import Collector
from browser_lookup.research.evidence import Effort, Evidence
from browser_lookup.research.findings import Finding
from browser_lookup.research.fusion import fuse
from browser_lookup.research.planning import Plan, plan_research
from browser_lookup.search.query import Need, SearchQuery
from browser_lookup.search.results import SearchOutcome
from browser_lookup.search.searcher import Searcher
from browser_lookup.settings import Settings
from browser_lookup.text.budget import Budget

if TYPE_CHECKING:
    from browser_lookup.read.reader import Reader

_RELATED_SHARE = 0.5
_NOT_AS_ASKED = "The question as asked could not be searched; these come from searches like it."


class Researcher:
    def __init__(
        self, settings: Settings, searcher: Searcher, reader: Callable[[], "Reader"], ranker: Ranker
    ) -> None:
        self._settings, self._searcher, self._reader = settings, searcher, reader
        self._ranker = ranker

    async def gather(
        self,
        query: SearchQuery,
        *,
        mode: str | None,
        budget: Budget,
        progress: Callable[[str], Awaitable[None]] | None = None,
    ) -> Evidence:
        """`mode` None makes a single search. With no results, the evidence has no sources."""
        began = datetime.now(UTC)
        today = began.astimezone(self._settings.zone).date()
        plan = plan_research(query, mode, budget.limit, today)
        findings: list[Finding] = []
        if progress:
            await progress("Searching")
        async with anyio.create_task_group() as tasks:
            collector = Collector(self._reader, self._ranker, plan, tasks)
            tasks.start_soon(collector.work_ahead)
            answers = await self._search_all(plan, collector)
            found = {
                q: answer for q, answer in answers.items() if isinstance(answer, SearchOutcome)
            }
            if results := fuse(((q.need, outcome.results) for q, outcome in found.items()), plan):
                collector.start(results)
                if progress:
                    await progress("Reading pages")
                findings = await collector.finish(results)
            tasks.cancel_scope.cancel()
        as_asked = answers[plan.queries[0]]
        if isinstance(as_asked, LookupFailure) and not findings:
            raise as_asked
        empty = _without_sources(plan, found, findings, began)
        if not findings:
            return empty
        fresh = (
            row for q, outcome in found.items() if q.need is Need.FRESH for row in outcome.results
        )
        plan = replace(plan, fresh_pages=frozenset(page_key(row.url) for row in fresh))
        return await anyio.to_thread.run_sync(choose, plan, findings, empty, budget, self._ranker)

    async def _search_all(
        self, plan: Plan, collector: Collector
    ) -> dict[SearchQuery, SearchOutcome | LookupFailure]:
        """Each search's top pages are read while the other searches are still out."""
        answers: dict[SearchQuery, SearchOutcome | LookupFailure] = {}
        share = max(plan.mode.pages // (2 * len(plan.queries)), 1)
        stop_at = math.inf

        async def search(query: SearchQuery) -> None:
            nonlocal stop_at
            try:
                outcome = answers[query] = await self._search(query)
            except LookupFailure as failure:
                answers[query] = failure
            else:
                if outcome.results:
                    collector.start(fuse([(query.need, outcome.results)], plan)[:share])
                    wait = patience(plan.mode.patience, 1 / 3)
                    stop_at = min(stop_at, anyio.current_time() + wait)
            # A slow variant can be done without; the question as it was asked cannot.
            if plan.queries[0] in answers:
                searches.cancel_scope.deadline = stop_at

        async with anyio.create_task_group() as searches:
            for query in plan.queries:
                searches.start_soon(search, query)
        return {query: answers[query] for query in plan.queries if query in answers}

    async def _search(self, query: SearchQuery) -> SearchOutcome:
        outcome = await self._searcher.search(query)
        is_wanted = outcome.is_related or query.need is Need.ASKED
        return outcome if is_wanted else replace(outcome, results=())


def _without_sources(
    plan: Plan,
    found: Mapping[SearchQuery, SearchOutcome],
    findings: Sequence[Finding],
    began: datetime,
) -> Evidence:
    outcomes = found.values()
    read = [finding.retrieved for finding in findings if finding.retrieved]
    # The searcher had only snippets to judge by.
    related = any(finding.page.best_share >= _RELATED_SHARE for finding in findings)
    warnings: tuple[str, ...] = (_NOT_AS_ASKED,)
    if as_asked := found.get(plan.queries[0]):
        warnings = as_asked.notes if related else as_asked.warnings
    return Evidence(
        sources=(),
        providers=tuple(dict.fromkeys(outcome.provider for outcome in outcomes)),
        retrieved=min(outcome.retrieved for outcome in outcomes),
        warnings=warnings,
        mode=plan.mode.name,
        queries=tuple(dict.fromkeys(query.text for query in found)),
        effort=Effort(
            searches=len(outcomes),
            cached_searches=sum(outcome.retrieved < began for outcome in outcomes),
            pages=len(read),
            cached_pages=sum(retrieved < began for retrieved in read),
        ),
    )
