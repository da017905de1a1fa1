"""Wikipedia's own search: first for its domain, and otherwise the last resort."""

import re
from urllib.parse import quote

from browser_lookup.net.agents import CONTACT_ADVICE, PROGRAM_AGENT
from browser_lookup.net.client import Response
from browser_lookup.net.services import retry_after
from browser_lookup.net.urls import host_of
from browser_lookup.search.editions import query_language
from browser_lookup.search.providers.base import Provider, Request
from browser_lookup.search.providers.parsing import one_spaced, without_highlights
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult

_EDITION = re.compile(r"(?!m\.)([a-z-]+)\.(?:m\.)?wikipedia\.org")


class Wikipedia(Provider):
    name = "wikipedia"
    home = "wikipedia.org"
    is_last_resort = True
    recencies = ()

    def is_home(self, domain: str) -> bool:
        return "," not in domain and f".{domain}".endswith(f".{self.home}")

    def request(self, query: SearchQuery) -> Request:
        named = _EDITION.match(query.domain)
        language = named[1] if named else query_language(query.text, self.settings)
        params = {
            "action": "query",
            "list": "search",
            "srsearch": query.text[:300],
            "srlimit": str(query.max_results),
            "format": "json",
        }
        url = f"https://{'no' if language == 'nb' else language}.wikipedia.org/w/api.php"
        return Request(url, params, headers={"User-Agent": PROGRAM_AGENT})

    def check_status(self, response: Response) -> None:
        if response.status in (403, 429) and not self.settings.contact:
            raise self.refusal(CONTACT_ADVICE.rstrip("."), retry_after(response))
        super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        articles = f"https://{host_of(response.url)}/wiki/"
        # A row's `timestamp` is its last edit, which is no date of publication.
        return [
            SearchResult(
                url=articles + quote(title.replace(" ", "_"), safe="/:(),"),
                title=title,
                snippet=without_highlights(row.get("snippet")),
            )
            for row in self.rows_in(response, "query", "search")
            if (title := one_spaced(row.get("title")))
        ]
