"""Google News as RSS. Its links hide the article's address, so the publisher is named."""

from __future__ import annotations

from typing import TYPE_CHECKING

from browser_lookup.net.client import Response
from browser_lookup.search.editions import Edition, news_edition
from browser_lookup.search.providers.base import Provider, Request, with_sites
from browser_lookup.search.providers.parsing import one_spaced
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult

if TYPE_CHECKING:
    from browser_lookup.read.formats.feeds import FeedEntry


class GoogleNews(Provider):
    name = "google-news"
    searches_pages, searches_news = False, True

    def request(self, query: SearchQuery) -> Request:
        text = with_sites(query.text, query.sites)
        if query.recency:
            text += f" when:{query.recency.span.days}d"
        edition = news_edition(query.text, self.settings)
        params = {
            "q": text,
            "hl": edition.tag if edition.language in ("en", "pt", "zh") else edition.language,
            "gl": edition.country,
            "ceid": f"{edition.country}:{_edition_language(edition)}",
        }
        return Request("https://news.google.com/rss/search", params)

    def parse(self, response: Response) -> list[SearchResult]:
        return [_result(entry) for entry in self.entries_in(response)]


def _edition_language(edition: Edition) -> str:
    if edition.language == "zh":
        return "zh-Hans" if edition.country == "CN" else "zh-Hant"
    if edition.language == "pt":
        return "pt-419" if edition.country == "BR" else "pt-150"
    return "es-419" if edition.language == "es" and edition.country != "ES" else edition.language


def _result(entry: FeedEntry) -> SearchResult:
    source = entry.element.find("source")
    publisher = one_spaced(entry.element.findtext("source"))
    return SearchResult(
        url=entry.link,
        title=entry.title.removesuffix(f" - {publisher}"),
        snippet="",  # the description holds links, not a summary
        published=entry.published,
        publisher=publisher,
        publisher_url="" if source is None else source.get("url", ""),
    )
