"""What a reader should know before trusting the evidence."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import reduce
from operator import or_

from browser_lookup.research.findings import Finding
from browser_lookup.research.planning import Plan

_OLD = timedelta(days=365)
_PLANNED = re.compile(
    r"\b(?:scheduled|planned|plans to|expected to|set to|due to be|slated|will \w+)\b|예정|계획",
    re.IGNORECASE,
)


def caveats(plan: Plan, findings: Sequence[Finding], quoted: Sequence[Finding]) -> Iterator[str]:
    """`findings` are all the results that were tried; `quoted`, those in the reply."""
    if not quoted:
        return
    read = sum(1 for finding in findings if finding.retrieved)
    if not any(finding.retrieved for finding in quoted):
        yield "These are only search snippets, which may be cut short or out of date."
    elif read < (2 if plan.mode.name is None else 3):
        yield f"Few sources: only {read} page{'s' if read > 1 else ''} could be read."
    found = reduce(or_, (finding.page.everywhere for finding in findings))
    if not any(finding.page.best_share or finding.page.titled for finding in quoted):
        yield "No source uses the question's words; try others."
    elif missing := plan.sides_missing_from([finding.page for finding in quoted]):
        yield f"No source mentions {' or '.join(missing)}; search for that alone."
    elif missing := plan.question.words_missing(plan.asked.text, found):
        yield f"No source mentions {' or '.join(missing[:4])[:80]}; try other words."
    yield from _about_time(plan, quoted)
    for number, finding in enumerate(quoted, 1):
        yield from (f"Source {number}: {note}" for note in finding.notes)


def _about_time(plan: Plan, quoted: Sequence[Finding]) -> Iterator[str]:
    intent = plan.intent
    days = [finding.last_changed for finding in quoted if finding.last_changed]
    # An undated page may be of any age, so a few dated ones say nothing about the rest.
    newest = max(days) if 2 * len(days) >= len(quoted) else None
    if intent.asks_outcome and intent.event_day and (newest or plan.today) < intent.event_day:
        yield f"The outcome is unverified: no source is dated {intent.event_day} or later."
    elif intent.asks_outcome and _only_plans(plan, quoted):
        yield "The outcome is unverified: the sources seem to tell only of plans."
    elif newest:
        recency = plan.asked.recency or intent.period
        stale = recency.span + timedelta(days=1) if recency else _OLD
        if (recency or intent.prefers_new) and plan.today - newest > stale:
            yield f"Sources may be old: the newest dated one is from {newest}."


def _only_plans(plan: Plan, quoted: Sequence[Finding]) -> bool:
    """For a question that gives no date: does each source's best match look ahead?"""
    if plan.intent.event_day:
        return False
    best_matches: list[str] = []
    for page in (finding.page for finding in quoted if any(finding.page.held)):
        most = max(mask.bit_count() for mask in page.held)
        held = zip(page.cut.pieces, page.held, strict=True)
        best_matches += (piece.text for piece, mask in held if mask.bit_count() == most)
    return bool(best_matches) and all(map(_PLANNED.search, best_matches))
