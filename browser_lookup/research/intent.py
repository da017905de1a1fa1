"""Guesses at what a question is after, from its words.

Any of them can be wrong, so each may only add a search or favour some pages. The question is
always searched as it was asked, and only the caller's `recency` filters.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import Any

from browser_lookup import profiles
from browser_lookup.research.comparisons import Comparison, comparison_in
from browser_lookup.search.query import Recency
from browser_lookup.text.dates import find_dates

_BENCHMARK = re.compile(
    r"(?i)\b(?:benchmarks?|leaderboards?|throughput|latency|fps|tokens per second)\b|벤치마크"
)
_DOCUMENTATION = re.compile(
    r"(?i:\b(?:docs?|documentation|api|sdk|cli|syntax|parameters?|config(?:ure|uration)?|install"
    r"|exception|traceback|changelog|deprecated|python|javascript|typescript|sql|css|git|docker)\b)"
    r"|문서|사용법|설치|함수|[a-z]_[a-z]|\w\(\)|\w::\w| --[a-z]|[a-z]Error\b|`"
)
_OUTCOME = re.compile(
    r"(?i)^(?:did|has|have|were)\b|^was (?:the|there|it|an?)\b"
    r"|\b(?:who won|what happened|winner|outcome|results?|final score"
    r"|whether)\b|결과|우승|이겼|여부|(?:했|됐|되었|났|렸)(?:나|어|는지|습니까|니)"
)
# "My dog ate chocolate today": the day is the asker's story, and the answer is timeless.
_OWN_STORY = re.compile(r"(?i)\bmy\b|^i\b|\bi \w+ed\b")
_YEAR = re.compile(r"(?<![\w.])(?:19|20)\d\d(?![a-zA-Z\d]|\.\d)")
# A bare number may be a model, as in "Office 2019". These words make it a year.
_WORDED_YEAR = re.compile(
    r"(?i)\b(?:in|of|from|until|before|around|year|jahre?|en|de|в) ([12]\d{3})\b"
    r"|\b([12]\d{3}) ?(?:[년年]|'?s\b|год)"
)
_SPACED_SCRIPTS_END = "\u0e00"


class Kind(StrEnum):
    DOCUMENTATION = "documentation"
    CURRENT = "current"
    COMPARISON = "comparison"
    BENCHMARK = "benchmark"
    GENERAL = "general"


@dataclass(frozen=True, slots=True)
class Intent:
    kind: Kind
    period: Recency | None
    """It seems to be about the past day, week or month, whose pages are sought too."""
    prefers_new: bool
    asks_outcome: bool
    """It asks whether something happened, or how it ended."""
    event_day: date | None
    """The earliest day that it can be about, if it says."""
    comparison: Comparison | None


def intent_of(question: str, today: date) -> Intent:
    text, hints = question.replace("’", "'"), profiles.load("intent")
    worded = [int(before or after) for before, after in _WORDED_YEAR.findall(text)]
    is_past = any(year < today.year for year in worded)
    periods = () if is_past or _OWN_STORY.search(text) else hints["periods"]
    named: dict[str, Any] = next((entry for entry in periods if _says(text, entry["words"])), {})
    prefers_new = bool(named) or (not is_past and _says(text, hints["newest"]["words"]))
    implied_day = today - timedelta(named["days_ago"]) if "days_ago" in named else None
    years = [year for year in (*worded, *map(int, _YEAR.findall(text))) if year <= today.year + 1]
    first_day_of_year = date(max(years), 1, 1) if years else None
    comparison = comparison_in(text)
    return Intent(
        kind=_kind(text, comparison, prefers_new),
        period=Recency(named["period"]) if named else None,
        prefers_new=prefers_new,
        asks_outcome=bool(_OUTCOME.search(text)),
        event_day=_stated_day(text, years, today) or implied_day or first_day_of_year,
        comparison=comparison,
    )


def _says(text: str, phrases: Iterable[str]) -> bool:
    """A capital inside a sentence makes a name ("Chris Hoy"), unless nouns take one anyway."""
    spelt = "|".join(
        re.escape(phrase) if phrase >= _SPACED_SCRIPTS_END else rf"\b{re.escape(phrase)}\b"
        for phrase in phrases
    )
    return any(
        not (found[0].istitle() and text[: found.start()].rstrip()[-1:].isalnum())
        or _is_all_in_capitals(text)
        for found in re.finditer(spelt, text, re.IGNORECASE)
    )


def _is_all_in_capitals(text: str) -> bool:
    """As in a headline, where capitals tell nothing."""
    return not any(word.islower() for word in text.split() if len(word) > 3)


def _kind(text: str, comparison: Comparison | None, prefers_new: bool) -> Kind:
    if _BENCHMARK.search(text):
        return Kind.BENCHMARK
    if comparison:
        return Kind.COMPARISON
    if prefers_new:
        return Kind.CURRENT
    return Kind.DOCUMENTATION if _DOCUMENTATION.search(text) else Kind.GENERAL


def _stated_day(text: str, years: list[int], today: date) -> date | None:
    for stated in (found.readings[0] for found in find_dates(text)):
        year = stated.year or max(years, default=None)
        with suppress(ValueError):  # 29 February, in the wrong year
            day = date(year or today.year, stated.month, stated.day or 1)
            # Asked in January, "on 30 December" means last year's.
            far_ahead = not year and (day - today).days > 183
            return day.replace(year=day.year - 1) if far_ahead else day
    return None
