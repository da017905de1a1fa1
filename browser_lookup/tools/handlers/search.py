"""web_search and news_search."""

from typing import Annotated

from browser_lookup.search.query import SearchQuery
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.results import results_reply
from browser_lookup.tools.tool import Call, Purpose, Share, tool

RecencyArgument = Annotated[str, "day, week, month or year"]


@tool(
    Purpose.LIST_LINKS,
    "List links and snippets for a query. To answer a question, use search_and_fetch.",
)
async def web_search(
    call: Call,
    query: str,
    max_results: int = 6,
    recency: RecencyArgument = "",
    domain: Annotated[str, "e.g. github.com"] = "",
    provider: str = "",
) -> Reply:
    wanted = SearchQuery.from_arguments(query, recency, domain, provider, max_results)
    outcome = await call.app.searcher.search(wanted)
    return results_reply(outcome, wanted, call.budget(Share.SEARCH), call.settings.zone)


@tool(Purpose.LIST_LINKS, "List dated news headlines on a topic, newest first.")
async def news_search(
    call: Call,
    query: str,
    max_results: int = 8,
    recency: RecencyArgument = "",
    domain: str = "",
    provider: str = "",
) -> Reply:
    wanted = SearchQuery.from_arguments(query, recency, domain, provider, max_results)
    outcome = await call.app.searcher.news(wanted)
    return results_reply(outcome, wanted, call.budget(Share.SEARCH), call.settings.zone, news=True)


TOOLS = (web_search, news_search)
