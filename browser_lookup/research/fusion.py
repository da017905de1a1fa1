"""Several lists of search results to one reading order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from types import MappingProxyType

from browser_lookup.net.cross_host import site_of
from browser_lookup.net.urls import host_of, page_key
from browser_lookup.research.intent import Kind
from browser_lookup.research.planning import Plan
from browser_lookup.search.query import Need
from browser_lookup.search.results import SearchResult
from browser_lookup.text.terms import terms

# Reciprocal rank fusion's usual 60 is for lists of a thousand; these have ten or twenty.
_RANK_DAMPING = 5
_OFFICIAL_BOOST = 2
# The question's own first five stay ahead of any variant's first, and take turns with fresh pages.
_WEIGHTS = MappingProxyType({Need.FRESH: 2.1, Need.ASKED: 2.0, Need.VARIANT: 1.0})
_PAGES_BEFORE_OTHER_SITES = 2
_DOCUMENTATION_HOST = re.compile(
    r"^(?:docs?|developers?|learn|pkg|man|api|reference)\.|\.readthedocs\.(?:io|org)$"
)


def is_official(url: str, plan: Plan) -> bool:
    """Whether research on documentation has found its subject's own site."""
    if plan.intent.kind is not Kind.DOCUMENTATION or plan.mode.name is None:
        return False
    host = host_of(url)
    owner = terms(site_of(host).partition(".")[0], plan.question.language)
    named = bool(owner) and set(owner) - {"lang", "js"} <= set(plan.question.terms)
    return named or bool(_DOCUMENTATION_HOST.search(host))


def fuse(rankings: Iterable[tuple[Need, Sequence[SearchResult]]], plan: Plan) -> list[SearchResult]:
    """Every page once, best first, with no site taking more than its share of the top."""
    results: dict[str, SearchResult] = {}
    scores: defaultdict[str, float] = defaultdict(float)
    for need, ranking in rankings:
        for rank, result in enumerate(ranking):
            key = page_key(result.url)
            results.setdefault(key, result)
            boost = _OFFICIAL_BOOST if is_official(result.url, plan) else 1
            scores[key] += _WEIGHTS[need] * boost / (_RANK_DAMPING + rank)
    fused = [results[key] for key in sorted(scores, key=scores.__getitem__, reverse=True)]
    # One search is read in the provider's order: its top five are rarely worth trading away.
    return fused if plan.mode.name is None else _spread(fused)


def _spread(results: list[SearchResult]) -> list[SearchResult]:
    seen: Counter[str] = Counter()
    rounds = {}
    for result in results:
        site = site_of(host_of(result.url))
        rounds[result.url] = seen[site] // _PAGES_BEFORE_OTHER_SITES
        seen[site] += 1
    return sorted(results, key=lambda result: rounds[result.url])
