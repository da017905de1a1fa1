"""Engines under strain send well-formed results on something else, or on the first word alone."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from urllib.parse import unquote

from browser_lookup.search.results import SearchResult
from browser_lookup.text.terms import key_terms, terms

MAX_ROWS = 20
MAX_TERMS = 30

_OPERATOR = re.compile(r"(?<!\S)(?:-\S+|\(?(?:site|filetype|inurl):\S+|OR(?!\S))")
# Words that say what kind of page is wanted, and that such a page need not hold.
_FILLER = re.compile(
    r"(?i)\b(?:latest|recent|current|breaking|news|headlines?|updates?|today|official|website)\b"
    r"|최신|최근|뉴스|속보|소식|오늘"
)


def are_related(results: Sequence[SearchResult], query_text: str) -> bool:
    wanted = _wanted(query_text)
    if not wanted or not results:
        return True
    rows = [_terms_met(wanted, result) for result in results[:MAX_ROWS]]
    return any(rows) and not _answer_the_first_word(rows, wanted)


def without_strays(results: Sequence[SearchResult], query_text: str) -> Sequence[SearchResult]:
    """Drops rows that share no word with the query, as long as enough others do."""
    wanted = _wanted(query_text)
    on_topic = [result for result in results if _terms_met(wanted, result)]
    return on_topic if len(on_topic) >= 3 else results


def _wanted(query_text: str) -> list[str]:
    subject = _FILLER.sub(" ", _OPERATOR.sub(" ", query_text))
    return list(dict.fromkeys(key_terms(subject, "en")))[:MAX_TERMS]


def _answer_the_first_word(rows: Sequence[set[str]], wanted: Sequence[str]) -> bool:
    """Many rows hold it, and no more of them hold another word than chance would explain."""
    with_first = sum(wanted[0] in row for row in rows)
    with_another = sum(bool(row - {wanted[0]}) for row in rows)
    return len(wanted) > 2 and with_first >= 5 and with_another <= with_first / 3


def _terms_met(wanted: Sequence[str], result: SearchResult) -> set[str]:
    text = f"{result.title} {result.snippet[:2_000]} {unquote(result.url)}".lower()
    found = set(terms(text))
    return {term for term in wanted if term in found or _is_nearly_in(term, found, text)}


def _is_nearly_in(term: str, found: set[str], text: str) -> bool:
    """Allows for a compound, another inflection, a lone ideograph, or a typo that was mended."""
    if (len(term) > 3 or not term.isascii()) and term in text:
        return True
    alike = [other for other in found if other[:1] == term[:1]]
    if len(term) == 3:
        return any(other.startswith(term) for other in alike)
    return len(term) > 3 and bool(get_close_matches(term, alike, n=1, cutoff=0.8))
