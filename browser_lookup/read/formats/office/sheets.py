"""Spreadsheets: the values that were last calculated, sheet by sheet."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import islice, product

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotLoaded,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from browser_lookup.document.blocks import Section
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.read.formats.failures import damaged, locked
from browser_lookup.read.formats.office.package import Package
from browser_lookup.read.formats.office.survey import (
    CellAddress,
    Formats,
    check_cells,
    figure,
    survey,
)
from browser_lookup.read.formats.rows import tabulate

_LARGEST_MERGE = 1000


def read(package: Package) -> Content:
    return read_workbook(package.body, survey(package))


def read_workbook(body: bytes, formats: Mapping[int, Formats]) -> Content:
    try:
        return _content(CalamineWorkbook.from_filelike(io.BytesIO(body)), formats)
    except PasswordError as error:
        raise locked("spreadsheet") from error
    except CalamineError as error:
        raise damaged("spreadsheet") from error


def _content(workbook: CalamineWorkbook, formats: Mapping[int, Formats]) -> Content:
    sections, hidden, cells = [], [], 0
    facts = {}
    for number, about in enumerate(workbook.sheets_metadata):
        if about.visible != SheetVisibleEnum.Visible:
            hidden.append(about.name)
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = _sheet(workbook, about.name)
            check_cells(cells := cells + sheet.height * sheet.width)
            rows = _rows(sheet, formats.get(number, {}))
            if sheet.height and (blocks := tuple(tabulate(rows))):
                sections.append(Section(Text(about.name), 2, blocks, anchors=(about.name,)))
                if number not in formats:
                    facts["Percentages"] = "given as fractions, so 0.15 may mean 15%"
    if hidden:
        facts["Hidden sheets, not read"] = ", ".join(hidden)
    return Content(tuple(sections), Metadata(facts=tuple(facts.items())))


def _sheet(workbook: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # in OpenDocument
        return workbook.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: CalamineSheet, formats: Formats) -> Iterator[list[str]]:
    """A merged cell's words are repeated in each of its places, unless they are a title."""
    merged = {}
    with suppress(MergedCellsNotLoaded, MergedCellsNotSupported):
        merged = dict(sheet.merged_cell_ranges)
    left = sheet.start[1] if sheet.start else 0
    spread: dict[CellAddress, str] = {}
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, values in enumerate(rows):
        row = [
            _written(value, formats.get((number, column), ""))
            for column, value in enumerate(values, left)
        ]
        is_title = not any(row[1:])
        for column, value in enumerate(values if merged and not is_title else (), left):
            # A number that was repeated would be counted twice.
            if isinstance(value, str) and (end := merged.get((number, column))):
                places = product(range(number, end[0] + 1), range(column, end[1] + 1))
                spread.update(dict.fromkeys(islice(places, _LARGEST_MERGE), value))
        yield [spread.pop((number, n), text) for n, text in enumerate(row, left)] if spread else row


def _written(value: object, number_format: str) -> str:
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case float() | int():
            return figure(value, number_format)
        case datetime():
            value = (value + timedelta(seconds=0.5)).replace(microsecond=0)
            return str(value).removesuffix(" 00:00:00").removesuffix(":00")
        case time():
            return value.isoformat("seconds").removesuffix(":00")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case CellError():
            return value.value
    return str(value)
