"""Notices when a small model repeats itself, and tells it to answer."""

import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from browser_lookup.errors import LimitError
from browser_lookup.tools.replies import advice

MEMORY_SECONDS = 600
ADVISE_FROM = 4
REFUSE_FROM = 20

_SEARCHES = ("search_and_fetch", "research", "web_search", "news_search", "torrent_search")
_READS = ("read_url", "screenshot_url")
_REPEATABLE = (*_SEARCHES, *_READS, "weather", "calculate")


@dataclass(slots=True)
class Attempt:
    tool: str
    fingerprint: int
    terms: frozenset[str]
    began: float
    succeeded: bool = False


class Habits:
    def __init__(self, *, guidance: bool) -> None:
        self._guidance = guidance
        self._recent: deque[Attempt] = deque(maxlen=200)

    def begin(self, tool: str, arguments: Mapping[str, object]) -> tuple[Attempt, list[str]]:
        """Records a call, and gives the lines that its reply should carry."""
        attempt = Attempt(tool, *_describe(tool, arguments), time.monotonic())
        if tool not in _REPEATABLE:
            return attempt, []
        while self._recent and self._recent[0].began < attempt.began - MEMORY_SECONDS:
            self._recent.popleft()
        similar = sum(_resemble(attempt.terms, other.terms) for other in self._recent)
        if similar + 1 >= REFUSE_FROM:
            raise LimitError(advice.no_more_searches(similar))
        lines = []
        if any(o.succeeded and o.fingerprint == attempt.fingerprint for o in self._recent):
            lines.append(advice.REPEAT)
        elif similar + 1 >= ADVISE_FROM:
            lines.append(advice.answer_now(similar + 1))
        self._recent.append(attempt)
        if self._guidance and tool in (*_SEARCHES, *_READS):
            searches = sum(other.tool in _SEARCHES for other in self._recent)
            reads = sum(other.tool in _READS for other in self._recent)
            lines.append(advice.guidance(searches, reads, tool))
        return attempt, lines


def _describe(tool: str, arguments: Mapping[str, object]) -> tuple[int, frozenset[str]]:
    query = " ".join(str(arguments.get("query", "")).casefold().split())
    fingerprint = hash((tool, frozenset({**arguments, "query": query}.items())))
    if tool not in _SEARCHES:
        return fingerprint, frozenset()
    from browser_lookup.text.terms import key_terms

    return fingerprint, frozenset(key_terms(query))


def _resemble(terms: frozenset[str], others: frozenset[str]) -> bool:
    """More than half of the shorter query's terms are in the other."""
    return 2 * len(terms & others) > min(len(terms), len(others))
