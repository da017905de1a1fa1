"""What a run down the chain comes to. A block is never passed off as "no results"."""

import math
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from browser_lookup.errors import (
    AddressRefused,
    BrowserError,
    LookupFailure,
    NetworkError,
    ServiceError,
)
from browser_lookup.search import roster
from browser_lookup.search.chain import Attempt
from browser_lookup.search.fetcher import Resting
from browser_lookup.search.providers.base import Provider
from browser_lookup.search.providers.searxng import Searxng
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchOutcome
from browser_lookup.search.sifting import Listing
from browser_lookup.settings import PROVIDER_NAMES, Settings

_Failures = Sequence[tuple[Provider, LookupFailure]]


def conclude(
    attempts: Sequence[Attempt], query: SearchQuery, settings: Settings, *, news: bool
) -> SearchOutcome:
    answers = [(a.provider, a.result) for a in attempts if isinstance(a.result, Listing)]
    answered = {provider.label for provider, _ in answers}
    failures = [
        (attempt.provider, attempt.result)
        for attempt in attempts
        if isinstance(attempt.result, LookupFailure) and attempt.provider.label not in answered
    ]
    if failures:  # that one site has nothing says little about the web
        answers = [(p, listing) for p, listing in answers if listing.results or not p.home]
    if not answers:
        raise _total_failure(failures, query, settings)
    provider, listing = max(answers, key=lambda answer: _worth(*answer))
    notes = (*listing.notes, *_caveats(provider, listing, failures, query, news=news))
    now = datetime.now(UTC)
    return SearchOutcome(listing.results, provider.name, now, notes, listing.is_related)


def require_results(attempts: Sequence[Attempt]) -> None:
    """For a health check: raises the bare cause, without a provider's name or advice to a model."""
    outcomes = [attempt.result for attempt in attempts]
    if any(isinstance(outcome, Listing) and outcome.results for outcome in outcomes):
        return
    last = outcomes[-1] if outcomes else ServiceError("", "no time was left")
    if isinstance(last, AddressRefused | BrowserError):
        raise last
    cause = "no results, even for a common word" if isinstance(last, Listing) else _cause(last)
    raise ServiceError(cause, cause)


def _worth(provider: Provider, listing: Listing) -> tuple[bool, ...]:
    has_results = bool(listing.results)
    return has_results and listing.is_related, has_results, not provider.home, bool(listing.notes)


def _caveats(
    provider: Provider, listing: Listing, failures: _Failures, query: SearchQuery, *, news: bool
) -> Iterator[str]:
    if news and not provider.news:
        yield f"{provider.name} has no news search; these are web results."
    if failures and not listing.results:
        yield f"Others could not be asked ({_causes(failures)})."
    elif failures and provider.home and not query.domain:
        yield f"Web search failed ({_causes(failures)}), so this covers {provider.home} only."
    else:
        yield from (f"{failure}." for _, failure in failures if _needs_mending(failure))


def _total_failure(failures: _Failures, query: SearchQuery, settings: Settings) -> LookupFailure:
    for _, failure in failures:
        # Their messages name the setting or the command that helps.
        if isinstance(failure, AddressRefused) or (
            isinstance(failure, BrowserError) and len(failures) == 1
        ):
            return failure
    others = {kind.name for kind in roster.enabled(settings)} - {query.provider}
    if others and query.provider in PROVIDER_NAMES:
        advice = "Leave provider out to try the others."
    else:
        advice = "Rewording will not help. Try later, or read a known URL instead. "
        advice = (advice + roster.advice(settings)).strip()
    if any(isinstance(p, Searxng) and isinstance(f, NetworkError) for p, f in failures):
        advice = f"Check that SearXNG runs at SEARXNG_URL. {advice}"
    causes = _causes(failures) or "no time was left"
    return ServiceError(f"No search could be made ({causes}). {advice}", "the search failed")


def _causes(failures: _Failures) -> str:
    """Providers that failed alike are named together."""
    names: dict[str, dict[str, None]] = {}
    for provider, failure in failures:
        names.setdefault(_cause(failure), {})[provider.name] = None
    return "; ".join(f"{', '.join(alike)}: {cause}" for cause, alike in names.items())


def _cause(failure: LookupFailure) -> str:
    if not isinstance(failure, Resting) or failure.rest.needs_mending:
        return failure.brief
    seconds = max(math.ceil((failure.rest.until - datetime.now(UTC)).total_seconds()), 1)
    wait = f"{seconds} s" if seconds < 60 else f"{math.ceil(seconds / 60)} min"
    return f"{failure.brief}, next try in {wait}"


def _needs_mending(failure: LookupFailure) -> bool:
    return isinstance(failure, Resting) and failure.rest.needs_mending
