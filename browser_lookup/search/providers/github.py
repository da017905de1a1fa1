"""GitHub's repository search, which knows stars, language and activity."""

from datetime import UTC, datetime
from typing import Any

from browser_lookup.net.agents import PROGRAM_AGENT
from browser_lookup.net.client import Response
from browser_lookup.search.providers.base import Provider, Request
from browser_lookup.search.providers.parsing import one_spaced
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.text.dates import parse_moment


class GitHubSearch(Provider):
    name = "github"
    home = "github.com"

    def request(self, query: SearchQuery) -> Request:
        text = query.text[:256]
        if query.recency:
            text += f" pushed:>={(datetime.now(UTC) - query.recency.span).date()}"
        return Request(
            "https://api.github.com/search/repositories",
            {"q": text, "per_page": str(query.max_results)},
            headers={"User-Agent": PROGRAM_AGENT, "Accept": "application/vnd.github+json"},
        )

    def parse(self, response: Response) -> list[SearchResult]:
        return [
            SearchResult(
                url=one_spaced(row.get("html_url")),
                title=one_spaced(row.get("full_name")),
                snippet=f"{_facts(row)} {one_spaced(row.get('description'))}".strip(),
            )
            for row in self.rows_in(response, "items")
        ]


def _facts(repository: dict[str, Any]) -> str:
    stars, pushed = repository.get("stargazers_count"), parse_moment(repository.get("pushed_at"))
    facts = (
        f"{stars:,} stars" if isinstance(stars, int) else "",
        one_spaced(repository.get("language")),
        f"last push {pushed.date()}" if pushed else "",
        "archived" if repository.get("archived") else "",
    )
    return f"{', '.join(filter(None, facts))}." if any(facts) else ""
