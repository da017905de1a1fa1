"""An instance of SearXNG that the operator named."""

from enum import StrEnum
from typing import Any, Self
from urllib.parse import urlsplit

from browser_lookup.errors import LookupFailure
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.services import service_failure
from browser_lookup.net.trust import Trust
from browser_lookup.search.editions import news_edition, region_edition
from browser_lookup.search.providers.base import Provider, Request, quote_commands, with_sites
from browser_lookup.search.providers.parsing import (
    json_in,
    one_spaced,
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
            step = (
                "correct the user:password@ in" if "@" in self._url else "put user:password@ into"
            )
            raise self.setup_fault(f"it wants a login; {step} SEARXNG_URL")
        super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        data = json_in(response)
        rows = _rows(data)
        if rows is None:
            raise self.refusal("a web page in place of JSON, probably a bot challenge")
        # Most instances have an engine suspended most of the time, and do not say how many ran.
        silent = data.get("unresponsive_engines")
        if not rows and silent:
            if not isinstance(silent, list) or len(silent) > 1:
                raise service_failure(self.label, "its engines are blocked or down")
            self.notes = ("One of SearXNG's engines did not answer.",)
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
    rows = _rows(json_in(response))
    if rows is None:
        return SearxngState.DOWN
    return SearxngState.OK if rows else SearxngState.EMPTY


def _rows(data: object) -> list[dict[str, Any]] | None:
    """An infobox is a result too: it is how the Wikipedia engine answers an article's title."""
    rows = rows_at(data, "results")
    boxes = []
    for box in rows_at(data, "infoboxes") or ():
        links = (box.get("id"), *(link.get("url") for link in rows_at(box, "urls") or ()))
        if url := next((link for link in map(one_spaced, links) if link.startswith("http")), ""):
            boxes.append(box | {"url": url, "title": box.get("infobox")})
    return None if rows is None else boxes + rows


def _search_url(instance: str) -> str:
    """People paste the address of a result page as often as the instance's own."""
    return f"{instance.partition('?')[0].rstrip('/').removesuffix('/search')}/search"
