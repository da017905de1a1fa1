"""CSV and TSV, as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Final

from browser_lookup.document.blocks import Blocks
from browser_lookup.read.formats.rows import is_header, tabulate

_DELIMITERS = "\t;|,"
"""The comma is last, since it is the likeliest to stand inside a cell."""
_NAMED_DELIMITER = re.compile(r'\s*"?sep=(.)"?[^\w\r\n]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CODE_OR_PROSE = re.compile(r"^[ #]|[{}]|[=(] ?['\"]|\) ?[;:,]?\r?$|^\|? ?:?---", re.MULTILINE)
_SAMPLE_ROWS = 200


def read_delimited(text: str, *, tabs: bool = False) -> Blocks | None:
    """None when it is no table after all. `tabs` says that it was declared as TSV."""
    start = 0
    if named := _NAMED_DELIMITER.match(text):
        delimiter, start = named[1], named.end()
    elif tabs and "\t" in text:
        delimiter = "\t"
    else:
        delimiter = _likeliest_delimiter(text)
    # In TSV a quotation mark is often only a character.
    for quotes in (True, False) if delimiter == "\t" else (True,):
        with suppress(csv.Error, ValueError):
            return tuple(tabulate(_rows(text, delimiter, start, quotes)))
    return None


def looks_delimited(text: str) -> bool:
    """For text that nothing declares. It must be beyond doubt, since other text is kept exactly."""
    if _NAMED_DELIMITER.match(text):
        return True
    delimiter = _likeliest_delimiter(text)
    rows = _sample(text, delimiter)
    width = max(map(len, rows), default=0)
    body = rows[
        next(
            (n for n, row in enumerate(rows[:6]) if len(row) == width and all(row[1:])), len(rows)
        ) :
    ]
    opening = text[:4000]
    lines = opening.count("\n") + 1
    return (
        width > 1
        and len(body) > 2 + (width == 2)
        and all(len(row) == width for row in body)
        and is_header(body[0])
        and max(map(len, body[0])) < 60
        and 4 * len(_CODE_OR_PROSE.findall(opening)) < lines
        and (delimiter != "," or 2 * opening.count(", ") < opening.count(","))
    )


def _likeliest_delimiter(text: str) -> str:
    def regularity(delimiter: str) -> float:
        rows = _sample(text, delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        usual = max(widths.values(), default=0)
        return (usual + widths.total()) / (len(rows) or 1)

    return max(_DELIMITERS, key=regularity)


def _sample(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(filter(any, islice(_rows(text, delimiter), _SAMPLE_ROWS)))
    except csv.Error:
        return [[text]] if delimiter != "," else [["", ""]]


def _rows(text: str, delimiter: str, start: int = 0, quotes: bool = True) -> Iterator[list[str]]:
    lines = (line[0] for line in _LINE.finditer(text, start))
    quoting: Final = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
    return csv.reader(
        lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True
    )
