"""Keenable's search API, with a key or through the endpoint that it offers without one."""

from browser_lookup.net.client import Response
from browser_lookup.search.domains import host_in
from browser_lookup.search.providers.base import QUOTA_REST_SECONDS, InvitingProvider, Request
from browser_lookup.search.providers.parsing import plain_result
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.settings import APP_NAME

_PERIODS = (("day", "1d"), ("week", "7d"), ("month", "1mo"), ("year", "1y"))


class Keenable(InvitingProvider):
    name = "keenable"
    setting = "KEENABLE_API_KEY"

    def request(self, query: SearchQuery) -> Request:
        body: dict[str, object] = {"query": query.text, "max_results": query.max_results}
        if len(query.sites) == 1 and "." in (host := host_in(query.domain)):
            body["site"] = host
        else:  # it takes one site; as plain words, others at least steer the ranking
            body["query"] = " ".join([query.text, *query.sites])
        if query.recency:
            body["published_after"] = dict(_PERIODS)[query.recency]
        url, headers = "https://api.keenable.ai/v1/search", {"X-Keenable-Title": APP_NAME}
        if self.key:
            return Request(url, json=body, headers=headers | {"X-API-Key": self.key})
        return Request(f"{url}/public", json=body, headers=headers)

    def check_status(self, response: Response) -> None:
        if response.status == 402:
            raise self.refusal("out of credit", QUOTA_REST_SECONDS)
        super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        return [
            plain_result(row, "snippet" if row.get("snippet") else "description", "published_at")
            for row in self.rows_in(response, "results")
        ]
