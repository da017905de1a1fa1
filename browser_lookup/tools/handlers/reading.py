"""read_url."""

from typing import Annotated

from browser_lookup.read.document import Picture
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
    query: Annotated[str, "Return only the parts about this"] = "",
    offset: Annotated[int, "Where to continue"] = 0,
    max_chars: int | None = None,
    links: Annotated[bool, "Include link URLs"] = False,
    render: Annotated[bool, "Force a browser, if content is missing"] = False,
) -> Reply:
    page = await call.app.reader.read(url, named=True, render=render, links=links)
    budget, zone = call.budget(Share.READING, max_chars), call.settings.zone
    if isinstance(page, Picture):
        return picture_reply(page, budget=budget, zone=zone)
    # Both change the text that the offsets refer to.
    repeat = ", links=true" * links + ", render=true" * render
    return await document_reply(
        page, query=query, offset=offset, budget=budget, zone=zone, links=links, repeat=repeat
    )


TOOLS = (read_url,)
