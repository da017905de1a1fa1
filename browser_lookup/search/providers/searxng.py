"""An instance of SearXNG that the operator named."""

from enum import StrEnum
from typing import Self
from urllib.parse import urlsplit

from browser_lookup.errors import LookupFailure
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.services import service_failure
from browser_lookup.net.trust import Trust
from browser_lookup.search.editions import news_edition, region_edition
from browser_lookup.search.providers.base import Provider, Request, quote_commands, with_sites
from browser_lookup.search.providers.parsing import (
    json_in,
    plain_result,
    rows_at,
)
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.settings import Settings


class Searxng(Provider):
    name = "searxng"
    setting = "SEARXNG_URL"
    needs_setting = searches_news = True

    def __init__(self, settings: Settings, url: str, *, news: bool = False) -> None:
        super().__init__(settings, news=news)
        self._url = url

    @classmethod
    def endpoints(cls, settings: Settings, *, news: bool) -> list[Self]:
        return [cls(settings, url, news=news) for url in settings.searxng_url]

    @property
    def label(self) -> str:
        parts = urlsplit(self._url)
        return f"searxng at {parts.netloc.rpartition('@')[2]}{parts.path}"  # without a password

    def request(self, query: SearchQuery) -> Request:
        params = {
            "q": with_sites(quote_commands(query.text, "!:<"), query.sites),
            "format": "json",
            "categories": "news" if self.news else "general",
        }
        if query.recency:
            params["time_range"] = query.recency.value
        if self.news:
            params["language"] = news_edition(query.text, self.settings).tag
        elif region := region_edition(self.settings):
            params["language"] = region.tag
        return Request(_search_url(self._url), params, trust=Trust.CONFIGURED)

    def check_status(self, response: Response) -> None:
        if response.status == 403:
            raise self.setup_fault("JSON is off; add json to search.formats in its settings.yml")
        if response.status == 401:
            raise self.setup_fault("it wants a login; put user:password@ into SEARXNG_URL")
        super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        data = json_in(response)
        rows = rows_at(data, "results")
        if rows is None:
            raise self.refusal("a web page in place of JSON, probably a bot challenge")
        if not rows and data.get("unresponsive_engines"):
            raise service_failure(self.label, "its engines are blocked or down")
        return [plain_result(row, "content", "publishedDate") for row in rows]


class SearxngState(StrEnum):
    OK = "ok"
    EMPTY = "empty"
    """It answers in JSON, but its engines find nothing."""
    JSON_OFF = "json off"
    DOWN = "down"


async def searxng_state(http: HttpClient, url: str) -> SearxngState:
    """By a real search, since /healthz says nothing about JSON or the engines."""
    params = {"q": "wikipedia", "format": "json"}
    try:
        response = await http.get(
            _search_url(url), params=params, trust=Trust.CONFIGURED, timeout=8
        )
    except LookupFailure:
        return SearxngState.DOWN
    if response.status == 403:
        return SearxngState.JSON_OFF
    rows = rows_at(json_in(response), "results")
    if rows is None:
        return SearxngState.DOWN
    return SearxngState.OK if rows else SearxngState.EMPTY


def _search_url(instance: str) -> str:
    """People paste the address of a result page as often as the instance's own."""
    return f"{instance.partition('?')[0].rstrip('/').removesuffix('/search')}/search"
