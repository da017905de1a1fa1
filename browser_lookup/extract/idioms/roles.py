"""Tables and headings that are made of <div>s, and known by their ARIA roles."""

from browser_lookup.extract.idioms.index import Index
from browser_lookup.extract.idioms.tables import restate_table
from browser_lookup.extract.visible import HEADINGS, Visible

_CELLS = {"cell": "td", "gridcell": "td", "columnheader": "th", "rowheader": "th"}


def restate_roles(index: Index) -> None:
    for heading in index.with_role("heading"):
        tag = "h" + (heading.get("aria-level") or "2")
        if heading.tag in ("div", "p", "span") and tag in HEADINGS:
            heading.tag = tag
    tables = {table for role in ("table", "grid", "treegrid") for table in index.with_role(role)}
    for table in tables:
        if table.tag != "table" and tables.isdisjoint(index.ancestors(table)):
            _make_table(table)


def _make_table(table: Visible) -> None:
    """A grid may draw one row in several parts, and its rows in any order."""
    rows: dict[int | Visible, Visible] = {}
    for part in _with_roles(table, {"row"}):
        key = part.number("aria-rowindex", 0) or part
        cells = _with_roles(part, set(_CELLS))
        rows.setdefault(key, Visible("tr")).children += (
            Visible(_CELLS[cell.get("role")], cell.attributes, cell.children) for cell in cells
        )
    ordered = sorted(rows, key=lambda key: key if isinstance(key, int) else 0)
    body = Visible("tbody", {}, [rows[key] for key in ordered])
    if _size(body) == _size(table):  # or text outside the cells would be lost
        table.tag, table.children = "table", [body]
        restate_table(table)


def _with_roles(box: Visible, roles: set[str]) -> list[Visible]:
    return [
        found
        for part in box.elements()
        for found in ([part] if part.get("role") in roles else _with_roles(part, roles))
    ]


def _size(box: Visible) -> int:
    return len("".join(box.raw_text().split()))
