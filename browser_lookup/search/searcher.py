"""Web and news search, as the rest of the program sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import anyio.to_thread

from browser_lookup.cache import Cache
from browser_lookup.errors import BadInput, SettingsError
from browser_lookup.net.client import HttpClient
from browser_lookup.search import roster
from browser_lookup.search.chain import Chain
from browser_lookup.search.fetcher import Fetcher
from browser_lookup.search.notebook import Notebook
from browser_lookup.search.providers.base import Provider
from browser_lookup.search.query import MAX_RESULTS, SearchQuery
from browser_lookup.search.rests import Rests
from browser_lookup.search.results import Rest, SearchOutcome
from browser_lookup.search.sifting import Listing, sift
from browser_lookup.search.verdict import conclude, require_results
from browser_lookup.settings import PROVIDER_NAMES, Settings

if TYPE_CHECKING:
    from browser_lookup.browser.visits import Visitor

CACHE_SECONDS = 300
USUAL_COUNT = 10


class Searcher:
    def __init__(
        self, settings: Settings, http: HttpClient, cache: Cache, visitor: Callable[[], "Visitor"]
    ) -> None:
        self._settings = settings
        self._cache = cache
        notebook = Notebook(cache)
        self._rests = Rests(notebook)
        self._fetcher = Fetcher(http, visitor, notebook)

    async def search(self, query: SearchQuery) -> SearchOutcome:
        """Empty only when a provider says that nothing matches; any failure raises."""
        return await self._find(query, news=False)

    async def news(self, query: SearchQuery) -> SearchOutcome:
        return await self._find(query, news=True)

    async def probe(self, provider_name: str) -> None:
        """Makes a real search, past the cache, and raises if it fails. A rest is respected."""
        if provider_name not in PROVIDER_NAMES:
            raise BadInput(f"There is no such provider. Choose from {', '.join(PROVIDER_NAMES)}.")
        query = SearchQuery("weather", provider=provider_name)
        providers = roster.line_up(query, self._settings, news=False)
        require_results(await Chain(providers, partial(self._ask, query)).run())

    async def rests(self) -> Mapping[str, Rest]:
        labels = roster.labels(self._settings)
        return {label: rest for label in labels if (rest := await self._rests.current(label))}

    async def clear_rests(self, provider_name: str | None = None) -> None:
        await self._rests.end(roster.labels(self._settings, provider_name))

    async def _find(self, query: SearchQuery, *, news: bool) -> SearchOutcome:
        providers = roster.line_up(query, self._settings, news=news)
        if not providers:
            raise SettingsError("No provider can be spared for a search of our own making.")
        # Two sizes only, so that calls which differ in max_results share a search.
        count = USUAL_COUNT if query.max_results <= USUAL_COUNT else MAX_RESULTS
        asked = replace(query, max_results=count)
        key = (
            "news" if news else "search",
            query.text,
            query.recency or "",
            query.domain,
            count,
            self._settings.region,
            *((provider.name, provider.label) for provider in providers),
        )
        produce = partial(self._ask_in_turn, providers, asked, news=news)
        outcome = await self._cache.remember(key, SearchOutcome, CACHE_SECONDS, produce)
        results = outcome.results[: query.max_results]
        return replace(outcome, results=results, notes=query.notes + outcome.notes)

    async def _ask_in_turn(
        self, providers: Sequence[Provider], query: SearchQuery, *, news: bool
    ) -> SearchOutcome:
        attempts = await Chain(providers, partial(self._ask, query)).run()
        return conclude(attempts, query, self._settings, news=news)

    async def _ask(self, query: SearchQuery, provider: Provider) -> Listing:
        rows = await self._fetcher.fetch(provider, query)
        return await anyio.to_thread.run_sync(sift, rows, query, provider)
