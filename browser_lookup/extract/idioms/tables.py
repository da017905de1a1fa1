"""Tells tables of data from those that only lay a page out."""

from itertools import islice

from browser_lookup.extract.code import is_code_block
from browser_lookup.extract.idioms.index import Index
from browser_lookup.extract.tables import cells_of, rows_of
from browser_lookup.extract.visible import BLOCK_TAGS, DATA, Visible, is_blank, word_set

_LAYOUT_TAGS = word_set("h2 article section nav form")
_MAX_PLAIN_CELL_CHARS = 600
_MAX_LINE_CHARS = 300


def restate_tables(index: Index) -> None:
    for table in index.tagged("table"):
        in_code = any(box.tag == "pre" for box in index.ancestors(table))
        if table.tag == "table" and not (in_code or is_code_block(table)):
            restate_table(table)


def restate_table(table: Visible) -> None:
    if _holds_data(table):
        table.attributes = {**table.attributes, DATA: None}
    else:
        for row, _ in rows_of(table):
            _join_cells(row)


def _holds_data(table: Visible) -> bool:
    if table.get("role").lower() in ("presentation", "none"):
        return False
    rows = [cells for row, _ in rows_of(table) if (cells := cells_of(row))]
    if len(rows) < 2 or all(len(cells) < 2 for cells in rows):
        return False
    # A comparison has a title or a button to buy in its cells, and is a table all the same.
    is_headed = sum(cell.tag == "th" for cells in rows[:4] for cell in cells) > 1
    for part in table.find("pre", "table", "h1", *(() if is_headed else _LAYOUT_TAGS)):
        # A row on one line would cost code its line breaks.
        if part.tag != "pre" or "\n" in part.raw_text().strip():
            return False
    filled = (cell for cells in rows for cell in cells if not is_blank(cell))
    if not any(islice(filled, 1, None)):  # such as a warning beside its icon
        return False
    if any(cell.tag == "th" for cell in rows[0]):
        return True
    sample = (cell for cells in islice(rows, 20) for cell in cells)
    return all(len(cell.text()) < _MAX_PLAIN_CELL_CHARS for cell in sample)


def _join_cells(row: Visible) -> None:
    """Short lines side by side, such as a name and its type, belong together in any table."""
    cells = [cell for cell in cells_of(row) if not is_blank(cell)]
    # A running head has the page's title at both ends, and the selector must find that alone.
    if len(cells) > 1 and all(map(_is_one_line, cells)) and cells[0].text() != cells[-1].text():
        for cell in cells[1:]:
            cell.children.insert(0, " | ")
        for box in list(row.find(*BLOCK_TAGS)):
            box.tag = "span"


def _is_one_line(cell: Visible) -> bool:
    boxes = [box.tag for box in islice(cell.find(*BLOCK_TAGS), 2)]
    return boxes in ([], ["p"], ["div"]) and len(cell.text()) < _MAX_LINE_CHARS
