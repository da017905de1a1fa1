"""The Exa search API."""

from datetime import UTC, datetime

from browser_lookup.net.client import Response
from browser_lookup.search.domains import host_in
from browser_lookup.search.providers.base import QUOTA_REST_SECONDS, Provider, Request
from browser_lookup.search.providers.parsing import joined, plain_result
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult


class Exa(Provider):
    name = "exa"
    setting = "EXA_API_KEY"
    needs_setting = searches_news = True

    def request(self, query: SearchQuery) -> Request:
        body: dict[str, object] = {
            "query": query.text,
            "numResults": query.max_results,
            "contents": {"highlights": True},  # without this, no text comes back
        }
        if self.news:
            body["category"] = "news"
        if query.sites:
            body["includeDomains"] = [host_in(site) for site in query.sites]
        if query.recency:
            since = datetime.now(UTC) - query.recency.span
            body["startPublishedDate"] = f"{since:%Y-%m-%dT%H:%M:%S}.000Z"
        headers = {"x-api-key": self.key}
        return Request("https://api.exa.ai/search", json=body, headers=headers)

    def check_status(self, response: Response) -> None:
        if response.status == 402:
            raise self.refusal("EXA_API_KEY is out of credit", QUOTA_REST_SECONDS)
        super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        return [
            plain_result(
                row, "highlights" if row.get("highlights") else "text", "publishedDate", joined
            )
            for row in self.rows_in(response, "results")
        ]
