"""Notices when a small model repeats itself, and tells it to answer."""

import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from browser_lookup.errors import LimitError
from browser_lookup.tools.replies import advice
from browser_lookup.tools.tool import Purpose, Tool

MEMORY_SECONDS = 600
ADVISE_FROM = 4
REFUSE_FROM = 20


@dataclass(slots=True)
class PastCall:
    purpose: Purpose
    fingerprint: int
    terms: frozenset[str]
    began: float
    succeeded: bool = False


class Habits:
    def __init__(self, *, guidance: bool) -> None:
        self._guidance = guidance
        self._recent: deque[PastCall] = deque(maxlen=200)

    def begin(self, tool: Tool, arguments: Mapping[str, object]) -> tuple[PastCall, list[str]]:
        """Records a call, and gives the lines that its reply should carry."""
        attempt = PastCall(tool.purpose, *_describe(tool, arguments), time.monotonic())
        if tool.purpose in (Purpose.WATCH, Purpose.ACT):
            return attempt, []
        while self._recent and self._recent[0].began < attempt.began - MEMORY_SECONDS:
            self._recent.popleft()
        answered = [other for other in self._recent if other.succeeded]
        similar = sum(_rewords(attempt.terms, other.terms) for other in answered)
        if similar + 1 >= REFUSE_FROM:
            raise LimitError(advice.no_more_searches(similar))
        lines = []
        if any(other.fingerprint == attempt.fingerprint for other in answered):
            lines.append(advice.REPEAT)
        elif similar + 1 >= ADVISE_FROM:
            lines.append(advice.answer_now(similar + 1))
        self._recent.append(attempt)
        if self._guidance and tool.purpose is not Purpose.FACT:
            searches = sum(other.purpose.searches for other in self._recent)
            reads = sum(other.purpose is Purpose.READ for other in self._recent)
            lines.append(
                advice.guidance(searches, reads, links_only=tool.purpose is Purpose.LIST_LINKS)
            )
        return attempt, lines


def _describe(tool: Tool, arguments: Mapping[str, object]) -> tuple[int, frozenset[str]]:
    query = " ".join(str(arguments.get("query", "")).casefold().split())
    fingerprint = hash((tool.name, frozenset({**arguments, "query": query}.items())))
    if not tool.purpose.searches:
        return fingerprint, frozenset()
    from browser_lookup.text.terms import key_terms

    site = str(arguments.get("domain", "")).lower().split()
    return fingerprint, frozenset((*key_terms(query), *site))


def _rewords(terms: frozenset[str], others: frozenset[str]) -> bool:
    """One only adds a little to the other. If each has a word of its own, they ask two things."""
    fewer, more = sorted((terms, others), key=len)
    return fewer <= more and 2 * len(fewer) > len(more)
