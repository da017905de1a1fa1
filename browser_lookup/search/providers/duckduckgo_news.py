"""DuckDuckGo's news, which takes a token from its main page for the same query."""

import re
from functools import partial

from browser_lookup.net.agents import PROGRAM_AGENT
from browser_lookup.net.client import Response
from browser_lookup.net.services import unknown_reply
from browser_lookup.search.editions import news_edition
from browser_lookup.search.providers.base import FollowUp, Request
from browser_lookup.search.providers.duckduckgo import (
    CHALLENGE,
    DuckDuckGoPage,
    query_text,
    region_code,
)
from browser_lookup.search.providers.parsing import (
    html_page,
    json_in,
    plain_result,
    rows_at,
    without_highlights,
)
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult

_HOME = "https://duckduckgo.com/"
_TOKEN = re.compile(r"""vqd=["']?(\d-[\d-]+)""")


class DuckDuckGoNews(DuckDuckGoPage):
    searches_pages, searches_news = False, True

    def request(self, query: SearchQuery) -> Request:
        return Request(_HOME, {"q": query_text(query)}, headers={"User-Agent": PROGRAM_AGENT})

    def parse(self, response: Response) -> list[SearchResult] | FollowUp:
        rows = rows_at(json_in(response), "results")
        if rows is not None:
            return [plain_result(row, "excerpt", "date", without_highlights) for row in rows]
        if response.status == 202 or html_page(response).css(CHALLENGE):
            raise self.challenge()
        if token := _TOKEN.search(response.text):
            return FollowUp(partial(self._request_news, token[1]))
        raise unknown_reply(self.label)

    def _request_news(self, token: str, query: SearchQuery) -> Request:
        edition = news_edition(query.text, self.settings)
        params = {
            "q": query_text(query),
            "vqd": token,
            "o": "json",
            "noamp": "1",
            "l": region_code(edition.country, edition.language),
            "p": "-1",
        }
        if query.recency:
            params["df"] = query.recency.value[0]
        # The token is tied to the User-Agent.
        headers = {"User-Agent": PROGRAM_AGENT, "Referer": _HOME}
        return Request(f"{_HOME}news.js", params, headers=headers)
