"""A snapshot's lines as text: one element a line."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from browser_lookup.browser.tabs.records import Line, Place
from browser_lookup.passages.budget import Budget
from browser_lookup.replies.layout import one_line

_LINE_CHARS = 700
_SHORTEST_FOLD = 4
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


def fitting(
    lines: Sequence[Line], room: Budget, *, marked: bool = False, familiar: Set[str] = frozenset()
) -> tuple[str, int]:
    """The text of the first lines that fit, and their number. Always one, so paging goes on.

    `marked` says where the order departs from the page's. Runs of `familiar` links are folded.
    """
    texts: list[str] = []
    count, place = 0, Place.VIEW
    for run in _runs(lines, familiar):
        first, last = run[0], run[-1]
        text = describe(first)
        if len(run) > 1:
            names = f"{one_line(first.name, 25)} … {one_line(last.name, 25)}"
            text = f"({len(run)} links as before, to click by name: {names})"
        if marked and first.place is not place and first.place in _MARKS:
            text = f"{_MARKS[first.place]}\n{text}"
        if texts and not room.fits(text):
            break
        texts.append(text)
        count, place, room = count + len(run), last.place, room.less(text + "\n")
    return "\n".join(texts), count


def _runs(lines: Sequence[Line], familiar: Set[str]) -> Iterator[list[Line]]:
    for is_familiar, group in groupby(lines, lambda line: line.ref in familiar):
        run = list(group)
        if is_familiar and len(run) >= _SHORTEST_FOLD:
            yield run
        else:
            yield from ([line] for line in run)
