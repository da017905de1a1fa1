"""A page that was read: one part of it, the passages about a query, or an overview."""

from collections.abc import Callable
from dataclasses import replace
from datetime import tzinfo
from typing import TYPE_CHECKING

import anyio

from browser_lookup.document.imitation import one_line
from browser_lookup.document.links import with_other_links
from browser_lookup.document.positions import Positions
from browser_lookup.read.document import Document, Picture
from browser_lookup.text.budget import Budget
from browser_lookup.text.stamps import stamp
from browser_lookup.tools.replies.layout import Image, Reply, compose
from browser_lookup.tools.replies.pages import View
from browser_lookup.tools.replies.parts import part_at_fragment, part_reply

if TYPE_CHECKING:
    from browser_lookup.passages.ranking import Ranker


async def document_reply(
    document: Document,
    *,
    query: str,
    offset: int,
    budget: Budget,
    zone: tzinfo,
    ranker: Callable[[], "Ranker"],
    fragment: str = "",
    links: bool = False,
    repeat: str = "",
) -> Reply:
    """`repeat` names the arguments that the call for the next part must give again."""
    start = max(offset, 0)
    chosen_ranker = ranker() if query.strip() else None

    def make() -> Reply:
        content = document.content
        if links:
            content = replace(content, blocks=with_other_links(content))
        shown = replace(document, content=content)
        view = View(shown, Positions(content.blocks), budget, zone, links, repeat)
        if chosen_ranker:
            from browser_lookup.tools.replies.excerpts import query_reply

            return query_reply(view, query.strip(), start, chosen_ranker)
        return (
            part_at_fragment(view, fragment) if fragment and not start else part_reply(view, start)
        )

    return await anyio.to_thread.run_sync(make, abandon_on_cancel=True)


def picture_reply(picture: Picture, *, budget: Budget, zone: tzinfo) -> Reply:
    header = [
        "Image, {}×{} pixels".format(*picture.size),
        f"{one_line(picture.url, budget.limit // 3)} (retrieved {stamp(picture.retrieved, zone)})",
    ]
    text = "The image is attached. If you cannot see it, say so; do not guess what it shows."
    return Reply(compose(header, text, "", budget), (Image(picture.data, picture.media_type),))
