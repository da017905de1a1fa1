"""Bing News as RSS, whose links carry the publisher's URL."""

from urllib.parse import parse_qs, urlsplit

from browser_lookup.net.client import Response
from browser_lookup.net.services import unknown_reply
from browser_lookup.read.formats.xml import xml_root
from browser_lookup.search.domains import is_within
from browser_lookup.search.editions import news_edition
from browser_lookup.search.providers.base import Provider, Request, with_sites
from browser_lookup.search.providers.parsing import (
    feed_items,
    one_spaced,
    without_highlights,
)
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.text.dates import parse_moment


class BingNews(Provider):
    name = "bing-news"
    searches_pages, searches_news = False, True
    # Clients disagree on what its time filter means, so the items' own dates decide.
    recencies = ()

    def request(self, query: SearchQuery) -> Request:
        params = {
            "q": with_sites(query.text, query.sites),
            "format": "rss",
            "setmkt": news_edition(query.text, self.settings).tag,
        }
        return Request("https://www.bing.com/news/search", params)

    def parse(self, response: Response) -> list[SearchResult]:
        items = feed_items(xml_root(response.body))
        if items is None:
            raise unknown_reply(self.label)
        return [
            SearchResult(
                url=_target(one_spaced(item.findtext("link"))),
                title=without_highlights(item.findtext("title")),
                snippet=without_highlights(item.findtext("description")),
                published=parse_moment(item.findtext("pubDate")),
                # The namespace is the request's URL, so it changes with every query.
                publisher=one_spaced(item.findtext("{*}Source")),
            )
            for item in items
        ]


def _target(link: str) -> str:
    if not is_within(link, "bing.com"):
        return link
    return parse_qs(urlsplit(link).query).get("url", [link])[0]
