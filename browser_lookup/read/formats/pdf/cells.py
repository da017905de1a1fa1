"""From the strands of one table to its columns, rows and cells."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from statistics import median

from browser_lookup.read.formats.pdf.strands import Line, Ruling, Strand
from browser_lookup.read.formats.rows import is_figure

_SIGNS = frozenset("$€£¥")


@dataclass(slots=True)
class GridRow:
    """One row: the lines in each column that has any."""

    columns: dict[int, list[Strand]] = field(default_factory=dict)

    @property
    def strands(self) -> list[Strand]:
        return [strand for cell in self.columns.values() for strand in cell]

    @property
    def top(self) -> float:
        return min(cell[0].base for cell in self.columns.values())

    @property
    def bottom(self) -> float:
        return max(cell[-1].base for cell in self.columns.values())

    def take(self, other: "GridRow") -> None:
        for column, cell in other.columns.items():
            self.columns.setdefault(column, []).extend(cell)
            self.columns[column].sort(key=lambda strand: round(strand.base / 3))


@dataclass(slots=True)
class Grid:
    borders: list[float]
    """Between its columns."""
    rows: list[GridRow]
    upright: list[Ruling]
    level: list[Ruling]


def borders_between(lines: list[Line]) -> list[float]:
    """Where few lines have text, though many have on both sides. Spanning cells are the few."""
    steps: defaultdict[float, int] = defaultdict(int)
    for strand in (strand for line in lines for strand in line):
        steps[strand.left] += 1
        steps[strand.right] -= 1
    places = sorted(steps)
    cover = list(accumulate(steps[place] for place in places))[:-1]
    borders: list[float] = []
    peak, valley = 0, None
    for at, depth in enumerate(cover):
        if valley is not None and depth and depth >= 2.9 * cover[valley]:
            borders.append(max(places[valley], places[valley + 1] - 1))
            peak, valley = depth, None
        elif 2.9 * depth <= peak and (valley is None or depth <= cover[valley]):
            valley = at
        peak = max(peak, depth)
    return _without_needless(borders, lines)


def _without_needless(borders: list[float], lines: list[Line]) -> list[float]:
    """A header that is not aligned with its column, or a currency's sign, is no column."""
    filled: list[dict[int, str]] = [{} for _ in range(len(borders) + 1)]
    for number, line in enumerate(lines):
        for strand in line:
            filled[bisect_right(borders, (strand.left + strand.right) / 2)][number] = strand.text
    kept, before = [], filled[0]
    for border, after in zip(borders, filled[1:], strict=True):
        is_apart = not before.keys() & after.keys() and min(len(before), len(after)) <= 1
        if is_apart or set(before.values()) <= _SIGNS:
            before = before | after
        else:
            kept.append(border)
            before = after
    return kept


def grid_of(
    lines: list[Line], borders: list[float], level: list[Ruling], upright: list[Ruling]
) -> Grid:
    ends = Counter(
        round(strand.right) for line in lines for strand in line if is_figure(strand.text)
    )
    flush = {end + slack for end, count in ends.items() if count > 2 for slack in (-1, 0, 1)}
    placed = [each for line in lines for each in _placed(line, borders, upright, flush)]
    rules = _Separators(level)
    drawn = groupby(sorted(placed, key=lambda each: each[1].order), lambda each: each[1].base)
    rows = _apart(
        _rows([each for _, run in drawn for each in sorted(run, key=itemgetter(0))], rules)
    )
    tallest = max(len(cell) for row in rows for cell in row.columns.values())
    if (
        tallest > max(6, len(lines) / 2)
        or len(rows) < min(2, len(lines))
        or any(map(_holds_several_rows, rows))
    ):
        rows = rules.bands(placed)
        if len(rows) < 3 or any(map(_holds_several_rows, rows)):
            rows = _rows(placed, rules)
    rows = _with_continuations(rows, rules, bool(upright))
    for cell in (cell for row in rows for cell in row.columns.values()):
        cell.sort(key=lambda strand: round(strand.base / 3))
    return Grid(borders, rows, upright, level)


def _placed(
    line: Line, borders: list[float], upright: list[Ruling], flush: set[int]
) -> list[tuple[int, Strand]]:
    """Parts cells that stand as close as words do. Columns of figures end at `flush`."""

    def parts_cells(start: float, end: float, border: float, strand: Strand) -> bool:
        if not start - 1.5 <= border <= end + 1.5:
            return (
                start < border < strand.right
                and round(start) in flush
                and round(strand.right) in flush
            )
        return (
            is_ruled(upright, border, strand.base - strand.size / 3)
            or end - start > 0.36 * strand.size
            or (not upright and abs(end - border - 1) < 0.2)  # just where the column starts
        )

    placed = []
    for strand in line:
        for border in borders[
            bisect_right(borders, strand.left + 2) : bisect_left(borders, strand.right - 1)
        ]:
            gaps = enumerate(pairwise(strand.words), 1)
            if at := next((n for n, (a, b) in gaps if parts_cells(a[1], b[0], border, strand)), 0):
                before, strand = strand.cut(at)
                placed.append((_column_of(before, borders), before))
        placed.append((_column_of(strand, borders), strand))
    return placed


def _column_of(strand: Strand, borders: list[float]) -> int:
    """A header may start a little before its column."""
    return bisect_right(borders, strand.left + min(strand.width / 2, 2.5 * strand.size))


def is_ruled(rules: list[Ruling], at: float, along: float) -> bool:
    return any(abs(rule.at - at) < 1 and rule.start <= along <= rule.end for rule in rules)


class _Separators:
    def __init__(self, level: list[Ruling]) -> None:
        self._rules, self._heights = level, [rule.at for rule in level]

    def bands(self, placed: list[tuple[int, Strand]]) -> list[GridRow]:
        rows: defaultdict[int, GridRow] = defaultdict(GridRow)
        for column, strand in placed:
            rows[bisect_left(self._heights, strand.base)].columns.setdefault(column, []).append(
                strand
            )
        return list(rows.values())

    def part(self, above: Strand, below: Strand) -> bool:
        """An underlining, which is no longer than its words, parts nothing."""
        start = bisect_right(self._heights, above.base)
        end = bisect_left(self._heights, below.base - below.size / 2)
        return any(
            rule.start < below.left + 1 < rule.end and rule.end - rule.start > above.width + 1.5
            for rule in self._rules[start:end]
        )


def _rows(placed: list[tuple[int, Strand]], rules: _Separators) -> list[GridRow]:
    """A row ends where the next strand goes back to an earlier column, or on to another row."""
    runs: list[list[tuple[int, Strand]]] = []
    for column, strand in placed:
        if not runs or (column < runs[-1][-1][0] and strand.base > runs[-1][0][1].base + 1):
            runs.append([])
        runs[-1].append((column, strand))
    gaps = [
        min(strand.base for _, strand in below) - max(strand.base for _, strand in above)
        for above, below in pairwise(runs)
    ]
    row_gap = median(gaps) if gaps else 0
    widths = _widths(placed)
    rows: list[GridRow] = []
    for run in runs:
        rows.append(row := GridRow())
        for column, strand in run:
            if column in row.columns:
                above = row.columns[column][-1]
                is_new = strand.base - above.base > strand.size / 2 and (
                    rules.part(above, strand)
                    or not _carries_on(above, strand, widths[column], row_gap)
                )
            else:
                is_new = bool(row.columns) and strand.base > row.bottom + 0.9 * strand.size
            if is_new or (row.columns and strand.base < row.top - strand.size / 2):
                rows.append(row := GridRow())
            row.columns.setdefault(column, []).append(strand)
    return rows


def _apart(rows: list[GridRow]) -> list[GridRow]:
    """Rows that stand at the same height are one."""
    apart: list[GridRow] = []
    for row in sorted(rows, key=lambda row: row.top):
        if apart and row.top < apart[-1].bottom + row.strands[0].size / 2:
            apart[-1].take(row)
        else:
            apart.append(row)
    return apart


def _widths(placed: list[tuple[int, Strand]]) -> dict[int, float]:
    widths: defaultdict[int, float] = defaultdict(float)
    for column, strand in placed:
        widths[column] = max(widths[column], strand.width)
    return widths


def _carries_on(above: Strand, strand: Strand, width: float, row_gap: float) -> bool:
    """Whether it is the next line of the same cell."""
    pitch = strand.base - above.base
    if pitch < row_gap - 0.12 * strand.size:
        return True
    return (
        pitch < 1.65 * strand.size
        and above.is_bold == strand.is_bold
        and not (is_figure(above.text) and is_figure(strand.text))
        and above.leaves_no_room_for(strand, above.left + width)
    )


def _holds_several_rows(row: GridRow) -> bool:
    stacks = [sum(is_figure(s.text) for s in cell) for cell in row.columns.values() if cell[1:]]
    is_all_stacked = (
        len(stacks) == len(row.columns) > 1 and len(set(map(len, row.columns.values()))) == 1
    )
    return sum(stack - 1 for stack in stacks if stack) > 1 or (is_all_stacked and any(stacks))


def _with_continuations(rows: list[GridRow], rules: _Separators, is_boxed: bool) -> list[GridRow]:
    """Joins the rows that are only further lines of the one above."""
    widths = _widths([(n, s) for row in rows for n, cell in row.columns.items() for s in cell])
    steps = list(pairwise(rows))
    parted = [rules.part(max(a.strands, key=lambda s: s.base), b.strands[0]) for a, b in steps]
    is_whole = [0 in b.columns and 3 * len(b.columns) >= 2 * len(widths) for _, b in steps]
    gaps = [b.top - a.bottom for (a, b), whole in zip(steps, is_whole, strict=True) if whole]
    row_gap = median(gaps) if gaps else 0
    ruled_off = sum(rule and whole for rule, whole in zip(parted, is_whole, strict=True))
    rules_decide = ruled_off >= max(2 - is_boxed, 0.6 * sum(is_whole))
    whole_rows = rows[:1]
    for (_, row), is_parted, whole in zip(steps, parted, is_whole, strict=True):
        above = whole_rows[-1]
        shared = [
            (above.columns[n][-1], c[0], n) for n, c in row.columns.items() if n in above.columns
        ]
        size = row.strands[0].size
        if is_parted or any(is_figure(a.text) and is_figure(b.text) for a, b, _ in shared):
            belongs = False
        elif rules_decide or row.top - above.bottom < min(row_gap - 0.12 * size, 1.65 * size):
            belongs = True
        else:
            belongs = (
                not whole
                and len(shared) == len(row.columns)
                and all(_carries_on(a, b, widths[n], 0) for a, b, n in shared)
                and (any(b.text[0].islower() for _, b, _ in shared) or len(shared) == 1)
                and (0 not in row.columns or row.columns[0][0].text[0].islower())
            )
        if belongs:
            above.take(row)
        else:
            whole_rows.append(row)
    return whole_rows
