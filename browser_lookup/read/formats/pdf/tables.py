"""From grids to the document's tables: headers, spanning cells, and tables that run over pages."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from browser_lookup.document.blocks import Row, Table
from browser_lookup.document.inline import Text
from browser_lookup.read.formats.pdf.cells import Grid, GridRow, is_ruled
from browser_lookup.read.formats.pdf.spelling import Speller
from browser_lookup.read.formats.rows import is_figure, is_header

_MOST_HEADER_ROWS = 3


def table_of(grid: Grid, page: int, speller: Speller) -> Table:
    rows, caption = list(grid.rows), ""
    while (
        len(rows) > 2
        and len(rows[0].columns) == 1
        and len(_span(grid, rows[0])) > len(grid.borders)
    ):
        caption = f"{caption} {speller.join(rows.pop(0).strands)}".strip()
    texts = [{n: speller.join(cell) for n, cell in row.columns.items()} for row in rows]
    heads = _header_size(grid, rows, texts)
    for row, cells in zip(rows[:heads], texts, strict=False):
        for column in row.columns:
            for spanned in _span(grid, row, column):
                cells.setdefault(spanned, cells[column])
    _repeat_down(grid, rows[heads:], texts[heads:])
    # A ruled column stays though it is empty, since it may not be on the table's next page.
    ruled = (
        n for n, (a, b) in enumerate(pairwise((-math.inf, *grid.borders, math.inf))) if b - a > 10
    )
    used = sorted(
        {n for row in rows for n in row.columns}.union(
            ruled if grid.upright or len(rows) == 1 else ()
        )
    )
    made = [
        Row(
            tuple(Text(cells.get(column, "")) for column in used),
            is_group=number >= heads and len(used) > 2 and _names_group(grid, rows[number]),
            page=page,
        )
        for number, cells in enumerate(texts)
    ]
    return Table(tuple(made[heads:]), tuple(made[:heads]), Text(caption), page=page)


def _names_group(grid: Grid, row: GridRow) -> bool:
    return len(row.columns) == 1 and _span(grid, row)[0] == 0 and not is_figure(row.strands[0].text)


def _span(grid: Grid, row: GridRow, column: int | None = None) -> range:
    """The columns that a cell covers: those between its upright lines, or else over its rule."""
    strand = max(row.strands if column is None else row.columns[column], key=lambda s: s.width)
    borders, size = grid.borders, strand.size

    def between(left: float, right: float) -> range:
        first = bisect_right(borders, left)
        return range(first, max(first, bisect_left(borders, right)) + 1)

    own = between(strand.left + min(2.5 * size, strand.width / 2), strand.right - size)
    if grid.upright:
        drawn = [x for x in borders if is_ruled(grid.upright, x, strand.base - size / 3)]
        left = max((x for x in drawn if x < strand.left + 1), default=-math.inf)
        wider = between(left, min((x for x in drawn if x > strand.right - 1), default=math.inf))
    else:
        under = (
            between(rule.start + size, rule.end - size)
            for rule in grid.level
            if 0 < rule.at - strand.base < size and rule.start < strand.left + 1 < rule.end
        )
        wider = next((each for each in under if len(each) <= len(borders)), own)
    return wider if sum(other in wider for other in row.columns) == 1 else own


def _repeat_down(grid: Grid, rows: list[GridRow], texts: list[dict[int, str]]) -> None:
    """A lone cell between two rules spans their rows, if it is centred or others are ruled off."""
    for column, x in enumerate((grid.borders[0] - 5, *(border + 5 for border in grid.borders))):
        heights = [rule.at for rule in grid.level if rule.start < x < rule.end]
        bands = groupby(range(len(rows)), lambda n: bisect_left(heights, rows[n].bottom))  # noqa: B023
        for band in (list(numbers) for _, numbers in bands):
            filled = [n for n in band if column in rows[n].columns]
            if len(band) < 2 or len(filled) != 1:
                continue
            cell, top, bottom = (
                rows[filled[0]].columns[column],
                rows[band[0]].top,
                rows[band[-1]].bottom,
            )
            is_centred = abs(cell[0].base + cell[-1].base - top - bottom) < cell[0].size / 2
            is_ruled_off = grid.upright and any(top < rule.at < bottom for rule in grid.level)
            if is_ruled_off or (is_centred and column < 2):
                for number in band:
                    texts[number][column] = texts[filled[0]][column]


def _header_size(grid: Grid, rows: list[GridRow], texts: list[dict[int, str]]) -> int:
    """Bold rows; or words above figures; or what a rule or the table's width sets apart."""
    most = min(_MOST_HEADER_ROWS, len(rows) - 1)

    def leading(flags: Iterable[bool]) -> int:
        count = sum(takewhile(bool, flags))
        return count - (count > 1 and _names_group(grid, rows[count - 1]))

    bold = leading(all(strand.is_bold for strand in row.strands) for row in rows[: most + 1])
    wordy = leading(is_header(list(cells.values())) for cells in texts[: most + 1])
    if 0 < bold <= most or not most:
        names_groups = bold < wordy <= most and len(texts[bold - 1]) < len(texts[bold])
        return min(bold + names_groups, most)
    if not wordy:
        return int(0 not in texts[0] and 0 in texts[1])  # the corner is empty
    if wordy <= most:  # a row with fewer cells than the body names groups of columns
        return 1 + leading(len(cells) < len(texts[wordy]) for cells in texts[: wordy - 1])
    inner = [rule.at for rule in grid.level if rows[0].bottom < rule.at < rows[-1].top]
    return int(len(grid.borders) > 1 or (len(inner) == 1 and inner[0] < rows[1].top))


def continued(above: Table, below: Table, *, starts_bold: bool) -> Table | None:
    """The two as one, if the second is the rest of the first, in the next column or page."""
    rows = (*below.header, *below.rows)
    if len(rows[0].cells) != len(above.rows[-1].cells) or below.caption not in (
        Text(),
        above.caption,
    ):
        return None
    if not above.header and rows[0].cells == above.rows[0].cells and len(above.rows) > 1:
        above = replace(above, header=above.rows[:1], rows=above.rows[1:])
    if above.header and [r.cells for r in rows[: len(above.header)]] == [
        r.cells for r in above.header
    ]:
        rows = rows[len(above.header) :]
    elif below.header and (
        starts_bold or (_has_figures(above.rows[-1]) and not _has_figures(below.header[-1]))
    ):
        return None  # it has a header of its own
    return replace(above, rows=(*above.rows, *rows))


def _has_figures(row: Row) -> bool:
    return any(is_figure(cell.plain) for cell in row.cells)
