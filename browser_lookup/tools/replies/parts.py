"""One part of a page, from an offset or from the place that a URL's fragment names."""

from collections.abc import Iterator

from browser_lookup.document.blocks import (
    Code,
    Comment,
    Entry,
    ItemList,
    Note,
    Panel,
    Paragraph,
    Quotation,
    Row,
    Section,
    Table,
)
from browser_lookup.document.fragments import find_anchor, find_page, page_named
from browser_lookup.document.imitation import one_line
from browser_lookup.document.paging import Part, begun_before, part_from
from browser_lookup.document.positions import Positions
from browser_lookup.errors import BadInput
from browser_lookup.tools.replies.layout import Reply, room_for_content
from browser_lookup.tools.replies.outline import outline_line
from browser_lookup.tools.replies.pages import View

_CONTINUED = {
    Table: "a table",
    ItemList: "a list",
    Entry: "the entry",
    Panel: "the panel",
    Note: "a note",
    Comment: "a comment",
    Quotation: "a quotation",
}


def part_reply(view: View, start: int) -> Reply:
    length = view.positions.length
    if start and start >= length:
        raise BadInput(
            f"offset={start} is past the end of the page, which has {length} characters. "
            "Leave out offset to read from the start."
        )
    header, part = _part(view, start)
    if part.end < length:
        return view.reply(header, part.markdown, _continuation(view, part.end), part.end)
    text = part.markdown or "(The page shows no text.)" * (not start)
    return view.reply(header, text, _ending(view, start))


def part_at_fragment(view: View, fragment: str) -> Reply:
    positions = view.positions
    if (page := page_named(fragment)) is None:
        start = find_anchor(positions, fragment)
    elif any(node.page for node in positions.nodes):
        start = find_page(positions, page)
    else:
        start = _start_of_part(view, page)
    if start is None or start >= positions.length:
        missing = f"#{one_line(fragment, 60)}" if page is None else f"page {page}"
        return part_reply(view.noting(f"Found no {missing}, so this starts at the top."), 0)
    return part_reply(view, start)


def _start_of_part(view: View, number: int) -> int:
    """What a model means by a page of a document that has none."""
    start = 0
    while (number := number - 1) > 0 and start < view.positions.length:
        start = _part(view, start)[1].end
    return start


def _part(view: View, start: int) -> tuple[list[str], Part]:
    positions, budget = view.positions, view.budget
    longest = max(_continuation(view, positions.length), _ending(view, start), key=budget.cost)
    header = view.header(
        longest, list(_position(positions, start)) if start else None, is_part=True
    )
    room = room_for_content(header, _ending(view, start), budget)
    if positions.length - start <= room.limit:
        rest = part_from(positions, start, room, links=view.links)
        if rest.end >= positions.length:
            return header, rest
    if not start:
        header.append(outline_line(positions, budget))
    room = room_for_content(header, longest, budget)
    return header, part_from(positions, start, room, links=view.links)


def _ending(view: View, start: int) -> str:
    return view.ending("End of the page" if start else "")


def _continuation(view: View, end: int) -> str:
    length = view.positions.length
    return f"Part ends at {end} of {length}. Continue with offset={end}{view.repeat}"


def _position(positions: Positions, start: int) -> Iterator[str]:
    """What a part that starts in the middle of something needs to be understood."""
    nodes, texts, begun = positions.nodes, positions.texts, begun_before(positions, start)
    if sections := [texts[n] for n in begun if isinstance(nodes[n], Section)]:
        path = " > ".join(one_line(heading[:200], 60) for heading in sections[-3:])
        yield f"Continues the section: {path}"
    for number in begun:
        node, name, elder = nodes[number], texts[number], positions.elders[number]
        if not name and elder is not None and isinstance(nodes[elder], Paragraph):
            name = texts[elder][-120:]
        if isinstance(node, Code):
            yield "Starts inside a code block."
        elif kind := _CONTINUED.get(type(node)):
            is_header = isinstance(node, Table) or (isinstance(node, Entry) and node.holds_data)
            name = one_line(name[:1000], 300 if is_header else 120)
            yield f"Continues {kind}: {name}" if name else f"Continues {kind}."
    first = positions.at(start)
    if isinstance(nodes[first], Row) and (group := positions.group_rows.get(first, first)) != first:
        yield f"These rows are under: {one_line(texts[group][:200], 80)}"
