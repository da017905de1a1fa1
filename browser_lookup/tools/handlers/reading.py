"""read_url."""

from typing import Annotated

from browser_lookup.net.urls import page_address
from browser_lookup.read.document import Document, Picture
from browser_lookup.text.budget import Budget
from browser_lookup.tools.pointing import listed_source, read_as_meant
from browser_lookup.tools.replies.documents import document_reply, picture_reply
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.tool import Call, Purpose, Share, tool


@tool(
    Purpose.READ,
    "Read a web page, PDF, feed or YouTube transcript as Markdown. Long pages come in parts.",
)
async def read_url(
    call: Call,
    url: str,
    query: Annotated[str, 'Only the parts about this; "summary" for an overview of it all'] = "",
    offset: Annotated[int, "Where to continue"] = 0,
    max_chars: int | None = None,
    links: Annotated[bool, "Include link URLs"] = False,
    render: Annotated[bool, "Force a browser, if content is missing"] = False,
) -> Reply:
    budget = call.budget(Share.READING, max_chars)
    return await read_reply(call, url, query, budget, offset=offset, links=links, render=render)


async def read_reply(
    call: Call,
    url: str,
    query: str,
    budget: Budget,
    *,
    offset: int = 0,
    links: bool = False,
    render: bool = False,
) -> Reply:
    """`url` is as a model wrote it: perhaps with punctuation after it, or a source's number."""
    listed = listed_source(url, call.sources)

    async def read(address: str) -> Document | Picture:
        # A number names no host, so it opens no private one.
        return await call.app.reader.read_in_parts(
            address,
            named=not listed,
            links=links,
            render=render,
            offset=None if query.strip() else offset,
        )

    url, page = await read_as_meant(listed or url, read)
    zone = call.settings.zone
    if isinstance(page, Picture):
        return picture_reply(page, budget=budget, zone=zone)
    return await document_reply(
        page,
        query=query,
        offset=offset,
        budget=budget,
        zone=zone,
        ranker=lambda: call.app.ranker,
        fragment=url.removeprefix(page_address(url))[1:],
        links=links,
        # Both change the text that the offsets refer to.
        repeat=", links=true" * links + ", render=true" * render,
    )


TOOLS = (read_url,)
