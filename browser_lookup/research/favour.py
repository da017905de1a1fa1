"""Which pages and passages a question's intent puts ahead."""

import heapq
from collections.abc import Sequence

from browser_lookup.net.urls import page_key
from browser_lookup.passages.ranking import Candidate, Ranker
from browser_lookup.research.findings import Finding
from browser_lookup.research.fusion import is_official
from browser_lookup.research.planning import Plan

_OFFICIAL_FAVOUR = 2.0
_NEW_FAVOUR = 3.0
_NEWNESS_HALF_LIFE_DAYS = 180
_FRESH_PASSAGES = 3
_ON_TOPIC = 0.5
"""A fresh page must match at least this well, as a share of the best page's match."""


def favour_of(plan: Plan, finding: Finding) -> float:
    """A factor on the odds of a page's passages."""
    favour = _OFFICIAL_FAVOUR if is_official(finding.source.url, plan) else 1.0
    if plan.intent.prefers_new and not plan.intent.period:
        # An undated page, such as a project's download page, is as likely new as old.
        changed = finding.last_changed
        age = max((plan.today - changed).days, 0) if changed else _NEWNESS_HALF_LIFE_DAYS
        favour *= _NEW_FAVOUR ** (0.5 ** (age / _NEWNESS_HALF_LIFE_DAYS))
    return favour


def fresh_lead(plan: Plan, findings: Sequence[Finding], ranker: Ranker) -> list[Candidate]:
    """The best few passages from within the intent's period, to open the reply with.

    No factor would do: one that lifts news over a close match also buries a timeless answer.
    """
    least = _ON_TOPIC * max(finding.page.best_share for finding in findings)
    fresh = [
        number
        for number, finding in enumerate(findings)
        if _is_fresh(plan, finding) and finding.page.best_share >= least
    ]
    if not fresh:
        return []
    ranking = ranker.rank(plan.question, [findings[number].page for number in fresh], 0)
    best = heapq.nlargest(_FRESH_PASSAGES, ranking.candidates, key=lambda each: each.odds)
    return [each._replace(page=fresh[each.page]) for each in best]


def _is_fresh(plan: Plan, finding: Finding) -> bool:
    if plan.intent.period and finding.last_changed:
        return plan.today - finding.last_changed <= plan.intent.period.span
    return page_key(finding.source.url) in plan.fresh_pages
