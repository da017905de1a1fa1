"""Read a data table as rows that each stand alone."""

from dataclasses import dataclass, field
from itertools import takewhile

from browser_lookup.document.blocks import Row, Table
from browser_lookup.document.inline import Style, Text
from browser_lookup.extract.lines import LineReader
from browser_lookup.extract.visible import Visible

_MAX_SPAN = 50
_MAX_REPEATED_CHARS = 80
_MAX_HEADER_ROWS = 4


def rows_of(table: Visible) -> list[tuple[Visible, bool]]:
    """Each row, and whether it is in <thead>."""
    return [
        (row, part.tag == "thead")
        for part in table.elements()
        for row in part.elements()
        if row.tag == "tr"
    ]


def cells_of(row: Visible) -> list[Visible]:
    return [cell for cell in row.elements() if cell.tag in ("td", "th")]


@dataclass(slots=True)
class _Line:
    """A row's text by column, in two forms: a header repeats a cell over the columns it spans."""

    cells: dict[int, Text] = field(default_factory=dict)
    spanned: dict[int, Text] = field(default_factory=dict)
    anchors: tuple[str, ...] = ()
    is_heading: bool = False
    is_one_cell: bool = False


def read_table(table: Visible, reader: LineReader, anchors: tuple[str, ...]) -> Table | None:
    caption = next((reader.line_of(c) for c in table.elements() if c.tag == "caption"), Text())
    anchors += reader.take_anchors()
    lines = [line for line in _grid(table, reader) if any(line.cells.values())]
    columns = sorted({column for line in lines for column, text in line.cells.items() if text})
    places = {column: place for place, column in enumerate(columns)}
    if not caption and len(lines) > 2 and lines[0].is_one_cell and lines[1].is_heading:
        title = lines.pop(0)
        caption, anchors = next(filter(None, title.cells.values())), anchors + title.anchors
    heads = list(takewhile(lambda line: line.is_heading and not line.is_one_cell, lines[:-1]))
    del heads[1 if len(heads) > _MAX_HEADER_ROWS else len(heads) :]

    def row(line: _Line, cells: dict[int, Text]) -> Row:
        # Rows end at their last text, so one wide row cannot inflate all the others.
        width = 1 + max(places.get(column, 0) for column, text in cells.items() if text)
        texts = tuple(cells.get(column) or Text() for column in columns[:width])
        is_group = line.is_one_cell and line is not lines[-1] and len(texts[0].plain) < 150
        return Row(texts, is_group, anchors=line.anchors)

    header = tuple(row(line, line.spanned | line.cells) for line in heads)
    rows = tuple(row(line, line.cells) for line in lines[len(heads) :])
    return Table(rows, header, caption, anchors=anchors) if rows else None


def _grid(table: Visible, reader: LineReader) -> list[_Line]:
    """A cell that spans rows is repeated in each."""
    rows = rows_of(table)
    grid = [_Line() for _ in rows]
    spare = 10_000 + 20 * len(rows)  # cells that spans may add
    for number, (row, in_head) in enumerate(rows):
        line, cells, column = grid[number], cells_of(row), 0
        reader.note_anchor(row)
        line.is_heading = True
        for cell in cells:
            while column in line.cells or column in line.spanned:
                column += 1
            text = reader.line_of(cell)
            height, width = _span(cell, "rowspan", len(rows)), _span(cell, "colspan", _MAX_SPAN)
            if height * width > 1 and spare > 0:
                repeated = text if len(text.plain) <= _MAX_REPEATED_CHARS else Text("(as above)")
                for below in grid[number : number + height]:
                    below.cells[column] = repeated
                    below.spanned.update(dict.fromkeys(range(column + 1, column + width), repeated))
                    spare -= width
            line.cells[column] = text
            line.is_heading &= (
                in_head or cell.tag == "th" or (number == 0 and _is_bold(text)) or not text
            )
        line.is_one_cell = (
            len(line.cells) == 1
            and len(cells) == 1
            and 0 in line.cells
            and (bool(line.spanned) or line.is_heading)
        )
        line.anchors = reader.take_anchors()
    return grid


def _is_bold(text: Text) -> bool:
    whole = (0, len(text.plain), Style.STRONG)
    return any((mark.start, mark.end, mark.style) == whole for mark in text.marks)


def _span(cell: Visible, name: str, most: int) -> int:
    return min(cell.number(name, 1) or 1, most)
