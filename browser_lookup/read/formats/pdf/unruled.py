"""Tables that show only by their text standing in columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from browser_lookup.read.formats.pdf.cells import Grid, borders_between, grid_of
from browser_lookup.read.formats.pdf.strands import MARKER, Line, Ruling, Strand, drawn_together
from browser_lookup.read.formats.rows import is_figure

_TALLEST_ROW = 24
"""In lines, which vertically centred cells double."""
# In ems.
_CLOSEST_CELLS = 0.48
_WIDEST_LINE_PITCH = 1.65
_WIDEST_ROW_PITCH = 3.6


@dataclass(frozen=True, slots=True)
class _Band:
    """One line; or several that were drawn cell by cell, and so are one row."""

    lines: list[Line]
    cells: Line
    """With the strands that stand one above another as one."""

    @property
    def size(self) -> float:
        return self.cells[0].size

    def pitch_from(self, above: "_Band") -> float:
        return (self.lines[0][0].base - above.lines[-1][0].base) / max(self.size, above.size)


def with_unruled_grids(lines: list[Line], level: list[Ruling]) -> Iterator[Line | Grid]:
    """A frame's lines, with a grid in place of those that make a table."""
    bands = list(_bands(list(map(_with_close_cells, lines))))
    done = at = 0
    while at < len(bands):
        rows = _rows_from(bands, at) if _is_row(bands[at]) else []
        above = _headings_over(bands[max(done, at - 3) : at], rows) if rows else []
        if grid := _grid([*above, *rows], level):
            yield from (line for band in bands[done : at - len(above)] for line in band.lines)
            yield grid
            done = at + len(rows)
        at += len(rows) if grid else max(1, len(rows) // 2)
    yield from (line for band in bands[done:] for line in band.lines)


def _with_close_cells(line: Line) -> Line:
    """Parts a strand where a gap is twice a space, unless all its spaces are stretched as wide."""
    parted: Line = []
    for strand in line:
        gaps = [b[0] - a[1] for a, b in pairwise(strand.words)]
        rest = []
        if gaps and max(gaps) > (wide := _CLOSEST_CELLS * strand.size) and not strand.is_monospaced:
            if len(gaps) > 2 or (len(line) == 1 and len(gaps) > 1):
                wide = max(wide, 1.5 * min(gaps))
            for at in range(len(gaps), 0, -1):
                if gaps[at - 1] > wide and strand.words[at - 1][2][-1] not in ".,:;!?":
                    strand, cell = strand.cut(at)
                    rest.append(cell)
        parted += (strand, *reversed(rest))
    return parted


def _bands(lines: list[Line]) -> Iterator[_Band]:
    for numbers in drawn_together(lines):
        together = lines[numbers.start : numbers.stop]
        cells: Line = []
        if 1 < len(together) <= _TALLEST_ROW:
            for strand in sorted(chain(*together), key=lambda strand: strand.left):
                if cells and strand.left < cells[-1].right:
                    cells[-1] = replace(cells[-1], right=max(cells[-1].right, strand.right))
                else:
                    cells.append(strand)
        if len(cells) > 1:
            yield _Band(together, cells)
        else:
            yield from (_Band([line], line) for line in together)


def _is_row(band: _Band) -> bool:
    cells = band.cells
    if len(cells) < 2 or (len(cells) == 2 and MARKER.fullmatch(cells[0].text)):
        return False
    return len(band.lines) > 1 or cells[-1].is_bold or not _is_justified(cells)


def _is_justified(line: Line) -> bool:
    """A narrow column can stretch all of a line's spaces as wide as the gap between cells."""
    gaps = [b.left - a.right for a, b in pairwise(line)]
    if max(gaps) > 4 * line[0].size or 2 * sum(is_figure(s.text) for s in line) >= len(line):
        return False
    gaps += [b[0] - a[1] for strand in line for a, b in pairwise(strand.words)]
    return len(gaps) > 1 and min(gaps) > 0.75 * max(gaps)


def _rows_from(bands: list[_Band], start: int) -> list[_Band]:
    """As far as the bands keep to the columns of the fullest one so far, which is the model."""
    rows, model = [bands[start]], bands[start].cells
    end, full_rows, widest_pitch = 1, 1, 0.0
    for number in range(start + 1, len(bands)):
        band, above = bands[number], rows[-1]
        cells, pitch = band.cells, band.pitch_from(above)
        if pitch > _WIDEST_ROW_PITCH or band.size > 1.15 * max(cell.size for cell in model):
            break
        if len(cells) == 1:
            if _straddles(cells, model) or _is_indented_text(cells[0], model, above):
                break
            if len(rows) == end and pitch < _WIDEST_LINE_PITCH and cells[0].left > model[0].right:
                end += 1  # a further line of the last cell
        else:
            # After a gap or a lone line, other columns are another table's.
            is_after_break = len(rows) > end or pitch > 1.3 * widest_pitch
            is_unlike = _straddles(cells, model) or _straddles(model, cells)
            if is_unlike and ((full_rows > 2 and is_after_break) or not _is_row(band)):
                break
            end, full_rows = len(rows) + 1, full_rows + 1
            model = cells if len(cells) >= len(model) else model
        rows.append(band)
        widest_pitch = max(widest_pitch, pitch)
        if len(rows) > end + 8:
            break
    return rows[:end]


def _is_indented_text(strand: Strand, model: Line, above: _Band) -> bool:
    """Such as a definition under its term, which is no cell and no further line of one."""
    if not model[0].left + 1 < strand.left < model[-1].left - strand.size:
        return False
    for cell, following in pairwise(above.cells):
        if strand.left < (edge := following.left - strand.size):
            return not cell.leaves_no_room_for(strand, edge)
    return strand.width > 20 * strand.size and strand.left < model[-2].right


def _headings_over(before: list[_Band], rows: list[_Band]) -> list[_Band]:
    """Those over groups of columns, and rows whose even gaps looked like justified text."""
    model = max((row.cells for row in rows), key=len)
    above: list[_Band] = []
    for band in reversed(before):
        first = band.cells[0]
        is_heading = first.left > model[0].right and len(first.words) < 8 and first.text[-1] != "."
        if (
            not (is_heading or _is_row(band) or len(band.cells) == len(model) > 2)
            or (above or rows)[0].pitch_from(band) > 2.6
            or band.size > 1.15 * model[0].size
            or _straddles(band.cells, model[:2])
        ):
            break
        above.insert(0, band)
    return above


def _straddles(line: Line, model: Line) -> bool:
    gaps = [(a.right, b.left) for a, b in pairwise(model)]
    return any(strand.left < start and strand.right > end for strand in line for start, end in gaps)


def _grid(bands: list[_Band], level: list[Ruling]) -> Grid | None:
    lines = [line for band in bands for line in band.lines]
    rows = [band.cells for band in bands if len(band.cells) > 1]
    if len(lines) < 2 or not rows or not (borders := borders_between(rows)):
        return None
    aligned = sum(
        not any(cell.left + cell.size < x < cell.right - cell.size for cell in row for x in borders)
        for row in rows
    )
    is_list = len(borders) == 1 and all(MARKER.fullmatch(row[0].text) for row in rows)
    if is_list or aligned < max(min(2, len(rows)), 0.6 * len(rows)):
        return None
    grid = grid_of(lines, borders, level, [])
    return grid if sum(len(row.columns) > 1 for row in grid.rows) >= 2 else None
