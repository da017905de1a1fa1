"""A snapshot's lines as text: one element a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from browser_lookup.browser.tabs.reports import SnapshotLine, Whereabouts
from browser_lookup.document.imitation import one_line
from browser_lookup.text.budget import Budget

_LINE_CHARS = 700
_SHORTEST_FOLD = 4
_LONGEST_FOLD = 15
_MANY_ALIKE = 16
_MANY_DOTS = 40
_MARKS = {
    Whereabouts.ABOVE: "(From the top of the page:)",
    Whereabouts.BEHIND: "(Behind the dialog:)",
}


def describe(line: SnapshotLine) -> str:
    if line.ref:
        value = f' = "{line.value}"' if line.value else ""
        is_cut = bool(line.whole) and line.role != "select"
        notes = ", ".join(filter(None, [line.state, "browser_read its ref for all" * is_cut]))
        state = f" ({notes})" if notes else ""
        reference, _, rest = f"{line.label}{value}{state}".partition(" ")
        return f"{reference} {one_line(rest, _LINE_CHARS)}"
    text = one_line(line.name, _LINE_CHARS)
    if text.startswith("["):  # only a real element's line may start as a reference does
        text = "(" + text[1:].replace("]", ")", 1)
    return text if line.role == "text" else f"{'#' * int(line.role[1])} {text}"


def fitting(
    lines: Sequence[SnapshotLine],
    room: Budget,
    *,
    marked: bool = False,
    familiar: Set[str] | None = None,
) -> tuple[str, int]:
    """The text of the first lines that fit, and their number. Always one, so paging goes on.

    `marked` says where the order departs from the page's, and folds long runs of alike controls.
    With `familiar`, runs of those links, and of a footer's, are folded into a line each.
    """
    texts: list[str] = []
    count, where = 0, Whereabouts.VIEW
    for run, text in _runs(lines, familiar, marked):
        first, last = run[0], run[-1]
        if marked and first.where is not where and first.where in _MARKS:
            text = f"{_MARKS[first.where]}\n{text}"
        if texts and not room.fits(text):
            break
        texts.append(text)
        count, where, room = count + len(run), last.where, room.less(text + "\n")
    return "\n".join(texts), count


def _alike(lines: Sequence[SnapshotLine]) -> Iterator[tuple[Sequence[SnapshotLine], str]]:
    def likeness(line: SnapshotLine) -> object:
        if not line.ref or line.value or (line.href and not line.is_dot):
            return id(line)
        state = re.sub(r"\d+", "", line.state)  # without a shape's place
        return line.role, state, line.where, "" if line.is_dot else line.name

    for _, group in groupby(lines, likeness):
        run = list(group)
        if len(run) < (_MANY_DOTS if run[0].is_dot else _MANY_ALIKE):
            yield from (([line], describe(line)) for line in run)
        else:
            between = f"({len(run) - 2} more like it. browser_snapshot with find lists them.)"
            yield run, f"{describe(run[0])}\n{between}\n{describe(run[-1])}"


def _runs(
    lines: Sequence[SnapshotLine], familiar: Set[str] | None, folds: bool
) -> Iterator[tuple[Sequence[SnapshotLine], str]]:
    names = Counter(line.name for line in lines if line.ref)

    def kind(line: SnapshotLine) -> str:
        if familiar is None:
            return ""
        if line.ref in familiar:
            return "familiar"
        can_be_named = line.href and names[line.name] == 1 and not line.state
        return "footer" if line.in_footer and can_be_named else ""

    for found, group in groupby(lines, kind):
        run = list(group)
        if not found or len(run) < _SHORTEST_FOLD:
            yield from _alike(run) if folds else (([line], describe(line)) for line in run)
        elif found == "familiar":
            first, last = one_line(run[0].name, 25), one_line(run[-1].name, 25)
            yield run, f"(Links as before: {first} … {last})"
        else:
            for at in range(0, len(run), _LONGEST_FOLD):
                part = run[at : at + _LONGEST_FOLD]
                yield part, f"(Click by name: {' | '.join(one_line(one.name) for one in part)})"
