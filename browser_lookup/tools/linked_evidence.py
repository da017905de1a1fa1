"""Evidence for `ask`, from the pages that its question names."""

from dataclasses import replace
from functools import partial

import anyio

from browser_lookup.app import App
from browser_lookup.document.blocks import Blocks
from browser_lookup.document.content import Content
from browser_lookup.document.paging import between, part_from
from browser_lookup.document.positions import Positions
from browser_lookup.errors import LookupFailure, PageError
from browser_lookup.net.urls import host_of
from browser_lookup.passages.excerpt import PageSearch
from browser_lookup.passages.overview import overview
from browser_lookup.passages.ranking import Ranker
from browser_lookup.read.document import Document
from browser_lookup.research.evidence import Effort, Evidence, Source
from browser_lookup.research.links import MOST_PAGES, Linked
from browser_lookup.research.listing import write_sources
from browser_lookup.text.budget import Budget
from browser_lookup.tools.pointing import read_as_meant


async def evidence_from_pages(app: App, linked: Linked, budget: Budget) -> Evidence:
    """Raises only if none of them can be read."""
    urls = linked.urls[:MOST_PAGES]
    read: dict[str, Document] = {}
    failures: dict[str, LookupFailure] = {}

    async def fetch(url: str) -> None:
        try:
            read[url] = await _read(app, url)
        except LookupFailure as failure:
            failures[url] = failure

    async with anyio.create_task_group() as tasks:
        for url in urls:
            tasks.start_soon(fetch, url)
    if not read:
        raise failures[urls[0]]
    warnings = [f"{host_of(url) or url} could not be read. {why}" for url, why in failures.items()]
    share, sources = replace(budget, limit=budget.limit // len(read)), []
    for number, page in enumerate((read[url] for url in urls if url in read), 1):
        stated = page.content.metadata
        source = Source(page.url, stated.title, (), stated.published)
        room = share.less(f"{write_sources([(number, source)])}\n\n\n")
        passages, is_whole = await anyio.to_thread.run_sync(
            _passages, page.content, linked, room, app.ranker
        )
        sources.append(replace(source, passages=passages))
        notes = (*page.notes, *page.endnotes, *["Only a part of it fitted."] * (not is_whole))
        warnings += (f"Source {number}: {note}" for note in notes)
    retrieved = min(page.retrieved for page in read.values())
    return Evidence(
        tuple(sources), (), retrieved, (*warnings, *linked.notes), effort=Effort(pages=len(read))
    )


async def _read(app: App, url: str) -> Document:
    _, page = await read_as_meant(url, partial(app.reader.read, named=True))
    if not isinstance(page, Document):
        raise PageError("The URL is an image, which ask cannot read.", "it is an image")
    return page


def _passages(
    content: Content, linked: Linked, room: Budget, ranker: Ranker
) -> tuple[Blocks, bool]:
    """And whether they are the whole page."""
    positions = Positions(content.blocks)
    end = part_from(positions, 0, room).end
    if end >= positions.length:
        return content.blocks, True
    chosen: Blocks = ()
    if not linked.names_no_subject:
        search = PageSearch(content, linked.words, room.limit, ranker)
        chosen = search.excerpt(room).blocks if search.matches else ()
    return chosen or overview(content, room).blocks or between(positions, 0, end), False
