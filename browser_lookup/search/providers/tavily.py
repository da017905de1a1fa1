"""The Tavily search API, with a key or in its official keyless mode."""

from browser_lookup.net.client import Response
from browser_lookup.net.services import retry_after
from browser_lookup.search.domains import host_in
from browser_lookup.search.providers.base import (
    QUOTA_REST_SECONDS,
    InvitingProvider,
    Request,
)
from browser_lookup.search.providers.parsing import (
    json_in,
    plain_result,
    value_at,
)
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult


class Tavily(InvitingProvider):
    name = "tavily"
    setting = "TAVILY_API_KEY"
    searches_news = True

    def request(self, query: SearchQuery) -> Request:
        body: dict[str, object] = {
            "query": query.text[:400],  # a longer one is refused
            "max_results": query.max_results,
            "topic": "news" if self.news else "general",
        }
        if query.sites:
            body["include_domains"] = [host_in(site) for site in query.sites]
        if query.recency:
            body["time_range"] = query.recency.value
        keyless = {"X-Tavily-Access-Mode": "keyless"}
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else keyless
        return Request("https://api.tavily.com/search", json=body, headers=headers)

    def check_status(self, response: Response) -> None:
        wait = value_at(json_in(response), "error", "retry_after_seconds")
        if isinstance(wait, int | float) and wait >= 0:
            more = "" if self.key else f"; {self.setting} gives more"
            raise self.refusal(f"the quota is spent{more}", wait)
        if response.status in (432, 433):
            wait = retry_after(response) or QUOTA_REST_SECONDS
            raise self.refusal("refused, probably over the plan's limit", wait)
        super().check_status(response)

    def parse(self, response: Response) -> list[SearchResult]:
        rows = self.rows_in(response, "results")
        return [plain_result(row, "content", "published_date") for row in rows]
