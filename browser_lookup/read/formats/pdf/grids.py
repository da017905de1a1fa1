"""Where the tables are: inside drawn lines, or wherever text stands in columns."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, pairwise

from browser_lookup.read.formats.pdf.cells import Grid, borders_between, grid_of
from browser_lookup.read.formats.pdf.pieces import MARKER, Line, Piece, Rule, joined, lines_of
from browser_lookup.read.formats.rows import is_figure

_REACH = 3
"""Lines that come this close meet."""
_MOST_RULES = 400
_TALLEST_GROUP_ROW = 16
_CLOSEST_CELLS = 0.48
_LONGEST_CELL = 25
"""In lines. A frame around more is a page's layout."""


def ruled_grids(pieces: list[Piece], level: list[Rule], upright: list[Rule]) -> Iterator[Grid]:
    """Takes each table's pieces out of `pieces`."""
    if max(len(level), len(upright)) > _MOST_RULES:
        return
    for across, down in _meshes(level, upright):
        left, right = min(rule.start for rule in across), max(rule.end for rule in across)
        top, bottom = min(rule.start for rule in down), max(rule.end for rule in down)
        inside = [
            p for p in pieces if top < p.base - p.size / 3 < bottom and left - 1 < p.left < right
        ]
        borders = sorted({rule.at for rule in down if left + _REACH < rule.at < right - _REACH})
        lines = list(map(joined, lines_of(inside))) if borders else []
        if sum(len(line) > 1 or _is_crossed(line[0], borders) for line in lines) < 2:
            continue
        grid = grid_of(lines, sorted(borders + _unruled_borders(lines, borders)), across, down)
        tallest = max(len(cell) for row in grid.rows for cell in row.columns.values())
        if len(grid.rows) > 1 and (tallest <= _LONGEST_CELL or len(across) > 4):
            taken = set(inside)
            pieces[:] = [piece for piece in pieces if piece not in taken]
            yield grid


def _is_crossed(piece: Piece, borders: list[float]) -> bool:
    return any(a[1] <= x <= b[0] for a, b in pairwise(piece.words) for x in borders)


def _meshes(level: list[Rule], upright: list[Rule]) -> Iterator[tuple[list[Rule], list[Rule]]]:
    """The groups of lines that touch, smallest first."""
    groups: list[tuple[set[int], list[Rule]]] = []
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
        for piece in line:
            between[bisect_right(borders, piece.left + 1)].setdefault(number, []).append(piece)
    found = []
    for column in between:
        parted = [line for line in column.values() if len(line) > 1]
        if len(parted) >= max(2, 0.6 * len(column)):
            found += borders_between(parted)
    return found


def with_unruled_grids(lines: list[Line], level: list[Rule]) -> Iterator[Line | Grid]:
    """A frame's lines, with a grid in place of those that make a table."""
    lines = _with_centred_cells(list(map(_with_close_cells, lines)))
    done = at = 0
    while at < len(lines):
        if not _is_row(lines[at]):
            at += 1
            continue
        rows = _rows_from(lines, at)
        above = _rows_above(lines[done:at], rows)
        if grid := _grid([*above, *rows], level):
            yield from lines[done : at - len(above)]
            yield grid
            done = at + len(rows)
        at += len(rows) if grid else max(1, len(rows) // 2)
    yield from lines[done:]


def _with_close_cells(line: Line) -> Line:
    """Parts a piece where a gap is twice a space, unless all its spaces are stretched as wide."""
    parted: Line = []
    for piece in line:
        gaps = [b[0] - a[1] for a, b in pairwise(piece.words)]
        if gaps and max(gaps) > (wide := _CLOSEST_CELLS * piece.size) and not piece.is_monospaced:
            if len(gaps) > 2 or (len(line) == 1 and len(gaps) > 1):
                wide = max(wide, 1.5 * min(gaps))
            rest = []
            for at in range(len(gaps), 0, -1):
                if gaps[at - 1] > wide and piece.words[at - 1][2][-1] not in ".,:;!?":
                    piece, cell = piece.cut(at)
                    rest.append(cell)
            parted += (piece, *reversed(rest))
        else:
            parted.append(piece)
    return parted


def _with_centred_cells(lines: list[Line]) -> list[Line]:
    """A cell of one line beside a cell of two stands half a line lower than the first of them."""
    rows = lines[:1]
    for line in lines[1:]:
        above = rows[-1]
        is_near = line[0].base - min(piece.base for piece in above) < 0.85 * line[0].size
        if is_near and all(
            a.right + 2 < b.left or b.right + 2 < a.left for a in above for b in line
        ):
            rows[-1] = sorted(above + line, key=lambda piece: piece.left)
        else:
            rows.append(line)
    return rows


def _is_row(line: Line) -> bool:
    if len(line) == 2 and MARKER.fullmatch(line[0].text):
        return False
    return len(line) > 1 and (line[-1].is_bold or not _is_justified(line))


def _is_justified(line: Line) -> bool:
    """A narrow column can stretch all of a line's spaces as wide as the gap between cells."""
    gaps = [b.left - a.right for a, b in pairwise(line)]
    if max(gaps) > 4 * line[0].size or 2 * sum(is_figure(piece.text) for piece in line) >= len(
        line
    ):
        return False
    gaps += [b[0] - a[1] for piece in line for a, b in pairwise(piece.words)]
    return len(gaps) > 1 and min(gaps) > 0.75 * max(gaps)


def _rows_from(lines: list[Line], start: int) -> list[Line]:
    model, rows = lines[start], [lines[start]]
    end, count, widest_pitch = 1, 1, 0.0
    for number in range(start + 1, len(lines)):
        line, above = lines[number], rows[-1]
        pitch, size = _pitch(above, line), max(line[0].size, above[0].size)
        fits = not _straddles(line, model)
        is_break = len(above) == 1 or pitch > 1.3 * widest_pitch
        if pitch > 3.6 * size or line[0].size > 1.15 * max(piece.size for piece in model):
            break
        if not fits and not _is_row(line):
            break
        if len(line) == 1 and _is_indented_text(
            line[0], model, above, lines[number + 1 : number + 4]
        ):
            break
        if count > 2 and is_break and len(line) > 1 and (not fits or _straddles(model, line)):
            break
        rows.append(line)
        widest_pitch = max(widest_pitch, pitch)
        if len(line) > 1:
            end, count = len(rows), count + 1
            model = line if len(line) >= len(model) else model
        elif (
            len(rows) == end + 1 and pitch < 1.65 * size and _is_wrapped(line[0], rows[:end], model)
        ):
            end = len(rows)
        elif len(rows) > end + 8:
            break
    return rows[:end]


def _is_indented_text(piece: Piece, model: Line, above: Line, below: list[Line]) -> bool:
    """Such as a definition under its term, which is no cell and no further line of one."""
    if piece.left < model[0].left + 1 or any(p.order < piece.order for p in chain(*below)):
        return False
    for cell, following in pairwise(above):
        if piece.left < following.left - piece.size and piece.order > following.order:
            return not cell.leaves_no_room_for(piece, following.left - piece.size)
    return piece.left < model[-1].left - piece.size and piece.width > 20 * piece.size


def _pitch(above: Line, below: Line) -> float:
    return min(piece.base for piece in below) - max(piece.base for piece in above)


def _is_wrapped(piece: Piece, rows: list[Line], model: Line) -> bool:
    """Whether it is a further line of a cell, rather than the text after the table."""
    drawn_last = max(each.order for line in rows[-3:] for each in line)
    return piece.order < drawn_last or piece.left > model[0].right


def _rows_above(before: list[Line], rows: list[Line]) -> list[Line]:
    """The first lines of the top row's cells, and headings over groups of columns."""
    model = max(rows, key=len)
    drawn_first = min(piece.order for piece in rows[0])
    above: list[Line] = []
    for line in reversed(before[-4:]):
        piece, pitch = line[0], _pitch(line, (above or rows)[0])
        is_cell = (
            piece.left > model[0].right
            and pitch < 2.6 * piece.size
            and len(piece.words) < 8
            and piece.size < 1.15 * model[0].size
        )
        is_cell |= _is_row(line) or piece.order > drawn_first or pitch < piece.size
        if not is_cell or pitch > 3 * piece.size or _straddles(line, model[:2]):
            break
        above.insert(0, line)
    return above


def _straddles(line: Line, model: Line) -> bool:
    gaps = [(a.right, b.left) for a, b in pairwise(model)]
    return any(piece.left < start and piece.right > end for piece in line for start, end in gaps)


def _grid(lines: list[Line], level: list[Rule]) -> Grid | None:
    rows = [line for line in lines if len(line) > 1]
    if len(rows) < 2 or not (borders := borders_between(rows)):
        return None
    aligned = sum(
        not any(
            piece.left < x - piece.size and x + piece.size < piece.right
            for piece in line
            for x in borders
        )
        for line in rows
    )
    is_list = len(borders) == 1 and all(MARKER.fullmatch(line[0].text) for line in rows)
    if is_list or aligned < max(2, 0.6 * len(rows)):
        return None
    grid = grid_of(lines, borders, level, [])
    return grid if sum(len(row.columns) > 1 for row in grid.rows) >= 2 else None
