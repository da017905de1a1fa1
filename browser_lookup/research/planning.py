"""From a question to the searches worth making."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question, Wanted, names
from browser_lookup.research.intent import Intent, Kind, intent_of
from browser_lookup.research.modes import (
    Mode,
    automatic_mode,
    limit,
    named_mode,
    profile,
    single_search,
)
from browser_lookup.search.query import MAX_RESULTS, Need, SearchQuery
from browser_lookup.text.languages import detect_language, stop_words, without_function_words
from browser_lookup.text.terms import fold


@dataclass(frozen=True, slots=True)
class Plan:
    asked: SearchQuery
    intent: Intent
    mode: Mode
    today: date
    queries: tuple[SearchQuery, ...]
    """The question as it was asked comes first."""
    question: Question
    sides: Mapping[str, Question]
    """Each thing that the question compares, and the question narrowed to it."""
    fresh_pages: frozenset[str] = frozenset()
    """Once the searches are made: the keys of the pages found within the intent's period."""

    def sides_missing_from(self, pages: Sequence[MatchedPage]) -> list[str]:
        return [
            name
            for name, side in self.sides.items()
            if side.subject and not any(names(page.everywhere, side.subject) for page in pages)
        ]


def plan_research(asked: SearchQuery, mode_name: str | None, reply_size: int, today: date) -> Plan:
    """`mode_name` None plans a single search."""
    intent = intent_of(asked.text, today)
    if asked.recency and intent.kind in (Kind.DOCUMENTATION, Kind.GENERAL):
        intent = replace(intent, kind=Kind.CURRENT)
    mode = single_search()
    if mode_name is not None:
        mode = named_mode(mode_name) or automatic_mode(intent.kind, reply_size)
    first = replace(asked, max_results=min(max(2 * mode.pages, 10), MAX_RESULTS))
    queries = [first]
    if intent.period and not asked.recency:
        fresh = limit("fresh_pages")
        queries.append(replace(asked, recency=intent.period, max_results=fresh, need=Need.FRESH))
        # They are read as well as the question's own pages, never in their place.
        mode = replace(mode, pages=max(mode.pages, single_search().pages + fresh))
    if mode_name is not None:
        texts = _variants(asked.text, intent, mode.queries - len(queries))
        queries += (replace(first, text=text, need=Need.VARIANT) for text in texts)
    comparison = intent.comparison
    question = replace(Question.parse(asked.text), compares=bool(comparison))
    if intent.kind is Kind.DOCUMENTATION and question.wanted is Wanted.ANYTHING:
        question = replace(question, wanted=Wanted.EXPLANATION)
    sides = question.sides(comparison.sides, comparison.aspect) if comparison else {}
    return Plan(asked, intent, mode, today, tuple(queries), question, sides)


def _variants(text: str, intent: Intent, most: int) -> list[str]:
    """A comparison's sides, however many; then other angles on the subject, up to `most`."""
    # Words are added only in the question's own language, lest they change the results'.
    language = detect_language(text) or ("en" if text.isascii() else "")
    variants = []
    if comparison := intent.comparison:
        usual = profile()["products"].get(language, "") if comparison.of_products else ""
        variants = [f"{side} {comparison.aspect or usual}".strip() for side in comparison.sides]
    most = max(most, len(variants))
    subject = _subject(text)
    angles = profile()["kinds"][intent.kind]["angles"].get(language, [""])
    variants += (f"{subject} {angle}".strip() for angle in angles if angle not in text or not angle)
    distinct = {fold(variant): variant for variant in variants if fold(variant) != fold(text)}
    return list(distinct.values())[:most]


def _subject(text: str) -> str:
    """The question as keywords."""
    if '"' in text:
        return text
    ignored = stop_words(detect_language(text)) - {"vs", "versus"}
    spoken = without_function_words(text).strip(" ?？¿").split()
    return " ".join(word for word in spoken if fold(word) not in ignored) or text
