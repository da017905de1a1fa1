"""Bing News as RSS, whose links carry the publisher's URL."""

from urllib.parse import parse_qs, urlsplit

from browser_lookup.net.client import Response
from browser_lookup.search.domains import is_within
from browser_lookup.search.editions import news_edition
from browser_lookup.search.providers.base import Provider, Request, with_sites
from browser_lookup.search.providers.parsing import (
    one_spaced,
    without_highlights,
)
from browser_lookup.search.query import Recency, SearchQuery
from browser_lookup.search.results import SearchResult


class BingNews(Provider):
    name = "bing-news"
    searches_pages, searches_news = False, True
    recencies = (Recency.DAY, Recency.WEEK, Recency.MONTH)

    def request(self, query: SearchQuery) -> Request:
        params = {
            "q": with_sites(query.text, query.sites),
            "format": "rss",
            "setmkt": news_edition(query.text, self.settings).tag,
        }
        if query.recency in self.recencies:
            # Only 7 is known to be the day. The items' own dates are checked too.
            params["qft"] = f'interval="{7 + self.recencies.index(query.recency)}"'
        return Request("https://www.bing.com/news/search", params)

    def parse(self, response: Response) -> list[SearchResult]:
        return [
            SearchResult(
                url=_target(entry.link),
                title=without_highlights(entry.title),
                snippet=without_highlights(entry.summary),
                published=entry.published,
                # The namespace is the request's URL, so it changes with every query.
                publisher=one_spaced(entry.element.findtext("{*}Source")),
            )
            for entry in self.entries_in(response)
        ]


def _target(link: str) -> str:
    if not is_within(link, "bing.com"):
        return link
    return parse_qs(urlsplit(link).query).get("url", [link])[0]
