"""Where the parts of a long text end, and what is where in it. Offsets count characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from browser_lookup.text.budget import Budget

_FENCE = re.compile(r"^[ \t]*+(`{3,}+(?=[^`\n]*+$)|~{3,}+)(.*)$", re.MULTILINE)
_HEADING = re.compile(r"^(#{1,4}) +(\S.*)$", re.MULTILINE)
_LINK_TARGET = re.compile(r"\[([^\[\]]*+)\]\([^()\s]*+\)")
_LINE_BREAKS = re.compile(r"\n*")
_INSIDE_A_BLOCK = (("\n",), (". ", "? ", "! ", "。", "？", "！"), (" ", "、", "，"))
"""Where to cut a block that is too long for one part, best first."""


@dataclass(frozen=True, slots=True)
class Heading:
    offset: int
    level: int
    text: str


def split_at_code(markdown: str) -> Iterator[tuple[str, bool]]:
    """Pieces that add up to the text, each with whether it is a fenced code block."""
    position = 0
    for start, end in _code_spans(markdown):
        yield markdown[position:start], False
        yield markdown[start:end], True
        position = end
    yield markdown[position:], False


def headings(markdown: str) -> list[Heading]:
    found, position = [], 0
    for piece, is_code in split_at_code(markdown):
        if not is_code:
            found += [
                Heading(position + match.start(), len(match[1]), _LINK_TARGET.sub(r"\1", match[2]))
                for match in _HEADING.finditer(piece)
            ]
        position += len(piece)
    return found


def part_end(markdown: str, start: int, room: Budget) -> int:
    """The offset of the next part: after the last whole block that fits.

    A block is cut only when keeping it whole would leave most of the part empty.
    """
    limit = start + max(1, len(room.cut(markdown[start : start + room.limit])))
    if limit >= len(markdown):
        return len(markdown)
    floor = start + (limit - start) // 3
    end = _block_boundary(markdown, floor, limit) or _inner_boundary(markdown, floor, limit)
    breaks = _LINE_BREAKS.match(markdown, end)
    return breaks.end() if breaks else end


def is_inside_code(markdown: str, offset: int) -> bool:
    return any(start < offset < end for start, end in _code_spans(markdown))


def table_columns(markdown: str, offset: int) -> str:
    """The header row of the table that `offset` falls inside of, if any."""
    if not offset or not markdown.startswith("\n|", offset - 1):
        return ""
    before = markdown.rfind("\n\n", 0, offset)
    top = before + 2 if before >= 0 else 0
    return markdown[top : markdown.find("\n", top)] if top < offset and markdown[top] == "|" else ""


def _code_spans(markdown: str) -> Iterator[tuple[int, int]]:
    if "```" not in markdown and "~~~" not in markdown:
        return
    opening: re.Match[str] | None = None
    for fence in _FENCE.finditer(markdown):
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            yield opening.start(), fence.end()
            opening = None
    if opening:
        yield opening.start(), len(markdown)


def _block_boundary(markdown: str, floor: int, limit: int) -> int | None:
    code = [span for span in _code_spans(markdown[: limit + 2]) if span[1] > floor]
    end = limit + 2
    while (end := markdown.rfind("\n\n", floor + 1, end)) >= 0:
        while code and code[-1][0] > end:
            code.pop()
        in_code = code and end < code[-1][1]
        after_heading = _HEADING.match(markdown, markdown.rfind("\n", 0, end) + 1)
        if not in_code and not after_heading:
            return end
    return None


def _inner_boundary(markdown: str, floor: int, limit: int) -> int:
    for marks in _INSIDE_A_BLOCK:
        found, mark = max((markdown.rfind(mark, floor, limit), mark) for mark in marks)
        if found >= 0:
            return found + len(mark)
    return limit
