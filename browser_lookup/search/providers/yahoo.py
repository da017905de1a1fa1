"""Yahoo's result page, which draws on Bing's index."""

from __future__ import annotations

import re
from datetime import UTC, datetime, time, timedelta
from typing import TYPE_CHECKING
from urllib.parse import unquote

from browser_lookup.net.client import Response
from browser_lookup.net.services import unknown_reply
from browser_lookup.search.domains import is_within
from browser_lookup.search.providers.base import (
    FollowUp,
    Provider,
    Request,
    with_sites,
)
from browser_lookup.search.providers.parsing import html_page, text_at
from browser_lookup.search.query import Recency, SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.text.dates import parse_day

if TYPE_CHECKING:
    from browser_lookup.extract import Element

_WRAPPED = re.compile(r"/RU=([^/]+)/R[KS]=")
_DATED = re.compile(r"(?:(\w{3} \d\d?, \d{4})|(\d\d?) (minute|hour|day)s? ago) · ?")


class Yahoo(Provider):
    name = "yahoo"
    recencies = (Recency.DAY, Recency.WEEK, Recency.MONTH)
    cookie = "YBV"
    pause = 0.5
    _has_retried = False

    def request(self, query: SearchQuery) -> Request:
        params = {"p": with_sites(query.text, query.sites)}
        if query.recency and query.recency in self.recencies:
            params["btf"] = query.recency.value[0]
        return Request("https://search.yahoo.com/search", params)

    def check_status(self, response: Response) -> None:
        if not self._is_worth_a_retry(response):
            super().check_status(response)

    def _is_worth_a_retry(self, response: Response) -> bool:
        """A first visit often ends in an empty 500, yet sets the cookie that lets the next pass."""
        return response.status == 500 and not response.body.strip() and not self._has_retried

    def parse(self, response: Response) -> list[SearchResult] | FollowUp:
        if self._is_worth_a_retry(response):
            self._has_retried = True
            return FollowUp(self.request)
        page = html_page(response)
        results = [result for row in page.css("div.algo-sr") if (result := _result(row))]
        if results or page.css("div.zrp"):  # the "zero results page"
            return results
        if is_within(response.url, "consent.yahoo.com") or page.css("form.consent-form"):
            raise self.challenge("consent page")
        raise unknown_reply(self.label)


def _result(row: Element) -> SearchResult | None:
    links = row.css("div.compTitle a[href]")
    url = links[0].attrs.sget("href") if links else ""
    if is_within(url, "yahoo.com") and (wrapped := _WRAPPED.search(url)):
        url = unquote(wrapped[1])
    if not url or is_within(url, "bing.com/aclick"):
        return None
    published, snippet = _split_date(text_at(row, "div.compText"))
    return SearchResult(url, text_at(row, "h3"), snippet, published)


def _split_date(snippet: str) -> tuple[datetime | None, str]:
    """Snippets may open with "Mar 13, 2026 · " or "2 days ago · "."""
    match = _DATED.match(snippet)
    if not match:
        return None, snippet
    written, count, unit = match.groups()
    if count:
        moment = datetime.now(UTC) - timedelta(**{f"{unit}s": int(count)})
        day_only = datetime.combine(moment, time.min, UTC)
        return day_only if unit == "day" else moment, snippet[match.end() :]
    day = parse_day(written)
    return datetime.combine(day, time.min, UTC) if day else None, snippet[match.end() :]
