"""search_and_fetch and research."""

from dataclasses import replace
from typing import Annotated

import anyio.to_thread

from browser_lookup.errors import LookupFailure, ServiceError
from browser_lookup.research.links import links_in
from browser_lookup.research.modes import AUTO, named_mode
from browser_lookup.search.query import SearchQuery
from browser_lookup.text.budget import Budget
from browser_lookup.tools.handlers.direct import answer_directly, remarks_on
from browser_lookup.tools.handlers.links import answer_from_pages
from browser_lookup.tools.handlers.search import RecencyArgument
from browser_lookup.tools.replies.evidence import evidence_reply
from browser_lookup.tools.replies.layout import Reply, add_header_lines
from browser_lookup.tools.tool import Call, Purpose, Share, tool


@tool(
    Purpose.SEARCH,
    "First choice for any question that needs the web. Searches, reads the top pages and returns "
    "the passages that answer, with URLs to cite.",
)
async def search_and_fetch(
    call: Call,
    query: str,
    recency: RecencyArgument = "",
    domain: Annotated[str, "e.g. python.org"] = "",
    provider: str = "",
    max_chars: int | None = None,
) -> Reply:
    wanted = SearchQuery.from_arguments(query, recency, domain, provider)
    return await _answer(call, wanted, None, call.budget(Share.SEARCH, max_chars))


@tool(
    Purpose.SEARCH,
    "Like search_and_fetch, but slower, with several searches and more sources. "
    "For comparisons and broad questions.",
)
async def research(
    call: Call,
    query: str,
    mode: Annotated[str, "auto, fast, balanced, deep or deepsearch"] = AUTO,
    recency: RecencyArgument = "",
    domain: str = "",
    provider: str = "",
    max_chars: int | None = None,
) -> Reply:
    wanted = SearchQuery.from_arguments(query, recency, domain, provider)
    budget = call.budget(Share.READING, max_chars)
    if budget.in_bytes and (named := named_mode(mode)):
        budget = replace(call.budget(Share.READING, named.chars), in_bytes=True)
    return await _answer(call, wanted, mode, budget)


async def _answer(call: Call, query: SearchQuery, mode: str | None, budget: Budget) -> Reply:
    remarks = []
    if (linked := await anyio.to_thread.run_sync(links_in, query.text)).urls:
        try:
            return await answer_from_pages(call, linked, budget)
        except LookupFailure as failure:
            remarks = [linked.searched_instead(failure)]
            query = replace(query, text=linked.searchable)
    # A call that names a site or a provider wants a search, whatever it asks about.
    elif not (query.domain or query.provider):
        if direct := await answer_directly(call, query.text, budget):
            return direct
        remarks = await remarks_on(call, query.text)
    budget = budget.less("".join(f"\n{line}" for line in remarks))
    gather = call.app.researcher.gather
    try:
        evidence = await gather(query, mode=mode, budget=budget, progress=call.progress)
    except ServiceError as failure:
        raise ServiceError(" ".join([*remarks, str(failure)]), failure.brief) from failure
    reply = evidence_reply(evidence, budget, call.settings.zone)
    return replace(reply, text=add_header_lines(reply.text, remarks))


TOOLS = (search_and_fetch, research)
