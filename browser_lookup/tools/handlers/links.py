"""The reply to a question that holds a URL."""

from dataclasses import replace

import anyio

from browser_lookup.errors import LookupFailure
from browser_lookup.net.urls import host_of
from browser_lookup.research.links import MOST_PAGES, Linked
from browser_lookup.text.budget import Budget
from browser_lookup.tools.handlers.reading import read_reply
from browser_lookup.tools.replies.layout import Reply, add_header_lines
from browser_lookup.tools.tool import Call

_NOT_SEARCHED = "No search was made; for one, leave the URL out."


async def answer_from_pages(call: Call, linked: Linked, budget: Budget) -> Reply:
    """Raises only if none of them can be read."""
    urls, names_no_subject = linked.urls[:MOST_PAGES], linked.names_no_subject
    query = "summary" if names_no_subject else linked.words
    notes = [_NOT_SEARCHED] * (not names_no_subject) + linked.notes
    room = budget.less("\n".join([*notes, "\n\n" * len(urls)]))
    share = replace(room, limit=room.limit // len(urls))
    replies: dict[str, Reply] = {}
    failures: list[LookupFailure] = []

    async def read(url: str) -> None:
        points_at_section = names_no_subject and "#" in url
        try:
            replies[url] = await read_reply(call, url, "" if points_at_section else query, share)
        except LookupFailure as failure:
            failures.append(failure)
            replies[url] = Reply(share.cut(f"{host_of(url) or url} could not be read. {failure}"))

    async with anyio.create_task_group() as tasks:
        for url in urls:
            tasks.start_soon(read, url)
    if len(failures) == len(urls):
        raise failures[0]
    parts = [replies[url] for url in urls]
    text = add_header_lines("\n\n".join(part.text for part in parts), notes)
    return replace(parts[0], text=text, images=sum((part.images for part in parts), ()))
