"""A page that was read: one part of it, or the passages about a query."""

from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from browser_lookup.document.content import Metadata
from browser_lookup.errors import BadInput
from browser_lookup.read import paging
from browser_lookup.read.document import Document, Picture
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.layout import (
    Image,
    Reply,
    blocked_hosts_line,
    compose,
    defang,
    one_line,
    room_for_content,
    stamp,
)
from browser_lookup.tools.replies.outline import outline_line

_MOST_OUTLINE = 600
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


def document_reply(
    document: Document,
    *,
    query: str | None,
    offset: int | None,
    budget: Budget,
    zone: tzinfo,
    repeat: str = "",
) -> Reply:
    """`repeat` names the arguments that the call for the next part must give again."""
    if query and query.strip():
        if reply := _excerpt_reply(document, query, budget, zone):
            return reply
        miss = "Nothing on the page matches the query, so this is the page itself."
        document = replace(document, notes=(miss, *document.notes))
    return _part_reply(document, max(0, offset or 0), budget, zone, repeat)


def picture_reply(picture: Picture, *, budget: Budget, zone: tzinfo) -> Reply:
    header = [
        "Image, {}×{} pixels".format(*picture.size),
        f"{one_line(picture.url, budget.limit // 3)} (retrieved {stamp(picture.retrieved, zone)})",
    ]
    text = "The image is attached. If you cannot see it, say so; do not guess what it shows."
    return Reply(compose(header, text, "", budget), (Image(picture.data, picture.media_type),))


def _excerpt_reply(document: Document, query: str, budget: Budget, zone: tzinfo) -> Reply | None:
    from browser_lookup.passages.excerpt import excerpt

    content = document.content
    last_line = _EXCERPTED if budget.limit >= 500 else "Excerpts only"
    header = _header(document, _about(content.metadata), budget.less(last_line), zone)
    room = room_for_content(header, last_line, budget)
    text = excerpt(
        content.markdown, query, room, title=content.metadata.title, remainder=content.remainder
    )
    return _reply(document, header, defang(text), last_line, budget) if text else None


def _part_reply(document: Document, start: int, budget: Budget, zone: tzinfo, repeat: str) -> Reply:
    markdown = document.content.markdown
    length = len(markdown)
    if start and start >= length:
        raise BadInput(
            f"offset={start} is past the end of the page, which has {length} characters. "
            "Leave out offset to read from the start."
        )

    def continuation(end: int) -> str:
        return f"Part ends at {end} of {length}. Continue with offset={end}{repeat}"

    in_code = bool(start) and paging.is_inside_code(markdown, start)
    extras = _position(markdown, start, in_code) if start else _about(document.content.metadata)
    header = _header(document, extras, budget.less(continuation(length)), zone)
    last_line, end = "End of the page" if start else "", length
    if not room_for_content(header, last_line, budget).fits(markdown[start : start + budget.limit]):
        if not start:
            header.append(_outline(markdown, budget))
        end = paging.part_end(
            markdown, start, room_for_content(header, continuation(length), budget)
        )
        last_line = continuation(end) if end < length else last_line
    fence = "```\n" * in_code  # tells `defang` that it starts in code
    text = defang(fence + markdown[start:end]).removeprefix(fence).strip("\n")
    text = text or "(The page shows no text.)" * (not markdown)
    return _reply(document, header, text, last_line, budget, end if end < length else None)


def _reply(
    document: Document,
    header: list[str],
    text: str,
    last_line: str,
    budget: Budget,
    next_offset: int | None = None,
) -> Reply:
    reading = Reading(
        document.url,
        document.content.metadata,
        document.retrieved,
        document.notes,
        document.blocked_hosts,
        text,
        len(document.content.markdown),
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


def _position(markdown: str, start: int, in_code: bool) -> list[str]:
    """What a part that starts in the middle of something needs to be understood."""
    above = [
        heading for heading in paging.headings(markdown[: start + 200]) if heading.offset <= start
    ]
    section = above[-1].text if above and above[-1].offset not in (0, start) else ""
    columns = "" if in_code else paging.table_columns(markdown, start)
    return [
        one_line(f"Continues the section: {section[:200]}", 100) if section else "",
        one_line(f"Continues a table: {columns[:1000]}", 300) if columns else "",
        "Starts inside a code block." if in_code else "",
    ]


def _outline(markdown: str, budget: Budget) -> str:
    room = replace(budget, limit=min(budget.limit // 8, _MOST_OUTLINE))
    return outline_line([heading for heading in paging.headings(markdown) if heading.offset], room)
