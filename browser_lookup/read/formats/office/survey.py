"""What calamine does not tell: a workbook's size before it is loaded, and its formats."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from browser_lookup.read.formats.failures import past_limit
from browser_lookup.read.formats.office.package import Package, attribute
from browser_lookup.read.limits import MAX_CELLS

CellAddress = tuple[int, int]
"""A row and a column, from 0."""
Formats = dict[CellAddress, str]
"""The number formats that change how a value is written."""

# Patterns, since a tree of a large sheet would take many times the memory of its values.
_FILLED_CELL = re.compile(
    rb"""<(?:\w+:)?c(?=\s)(?=[^<>]*?\sr=["']([A-Z]{1,3})(\d{1,9})|)(?=[^<>]*?\ss=["'](\d{1,9})|)"""
    rb"[^<>]*+(?<!/)>(?!\s*</)"
)
_TABLE_PART = re.compile(
    rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])"
    rb"""(?=[^<>]*?-repeated=["'](\d{1,12})|)(?=[^<>]*?value-type=["'](\w+)|)"""
)
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\[\]]*\]')
_ZEROS = re.compile("0{1,20}")
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


def figure(value: float, number_format: str) -> str:
    """Unrounded. Of its format, only what changes its meaning: a percentage, a code's zeros."""
    if not number_format:
        return f"{value:.15g}"
    if "%" in (code := _LITERAL.sub("", number_format)):  # in quotation marks it is only printed
        return f"{100 * value:.15g}%"
    return f"{value:.15g}".zfill(len(code) if _ZEROS.fullmatch(code) else 0)


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise past_limit(f"{MAX_CELLS:,} cells")


@dataclass(slots=True)
class _Sheet:
    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    formats: Formats = field(default_factory=dict)
    is_known: bool = True

    @property
    def cells(self) -> int:
        if not (self.rows and self.columns):
            return 0
        return (max(self.rows) - min(self.rows) + 1) * (max(self.columns) - min(self.columns) + 1)


def survey(package: Package) -> dict[int, Formats]:
    """For each sheet for which they can be known, by its number from 0."""
    found, cells = {}, 0
    for number, sheet in (
        _open_sheets(package) if "content.xml" in package.names else _sheets(package)
    ):
        check_cells(cells := cells + sheet.cells)
        if sheet.is_known:
            found[number] = sheet.formats
    return found


def _sheets(package: Package) -> Iterator[tuple[int, _Sheet]]:
    styles = package.xml("xl/styles.xml")
    formats = _BUILT_IN_FORMATS | {
        each.get("numFmtId"): each.get("formatCode", "")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    notable = {
        str(number).encode(): code
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if figure(1, code := formats.get(style.get("numFmtId", ""), "")) != "1"
    }
    links = package.xml("xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for number, about in enumerate(package.xml("xl/workbook.xml").iterfind("{*}sheets/{*}sheet")):
        path = posixpath.normpath(posixpath.join("/xl", targets.get(attribute(about, "id"), "")))
        if about.get("state", "visible") == "visible" and path[1:] in package.names:
            yield number, _sheet(package.read(path[1:]), notable)


def _sheet(xml: bytes, notable: dict[bytes, str]) -> _Sheet:
    sheet, columns = _Sheet(), dict[bytes, int]()
    for count, cell in enumerate(_FILLED_CELL.finditer(xml), 1):
        check_cells(count)
        letters, digits, style = cell.groups(b"0")
        if letters == b"0":  # a cell need not say where it stands
            sheet.is_known &= style not in notable
            continue
        if letters not in columns:
            columns[letters] = sum(26**n * (code - 64) for n, code in enumerate(letters[::-1])) - 1
        sheet.rows.add(row := int(digits) - 1)
        if style in notable:
            sheet.formats[row, columns[letters]] = notable[style]
    sheet.columns.update(columns.values())
    return sheet


def _open_sheets(package: Package) -> Iterator[tuple[int, _Sheet]]:
    """OpenDocument says how often a row or a cell is repeated, and never where it stands."""
    sheets: list[_Sheet] = []
    rows, column, filled = range(0), 0, 0
    for part in _TABLE_PART.finditer(package.read("content.xml")):
        kind, repeats, value_type = part[1], int(part[2] or 1), part[3]
        if not kind:
            sheets.append(_Sheet())
            rows = range(0)
        elif kind == b"-row":
            rows, column = range(rows.stop, rows.stop + repeats), 0
        else:
            columns, column = range(column, column + repeats), column + repeats
            if value_type and sheets and rows and columns:
                check_cells(filled := filled + len(rows) * repeats)
                sheets[-1].rows.update((rows[0], rows[-1]))
                sheets[-1].columns.update((columns[0], columns[-1]))
                if value_type == b"percentage":
                    sheets[-1].formats.update(dict.fromkeys(product(rows, columns), "0%"))
    return enumerate(sheets)
