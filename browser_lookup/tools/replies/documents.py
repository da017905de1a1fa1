"""A page that was read: one part of it, or the passages about a query."""

from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

import anyio

from browser_lookup.document.blocks import (
    Code,
    Comment,
    Entry,
    ItemList,
    Node,
    Note,
    Panel,
    Section,
    Table,
    own_text,
)
from browser_lookup.document.content import Metadata
from browser_lookup.document.imitation import one_line
from browser_lookup.document.links import with_other_links
from browser_lookup.document.paging import begun_before, part_from
from browser_lookup.document.positions import Positions
from browser_lookup.errors import BadInput
from browser_lookup.read.document import Document, Picture
from browser_lookup.text.budget import Budget
from browser_lookup.text.stamps import stamp
from browser_lookup.tools.replies.layout import (
    Image,
    Reply,
    blocked_hosts_line,
    compose,
    room_for_content,
)
from browser_lookup.tools.replies.outline import outline_line

_MOST_OUTLINE = 600
_CONTINUED = {
    Table: "a table",
    ItemList: "a list",
    Entry: "the entry",
    Panel: "the panel",
    Note: "a note",
    Comment: "a comment",
}
_EXCERPTED = "Only the parts about the query. Leave out query to read the whole page"


@dataclass(frozen=True, slots=True)
class Reading:
    """The reply as data, for `--json`."""

    url: str
    metadata: Metadata
    retrieved: datetime
    notes: tuple[str, ...]
    blocked_hosts: tuple[str, ...]
    text: str
    length: int
    """Of the whole page, in characters."""
    next_offset: int | None


@dataclass(frozen=True, slots=True)
class _Request:
    query: str
    offset: int
    budget: Budget
    zone: tzinfo
    links: bool
    repeat: str


async def document_reply(
    document: Document,
    *,
    query: str | None,
    offset: int | None,
    budget: Budget,
    zone: tzinfo,
    links: bool = False,
    repeat: str = "",
) -> Reply:
    """`repeat` names the arguments that the call for the next part must give again."""
    request = _Request((query or "").strip(), max(0, offset or 0), budget, zone, links, repeat)
    return await anyio.to_thread.run_sync(_answer, document, request, abandon_on_cancel=True)


def _answer(document: Document, request: _Request) -> Reply:
    if request.links:
        blocks = with_other_links(document.content)
        document = replace(document, content=replace(document.content, blocks=blocks))
    if request.query:
        if reply := _excerpt_reply(document, request):
            return reply
        miss = "Nothing on the page matches the query, so this is the page itself."
        document = replace(document, notes=(miss, *document.notes))
    return _part_reply(document, request)


def picture_reply(picture: Picture, *, budget: Budget, zone: tzinfo) -> Reply:
    header = [
        "Image, {}×{} pixels".format(*picture.size),
        f"{one_line(picture.url, budget.limit // 3)} (retrieved {stamp(picture.retrieved, zone)})",
    ]
    text = "The image is attached. If you cannot see it, say so; do not guess what it shows."
    return Reply(compose(header, text, "", budget), (Image(picture.data, picture.media_type),))


def _excerpt_reply(document: Document, request: _Request) -> Reply | None:
    from browser_lookup.passages.excerpt import excerpt

    content, budget, zone = document.content, request.budget, request.zone
    last_line = _EXCERPTED if budget.limit >= 500 else "Excerpts only"
    header = _header(document, _about(content.metadata), budget.less(last_line), zone)
    room = room_for_content(header, last_line, budget)
    text = excerpt(content, request.query, room, links=request.links)
    length = Positions(content.blocks).length
    return _reply(document, header, text, last_line, budget, length) if text else None


def _part_reply(document: Document, request: _Request) -> Reply:
    start, budget, zone = request.offset, request.budget, request.zone
    positions = Positions(document.content.blocks)
    length = positions.length
    if start and start >= length:
        raise BadInput(
            f"offset={start} is past the end of the page, which has {length} characters. "
            "Leave out offset to read from the start."
        )

    def continuation(end: int) -> str:
        return f"Part ends at {end} of {length}. Continue with offset={end}{request.repeat}"

    extras = (
        _position(begun_before(positions, start)) if start else _about(document.content.metadata)
    )
    header = _header(document, extras, budget.less(continuation(length)), zone)
    last_line = "End of the page" if start else ""
    room = room_for_content(header, last_line, budget)
    part = (
        part_from(positions, start, room, links=request.links)
        if length - start <= room.limit
        else None
    )
    if part is None or part.end < length:
        if not start:
            header.append(_outline(positions, budget))
        room = room_for_content(header, continuation(length), budget)
        part = part_from(positions, start, room, links=request.links)
    if part.end < length:
        return _reply(
            document, header, part.markdown, continuation(part.end), budget, length, part.end
        )
    text = part.markdown or "(The page shows no text.)" * (not length)
    return _reply(document, header, text, last_line, budget, length)


def _reply(
    document: Document,
    header: list[str],
    text: str,
    last_line: str,
    budget: Budget,
    length: int,
    next_offset: int | None = None,
) -> Reply:
    reading = Reading(
        document.url,
        document.content.metadata,
        document.retrieved,
        document.notes,
        document.blocked_hosts,
        text,
        length,
        next_offset,
    )
    return Reply(compose(header, text, last_line, budget), data=reading)


def _header(document: Document, extras: list[str], budget: Budget, zone: tzinfo) -> list[str]:
    """At most two thirds of a small reply. Caveats are shortened; extras are dropped."""
    metadata = document.content.metadata
    room = replace(budget, limit=budget.limit * 2 // 3)
    dates = [f"published {metadata.published}"] if metadata.published else []
    if metadata.updated and metadata.updated != metadata.published:
        dates.append(f"updated {metadata.updated}")
    dates.append(f"retrieved {stamp(document.retrieved, zone)}")

    title = _shortened(one_line(metadata.title) or "(No title)", room, 4)
    address = _shortened(one_line(document.url, 500), room, 2)
    when = f" ({', '.join(dates)})"
    lines = [title, address + when if room.fits(f"{title}\n{address}{when}") else address]
    caveats = [one_line(note, 300) for note in document.notes]
    for caveat in filter(None, (*caveats, blocked_hosts_line(document.blocked_hosts))):
        lines.append(_shortened(caveat, room.less("\n".join([*lines, ""])), 1))
    for extra in filter(None, extras):
        if 2 * budget.cost("\n".join([*lines, extra])) <= budget.limit:
            lines.append(extra)
    return lines


def _shortened(line: str, room: Budget, divisor: int) -> str:
    share = replace(room, limit=room.limit // divisor)
    if share.fits(line):
        return line
    return f"{share.less('…').cut(line)}…" if share.limit > 10 else ""


def _about(metadata: Metadata) -> list[str]:
    facts = "; ".join(f"{label}: {value}" for label, value in metadata.facts)
    return [one_line(f"By {metadata.author}", 120) if metadata.author else "", one_line(facts, 400)]


def _position(begun: list[Node]) -> list[str]:
    """What a part that starts in the middle of something needs to be understood."""
    sections = [own_text(node) for node in begun if isinstance(node, Section)]
    path = " > ".join(one_line(heading[:200], 60) for heading in sections[-3:])
    lines = [f"Continues the section: {path}"] if path else []
    for node in begun:
        name = one_line(own_text(node)[:1000], 300 if isinstance(node, Table) else 120)
        if isinstance(node, Code):
            lines.append("Starts inside a code block.")
        elif kind := _CONTINUED.get(type(node)):
            lines.append(f"Continues {kind}: {name}" if name else f"Continues {kind}.")
    return list(dict.fromkeys(lines))


def _outline(positions: Positions, budget: Budget) -> str:
    return outline_line(positions, replace(budget, limit=min(budget.limit // 8, _MOST_OUTLINE)))
