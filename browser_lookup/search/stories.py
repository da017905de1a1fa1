"""News in order of date, with each story once."""

import re
from collections.abc import Iterable
from datetime import timedelta

from browser_lookup.search.results import SearchResult
from browser_lookup.text.terms import denials, fold, key_terms

SAME_STORY_WITHIN = timedelta(hours=20)
MIN_SHARE_OF_HEADLINE = 0.7

_PUBLISHER_SUFFIX = re.compile(r" \| [^|]{1,30}$")


def newest_first_once(items: Iterable[SearchResult]) -> list[SearchResult]:
    """Undated items come last."""
    kept: list[tuple[SearchResult, set[str]]] = []
    for item in sorted(
        items, key=lambda item: -item.published.timestamp() if item.published else 0
    ):
        headline = set(key_terms(_PUBLISHER_SUFFIX.sub("", item.title), "en"))
        if not any(_is_same_story(item, headline, *earlier) for earlier in kept):
            kept.append((item, headline))
    return [item for item, _ in kept]


def _is_same_story(
    item: SearchResult, headline: set[str], other: SearchResult, other_headline: set[str]
) -> bool:
    """One headline may add a little to the other. A changed word can reverse the news."""
    shorter, longer = sorted((headline, other_headline), key=len)
    if not shorter or not shorter <= longer:
        return False
    if len(denials(fold(item.title))) != len(denials(fold(other.title))):
        return False
    if shorter == longer:
        return True
    apart = abs(item.published - other.published) if item.published and other.published else None
    is_close = apart is None or apart <= SAME_STORY_WITHIN
    return is_close and len(shorter) >= MIN_SHARE_OF_HEADLINE * len(longer)
