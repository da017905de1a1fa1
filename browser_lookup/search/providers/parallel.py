"""Parallel's search, which it offers without a key as one tool of an MCP server."""

import json
import re
from typing import Any

from browser_lookup.net.client import Response
from browser_lookup.net.services import service_failure, unknown_reply
from browser_lookup.search.providers.base import InvitingProvider, Request
from browser_lookup.search.providers.parsing import joined, plain_result, rows_at, value_at
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult


class Parallel(InvitingProvider):
    name = "parallel"
    recencies = ()
    filters_sites = False

    def request(self, query: SearchQuery) -> Request:
        # The server keeps no session, so a call needs no `initialize` before it.
        text = " ".join([query.text, *query.sites])
        call = {"name": "web_search", "arguments": {"objective": text, "search_queries": [text]}}
        return Request(
            "https://search.parallel.ai/mcp",
            json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
            headers={"Accept": "application/json, text/event-stream"},
        )

    def parse(self, response: Response) -> list[SearchResult]:
        message = _last_message(response)
        if value_at(message, "error") or value_at(message, "result", "isError"):
            if re.search(r"(?i)rate.?limit|quota|too many", str(message)):
                raise self.refusal("too many requests")
            raise service_failure(self.label, "it reported an error")
        texts = (part.get("text") for part in rows_at(message, "result", "content") or ())
        for payload in (value_at(message, "result", "structuredContent"), *map(_decoded, texts)):
            if (rows := rows_at(payload, "results")) is not None:
                return [plain_result(row, "excerpts", "publish_date", joined) for row in rows]
        raise unknown_reply(self.label)


def _last_message(response: Response) -> Any:
    """An MCP server answers with JSON, or with a stream of events that ends in the same JSON."""
    events = re.findall(rb"(?m)^data:(.*)", response.body)
    return _decoded(events[-1] if events else response.body)


def _decoded(text: Any) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError, RecursionError):
        return None
