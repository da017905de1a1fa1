"""Rows of a sheet or a CSV file as tables, each with its title and its header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from browser_lookup.document.blocks import Block, Entry, Row, Table, Verbatim, paragraph
from browser_lookup.document.inline import Text

_FIGURE = re.compile(r"\W{0,3}\d[\d\W]*+(?:[eE][-+]?\d+|[^\W\d]{1,3}\W?)?")
_NO_VALUE = re.compile(r"[-+#]?(?:n/?a|nan|null|none|inf)", re.IGNORECASE)
_PERIOD = re.compile(r"(?:19|20)\d\d(?:\W\d{1,4}){0,2}\W?")
_MOST_TITLE_ROWS = 12
_MOST_HEADER_ROWS = 4
_MOST_CELL_OBJECTS = 100_000
"""A cell as an object takes ten times the memory of its text, so longer tables are lines."""
_ROWS_A_BLOCK = 2_000

Cells = Sequence[str]


def is_figure(text: str) -> bool:
    """A number, a date or a time, with any sign or short unit."""
    return bool(_FIGURE.fullmatch(text))


def is_header(cells: Cells) -> bool:
    """It has no figures, unless they are several years or dates."""
    figures = [cell for cell in cells if is_figure(cell)]
    return not figures or (len(figures) > 1 and all(map(_PERIOD.fullmatch, figures)))


def tabulate(rows: Iterable[Cells]) -> Iterator[Block]:
    rows = iter(rows)
    first: list[Cells] = []
    cells = 0
    for row in rows:
        first.append([" ".join(cell.split()) for cell in row])
        if (cells := cells + (len(row) or 1)) > _MOST_CELL_OBJECTS:
            yield _as_lines(first, rows)
            return
    for region in _regions(first):
        used = sorted({n for row in region for n, cell in enumerate(row) if cell})
        region = [[row[n] for n in used if n < len(row)] for row in region]
        if len(used) == 1:
            yield paragraph("\n".join(row[0] for row in region))
        else:
            title, header, body = _parts(region)
            yield Table(tuple(map(_row, body)), tuple(map(_row, header)), Text(title))


def _filled(row: Cells) -> int:
    return len(row) - row.count("")


def _regions(rows: list[Cells]) -> Iterator[list[Cells]]:
    """After an empty row, words above figures start another table."""
    region: list[Cells] = []
    for number, row in enumerate(rows):
        if any(row):
            region.append(row)
        elif len(region) > 1 and not is_header(region[-1]):
            wide = [each for each in rows[number : number + 6] if _filled(each) > 1]
            if len(wide) > 1 and is_header(wide[0]) and not is_header(wide[1]):
                yield region
                region = []
    if region:
        yield region


def _parts(rows: list[Cells]) -> tuple[str, list[Cells], list[Cells]]:
    """The title, the header and the body."""
    width = max(map(_filled, rows[:100]))
    wide = next((n for n, row in enumerate(rows[:100]) if _filled(row) > 2), None)
    if wide and _filled(rows[wide - 1]) == 2:
        following = rows[min(wide + 1, len(rows) - 1)]
        if wide > _MOST_TITLE_ROWS or not _heads(rows[wide], following):
            width = 2  # only a remark beside a row made it wider
    start = 0
    while start < min(_MOST_TITLE_ROWS, len(rows) - 1) and _is_title(
        rows[start], rows[start + 1], width
    ):
        start += 1
    title = "\n".join(" ".join(filter(None, row)) for row in rows[:start])
    end = start + (len(rows) > start + 1 and _heads(rows[start], rows[start + 1]))
    # Under remarks or the names of groups, the last row of words names each column.
    wordy = list(takewhile(is_header, rows[start : start + _MOST_HEADER_ROWS + 1]))
    if (
        start < end < start + len(wordy) < min(len(rows), start + _MOST_HEADER_ROWS + 1)
        and not any(len(set(filter(None, row))) == len(row) for row in wordy[:-1])
        and _filled(wordy[-1]) > 1
    ):
        end = start + len(wordy)
    return title, rows[start:end], rows[end:]


def _is_title(row: Cells, following: Cells, width: int) -> bool:
    """Or a line such as "Exported, 3 May" above the header."""
    if _filled(row) == 1:
        return width > 2 or bool(row[0]) or is_header(following)
    return (
        _filled(row) == 2
        and width > 2
        and not any(row[2:])
        and (width > 3 or _filled(following) != width or is_header(following))
    )


def _heads(row: Cells, following: Cells) -> bool:
    """Figures can name columns too, when the first column has a name and the rest have none."""
    if is_header(row):
        return True
    return any(
        not (is_figure(above) or _NO_VALUE.fullmatch(above)) and is_figure(below)
        for above, below in zip(row, following, strict=False)
        if below
    ) or all(
        _PERIOD.fullmatch(a) and not _PERIOD.fullmatch(b)
        for a, b in zip(row, following, strict=False)
        if is_figure(a)
    )


def _row(cells: Cells) -> Row:
    return Row(tuple(map(Text, cells)))


def _as_lines(first: list[Cells], rest: Iterator[Cells]) -> Entry:
    title, header, body = _parts([row for row in first if any(row)] or [[""]])
    lines = (_line(row) for row in chain(body, rest) if any(row))
    blocks = []
    while batch := list(islice(lines, _ROWS_A_BLOCK)):
        blocks.append(Verbatim("\n".join(batch)))
    terms = map(Text, filter(None, (title, *map(_line, header))))
    return Entry(tuple(terms), tuple(blocks))


def _line(cells: Cells) -> str:
    return " ".join(" | ".join([cell.replace("|", r"\|") for cell in cells]).split())
