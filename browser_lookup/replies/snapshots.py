"""A snapshot's lines as text: one element a line."""

from collections.abc import Sequence

from browser_lookup.browser.tabs.records import Line, Place
from browser_lookup.passages.budget import Budget
from browser_lookup.replies.layout import one_line

_LINE_CHARS = 700
_MARKS = {
    Place.ABOVE: "(From the top of the page:)",
    Place.BEHIND: "(Behind the dialog:)",
}


def describe(line: Line) -> str:
    if line.ref:
        value = f' = "{line.value}"' if line.value else ""
        state = f" ({line.state})" if line.state else ""
        reference, _, rest = f"{line.label}{value}{state}".partition(" ")
        return f"{reference} {one_line(rest, _LINE_CHARS)}"
    text = one_line(line.name, _LINE_CHARS)
    if text.startswith("["):  # only a real element's line may start as a reference does
        text = "(" + text[1:].replace("]", ")", 1)
    return text if line.role == "text" else f"{'#' * int(line.role[1])} {text}"


def fitting(lines: Sequence[Line], room: Budget, *, marked: bool = False) -> tuple[str, int]:
    """The text of the first lines that fit, and their number. Always one, so paging goes on.

    `marked` says where the order departs from the page's.
    """
    texts: list[str] = []
    place = Place.VIEW
    for line in lines:
        text = describe(line)
        if marked and line.place is not place and line.place in _MARKS:
            text = f"{_MARKS[line.place]}\n{text}"
        if texts and not room.fits(text):
            break
        texts.append(text)
        room, place = room.less(text + "\n"), line.place
    return "\n".join(texts), len(texts)
