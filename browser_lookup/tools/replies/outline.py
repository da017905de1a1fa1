"""One line that says what is where in the rest of a long page."""

from dataclasses import replace
from typing import NamedTuple

from browser_lookup.document.blocks import Paragraph, Section
from browser_lookup.document.imitation import one_line
from browser_lookup.document.positions import Positions
from browser_lookup.text.budget import Budget

_MOST_CHARS = 600
_MOST_ENTRIES = 40
_DEEPEST_LEVEL = 4


class _Heading(NamedTuple):
    offset: int
    level: int
    text: str


def outline_line(positions: Positions, budget: Budget) -> str:
    """As many levels as fit. When even the top level does not, an even sample of it."""
    room = replace(budget, limit=min(budget.limit // 8, _MOST_CHARS))
    headings = _headings(positions)
    line = ""
    for level in sorted({heading.level for heading in headings}):
        chosen = [heading for heading in headings if heading.level <= level]
        if len(chosen) <= _MOST_ENTRIES and room.fits(fuller := _line(chosen)):
            line = fuller
        elif line.count("; ") >= 2:
            break
        else:
            return _sample(chosen, room) or line
    return line


def _headings(positions: Positions) -> list[_Heading]:
    """A PDF's pages are the lowest level, so they serve where it has few headings."""
    headings, page = [], 1
    for node, text, start in zip(positions.nodes, positions.texts, positions.starts, strict=False):
        if isinstance(node, Section) and node.level <= _DEEPEST_LEVEL and start and text:
            headings.append(_Heading(start, node.level, text))
        if node.page > page:
            page = node.page
            headings.append(_Heading(start, _DEEPEST_LEVEL + 1, f"Page {page}"))
        if isinstance(node, Paragraph) and node.page_at(node.turn) > page:
            page = node.page_at(node.turn)
            headings.append(_Heading(start + node.turn, _DEEPEST_LEVEL + 1, f"Page {page}"))
    return headings


def _sample(headings: list[_Heading], room: Budget) -> str:
    for count in range(min(len(headings), _MOST_ENTRIES), 1, -1):
        chosen = [headings[step * (len(headings) - 1) // (count - 1)] for step in range(count)]
        if room.fits(line := _line(chosen, "Partial outline")):
            return line
    return ""


def _line(headings: list[_Heading], label: str = "Outline") -> str:
    entries = (f"{one_line(heading.text[:200], 40)} ({heading.offset})" for heading in headings)
    return f"{label}, with offsets: {'; '.join(entries)}"
