"""One line that says what is where in the rest of a long page."""

from browser_lookup.read.paging import Heading
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.layout import one_line

_MOST_ENTRIES = 40


def outline_line(headings: list[Heading], room: Budget) -> str:
    """As many levels as fit. When even the top level does not, an even sample of it."""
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


def _sample(headings: list[Heading], room: Budget) -> str:
    for count in range(min(len(headings), _MOST_ENTRIES), 1, -1):
        chosen = [headings[step * (len(headings) - 1) // (count - 1)] for step in range(count)]
        if room.fits(line := _line(chosen, "Partial outline")):
            return line
    return ""


def _line(headings: list[Heading], label: str = "Outline") -> str:
    entries = (f"{one_line(heading.text[:200], 40)} ({heading.offset})" for heading in headings)
    return f"{label}, with offsets: {'; '.join(entries)}"
