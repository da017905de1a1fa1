"""From a question to the searches worth making."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question, Wanted, names
from browser_lookup.research.comparisons import Comparison, comparison_in
from browser_lookup.research.modes import Mode, automatic_mode, named_mode, profile, single_search
from browser_lookup.research.time_words import Timing, timing_of
from browser_lookup.search.query import MAX_RESULTS, SearchQuery
from browser_lookup.text.languages import detect_language, stop_words, without_function_words
from browser_lookup.text.terms import fold

_BENCHMARK = re.compile(
    r"\b(?:benchmarks?|leaderboards?|throughput|latency|fps|tokens per second)\b|벤치마크",
    re.IGNORECASE,
)
_DOCUMENTATION = re.compile(
    r"(?i:\b(?:docs?|documentation|api|sdk|cli|syntax|parameters?|config(?:ure|uration)?|install"
    r"|exception|traceback|changelog|deprecated|python|javascript|typescript|sql|css|git|docker)\b)"
    r"|문서|사용법|설치|함수|[a-z]_[a-z]|\w\(\)|\w::\w| --[a-z]|[a-z]Error\b|`"
)
_DIFFERENCE = re.compile(r"\bdifferences?\b|차이", re.IGNORECASE)


class Kind(StrEnum):
    DOCUMENTATION = "documentation"
    CURRENT = "current"
    COMPARISON = "comparison"
    BENCHMARK = "benchmark"
    GENERAL = "general"


@dataclass(frozen=True, slots=True)
class Plan:
    asked: SearchQuery
    kind: Kind
    mode: Mode
    timing: Timing
    today: date
    queries: tuple[SearchQuery, ...]
    """The question as it was asked comes first."""
    question: Question
    sides: Mapping[str, Question]
    """Each thing that the question compares, and the question narrowed to it."""

    def sides_missing_from(self, pages: Sequence[MatchedPage]) -> list[str]:
        return [
            name
            for name, side in self.sides.items()
            if side.subject and not any(names(page.everywhere, side.subject) for page in pages)
        ]


def plan_research(asked: SearchQuery, mode_name: str | None, reply_size: int, today: date) -> Plan:
    """`mode_name` None plans a single search."""
    timing = timing_of(asked.text, today)
    comparison = comparison_in(asked.text)
    kind = _kind_of(asked, comparison, timing)
    if mode_name is None:
        mode, texts = single_search(), [asked.text]
    else:
        mode = named_mode(mode_name) or automatic_mode(kind, reply_size)
        texts = _variants(asked.text, kind, comparison, mode.queries)
    template = replace(
        asked,
        recency=asked.recency or timing.recency,
        max_results=min(max(2 * mode.pages, 10), MAX_RESULTS),
    )
    question = replace(Question.parse(asked.text), compares=bool(comparison))
    if kind is Kind.DOCUMENTATION and question.wanted is Wanted.ANYTHING:
        question = replace(question, wanted=Wanted.EXPLANATION)
    return Plan(
        asked=asked,
        kind=kind,
        mode=mode,
        timing=timing,
        today=today,
        queries=tuple(replace(template, text=text) for text in texts),
        question=question,
        sides=question.sides(comparison.sides, comparison.aspect) if comparison else {},
    )


def _kind_of(asked: SearchQuery, comparison: Comparison | None, timing: Timing) -> Kind:
    if _BENCHMARK.search(asked.text):
        return Kind.BENCHMARK
    if comparison:
        return Kind.COMPARISON
    if timing.prefers_new or asked.recency:
        return Kind.CURRENT
    return Kind.DOCUMENTATION if _DOCUMENTATION.search(asked.text) else Kind.GENERAL


def _variants(text: str, kind: Kind, comparison: Comparison | None, most: int) -> list[str]:
    # Words are added only in the question's own language, lest they change the results'.
    language = detect_language(text) or ("en" if text.isascii() else "")
    variants = [text]
    if comparison:
        # Ideas and tools differ too, but have no price.
        for_sale = not (_DIFFERENCE.search(text) or _DOCUMENTATION.search(text))
        aspect = comparison.aspect or (profile()["sides"].get(language, "") if for_sale else "")
        variants += (f"{side} {aspect}".strip() for side in comparison.sides)
    most = max(most, len(variants))
    subject = _subject(text)
    angles = profile()["kinds"][kind]["angles"].get(language, [""])
    variants += (f"{subject} {angle}".strip() for angle in angles if angle not in text or not angle)
    distinct: dict[str, str] = {}
    for variant in variants:
        distinct.setdefault(fold(variant), variant)
    return list(distinct.values())[:most]


def _subject(text: str) -> str:
    """The question as keywords."""
    if '"' in text:
        return text
    ignored = stop_words(detect_language(text)) - {"vs", "versus"}
    spoken = without_function_words(text).strip(" ?？¿").split()
    return " ".join(word for word in spoken if fold(word) not in ignored) or text
