"""Tell data tables from layout tables, and write the former one row a line."""

from collections.abc import Callable
from itertools import islice

from browser_lookup.extract.tree import Element, raw_text, text_of

_MAX_SPAN = 50
_MAX_REPEATED_CHARS = 80
_MAX_PLAIN_CELL_CHARS = 600
_LAYOUT_TAGS = ("table", "h1", "h2", "article", "section", "nav", "form")


def is_data_table(table: Element) -> bool:
    if table.get("role", "").lower() in ("presentation", "none"):
        return False
    if next(table.iterdescendants(*_LAYOUT_TAGS), None) is not None:
        return False
    if any("\n" in raw_text(code).strip() for code in table.iter("pre")):
        return False  # a row on one line would cost the code its line breaks
    rows = [cells for row in table.iter("tr") if (cells := _cells_of(row))]
    if len(rows) < 2 or all(len(cells) < 2 for cells in rows) or _has_stray_text(table, rows):
        return False
    if any(cell.tag == "th" for cell in rows[0]):
        return True
    sample = (cell for cells in islice(rows, 20) for cell in cells)
    return all(len(text_of(cell)) < _MAX_PLAIN_CELL_CHARS for cell in sample)


def _cells_of(row: Element) -> list[Element]:
    return list(row.iterchildren("td", "th"))


def _has_stray_text(table: Element, rows: list[list[Element]]) -> bool:
    """Broken markup leaves text outside the cells, or cells in cells. A grid would garble it."""
    parts = [*table.iterchildren("caption"), *(cell for cells in rows for cell in cells)]
    inside = "".join(raw_text(part) if len(part) else part.text or "" for part in parts)
    return len("".join(inside.split())) != len("".join(raw_text(table).split()))


def write_table(table: Element, write_cell: Callable[[Element], str]) -> str:
    grid = [row for row in _grid(table, write_cell) if any(row.values())]
    columns = sorted({column for row in grid for column, text in row.items() if text})
    if not columns:
        return ""
    places = {column: place for place, column in enumerate(columns)}
    lines: list[str] = []
    for row in grid:
        # Only the heading row must be full, so one wide row cannot inflate all the others.
        width = 1 + max(places.get(column, 0) for column in row) if lines else len(columns)
        cells = (row.get(column, "") for column in columns[:width])
        lines.append("|" + "".join(f" {text} |" if text else " |" for text in cells))
    lines.insert(1, "|" + " --- |" * len(columns))
    return "\n".join(lines)


def _grid(table: Element, write_cell: Callable[[Element], str]) -> list[dict[int, str]]:
    """Each row's text by column. A cell that spans rows is repeated, so each line stands alone."""
    rows = list(table.iter("tr"))
    grid: list[dict[int, str]] = [{} for _ in rows]
    spare = 10_000 + 20 * len(rows)  # cells that spans may add
    for number, row in enumerate(rows):
        column = 0
        for cell in _cells_of(row):
            while column in grid[number]:
                column += 1
            text = write_cell(cell).replace("|", r"\|")
            height, width = _span(cell, "rowspan"), min(_span(cell, "colspan"), _MAX_SPAN)
            spanned = grid[number : number + height] if spare > 0 else [grid[number]]
            width = width if spare > 0 else 1
            spare -= len(spanned) * width - 1
            repeated = text if len(text) <= _MAX_REPEATED_CHARS else "(as above)"
            for cells in spanned:
                cells.update(dict.fromkeys(range(column, column + width), ""))
                cells[column] = repeated
            grid[number][column] = text
            column += width
    return grid


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "").strip()
    return max(1, int(value)) if value.isdecimal() and len(value) < 5 else 1
