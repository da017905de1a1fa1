"""Ollama's hosted web search, at ollama.com rather than a local Ollama."""

from browser_lookup.net.client import Response
from browser_lookup.search.providers.base import Provider, Request
from browser_lookup.search.providers.parsing import plain_result
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult


class Ollama(Provider):
    name = "ollama"
    setting = "OLLAMA_API_KEY"
    needs_setting = True
    recencies = ()
    filters_sites = False

    def request(self, query: SearchQuery) -> Request:
        # As plain words, the sites at least steer the ranking.
        text = " ".join([query.text, *query.sites])
        return Request(
            "https://ollama.com/api/web_search",
            json={"query": text, "max_results": min(query.max_results, 10)},
            headers={"Authorization": f"Bearer {self.key}"},
        )

    def parse(self, response: Response) -> list[SearchResult]:
        return [plain_result(row, "content") for row in self.rows_in(response, "results")]
