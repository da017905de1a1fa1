"""Tables that are drawn with level and upright lines."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from browser_lookup.read.formats.pdf.cells import Grid, borders_between, grid_of
from browser_lookup.read.formats.pdf.strands import Line, Ruling, Strand, joined, lines_of

_REACH = 3
"""Lines that come this close meet."""
_MOST_RULES = 400
_TALLEST_GROUP_ROW = 16
_LONGEST_CELL = 25
"""In lines. A frame around more is a page's layout."""


def ruled_grids(
    strands: list[Strand], level: list[Ruling], upright: list[Ruling]
) -> Iterator[Grid]:
    """Takes each table's strands out of `strands`."""
    if max(len(level), len(upright)) > _MOST_RULES:
        return
    for across, down in _meshes(level, upright):
        left, right = min(rule.start for rule in across), max(rule.end for rule in across)
        top, bottom = min(rule.start for rule in down), max(rule.end for rule in down)
        inside = [
            s for s in strands if top < s.base - s.size / 3 < bottom and left - 1 < s.left < right
        ]
        borders = sorted({rule.at for rule in down if left + _REACH < rule.at < right - _REACH})
        lines = list(map(joined, lines_of(inside))) if borders else []
        if sum(len(line) > 1 or _is_crossed(line[0], borders) for line in lines) < 2:
            continue
        grid = grid_of(lines, sorted(borders + _unruled_borders(lines, borders)), across, down)
        tallest = max(len(cell) for row in grid.rows for cell in row.columns.values())
        if len(grid.rows) > 1 and (tallest <= _LONGEST_CELL or len(across) > 4):
            taken = set(inside)
            strands[:] = [strand for strand in strands if strand not in taken]
            yield grid


def _is_crossed(strand: Strand, borders: list[float]) -> bool:
    return any(a[1] <= x <= b[0] for a, b in pairwise(strand.words) for x in borders)


def _meshes(
    level: list[Ruling], upright: list[Ruling]
) -> Iterator[tuple[list[Ruling], list[Ruling]]]:
    """The groups of lines that touch, smallest first."""
    groups: list[tuple[set[int], list[Ruling]]] = []
    for down in upright:
        met = {
            number
            for number, across in enumerate(level)
            if down.start - _REACH <= across.at <= down.end + _REACH
            and across.start - _REACH <= down.at <= across.end + _REACH
        }
        rules = [down]
        for group in [group for group in groups if group[0] & met]:
            groups.remove(group)
            met |= group[0]
            rules += group[1]
        if met:
            groups.append((met, rules))
    # A row that spans the whole table may break all of its upright lines.
    groups.sort(key=lambda group: level[min(group[0])].at)
    for above, below in pairwise(groups):
        last, first = level[max(above[0])], level[min(below[0])]
        is_aligned = {rule.at for rule in below[1]} <= {rule.at for rule in above[1]}
        if (
            is_aligned
            and 0 < first.at - last.at < _TALLEST_GROUP_ROW
            and abs(first.end - last.end) < 1
        ):
            below[0].update(above[0])
            below[1].extend(above[1])
            above[1].clear()
    groups = [group for group in groups if group[1]]
    for met, rules in sorted(groups, key=lambda group: max(r.end - r.start for r in group[1])):
        yield [level[number] for number in sorted(met)], rules


def _unruled_borders(lines: list[Line], borders: list[float]) -> list[float]:
    """Some tables draw a line only between groups of columns."""
    between: list[dict[int, Line]] = [{} for _ in range(len(borders) + 1)]
    for number, line in enumerate(lines):
        for strand in line:
            between[bisect_right(borders, strand.left + 1)].setdefault(number, []).append(strand)
    found = []
    for column in between:
        parted = [line for line in column.values() if len(line) > 1]
        if len(parted) >= max(2, 0.6 * len(column)):
            found += borders_between(parted)
    return found
