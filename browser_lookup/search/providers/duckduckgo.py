"""DuckDuckGo's two pages for browsers without scripts, and the first of them in Chromium."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, urlsplit

from browser_lookup.net.agents import PROGRAM_AGENT
from browser_lookup.net.client import Response
from browser_lookup.net.services import unknown_reply
from browser_lookup.net.urls import host_of
from browser_lookup.search.editions import query_language, region_edition
from browser_lookup.search.providers.base import (
    Provider,
    Request,
    quote_commands,
    with_sites,
)
from browser_lookup.search.providers.parsing import html_page, one_spaced, text_at
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.text.dates import parse_moment

if TYPE_CHECKING:
    from browser_lookup.extract import Element

# Elements, not words: a real result can mention a captcha.
CHALLENGE = "form#challenge-form, [class^=anomaly-modal], [data-testid=anomaly-modal]"
_EMPTY = ".result--no-result, .no-results"
_EMPTY_STATUS = 303  # as SearXNG reads it

# The `kl` menu of the html page, country first. Where a country has two, the usual one leads.
_REGIONS = """ar-es au-en at-de be-nl be-fr br-pt bg-bg ca-en ca-fr cl-es cn-zh co-es hr-hr cz-cs
    dk-da ee-et fi-fi fr-fr de-de gr-el hk-tzh hu-hu is-is in-en id-en ie-en il-en it-it jp-jp kr-kr
    lv-lv lt-lt my-en mx-es nl-nl nz-en no-no pk-en pe-es ph-en pl-pl pt-pt ro-ro ru-ru xa-ar sg-en
    sk-sk sl-sl za-en es-es es-ca se-sv ch-de ch-fr tw-tzh th-en tr-tr us-en us-es ua-uk uk-en
    vn-en"""


def region_code(country: str, language: str) -> str:
    own = {"GB": "uk", "SA": "xa", "SI": "sl", "SL": ""}.get(country, country.lower())
    codes = [code for code in _REGIONS.split() if code[:2] == own]
    return next((code for code in codes if code[3:] == language), codes[0] if codes else "wt-wt")


def query_text(query: SearchQuery) -> str:
    # `!g`, `g!` and `\word` all redirect to another site.
    words = " ".join(word.rstrip("!") or word for word in query.text.split())
    return with_sites(quote_commands(words, "!\\"), query.sites, max_chars=499, max_words=499)


class DuckDuckGoPage(Provider):
    """It blocks an address from all of its pages at once."""

    name = label = "duckduckgo"
    is_scarce = True
    pause = 1.0


class DuckDuckGo(DuckDuckGoPage):
    url = "https://html.duckduckgo.com/html/"

    def request(self, query: SearchQuery) -> Request:
        region = region_edition(self.settings)
        params = {
            "q": query_text(query),
            "kl": region_code(region.country, region.language) if region else "wt-wt",
        }
        if query.recency:
            params["df"] = query.recency.value[0]
        # A plain GET under an honest name is what other programs report to work. A browser's
        # headers from a client that is no browser draw challenges.
        headers = {
            "User-Agent": PROGRAM_AGENT,
            "Accept": "text/html",
            "Accept-Language": query_language(query.text, self.settings),
        }
        # A redirect would take the query to whatever site a "bang" in it names.
        return Request(self.url, params, headers=headers, follow_redirects=False)

    def check_status(self, response: Response) -> None:
        if response.status != _EMPTY_STATUS:
            super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        page = html_page(response)
        if page.css(CHALLENGE):
            raise self.challenge()
        results = [result for result in self.rows(page) if result.url]
        if results or response.status == _EMPTY_STATUS or page.css(_EMPTY):
            return results
        raise self.challenge() if response.status == 202 else unknown_reply(self.label)

    def rows(self, page: Element) -> Iterator[SearchResult]:
        for row in page.css("div.result:not(.result--ad)"):
            if link := row.css_first("a.result__a"):
                snippet = text_at(row, ".result__snippet")
                dated = parse_moment(text_at(row, ".result__extras__url > span:not([class])"))
                yield SearchResult(_target(link), one_spaced(link.text()), snippet, dated)


class DuckDuckGoLite(DuckDuckGo):
    url = "https://lite.duckduckgo.com/lite/"

    def rows(self, page: Element) -> Iterator[SearchResult]:
        """A result has no container: it is a link, and the cells that come before the next."""
        groups: list[dict[str, Element]] = []
        for part in page.css("a.result-link, td.result-snippet, span.timestamp"):
            if part.tag == "a":
                groups.append({})
            if groups:
                groups[-1][str(part.tag)] = part
        ads = {link.mem_id for link in page.css("tr.result-sponsored a")}
        for group in groups:
            texts = {tag: one_spaced(part.text()) for tag, part in group.items()}
            # A short list ends in a row called EOF.
            if group["a"].mem_id not in ads and texts["a"] != "EOF":
                published = parse_moment(texts.get("span"))
                yield SearchResult(_target(group["a"]), texts["a"], texts.get("td", ""), published)


class DuckDuckGoInChromium(DuckDuckGo):
    name = "chromium"
    rendered = True


def _target(link: Element) -> str:
    """Where a link leads; empty for an ad, whose address can itself be wrapped."""
    url = link.attrs.sget("href")
    if host_of(url) == "duckduckgo.com" and urlsplit(url).path == "/l/":
        url = parse_qs(urlsplit(url).query).get("uddg", [""])[0]
    return "" if host_of(url) == "duckduckgo.com" and urlsplit(url).path == "/y.js" else url
