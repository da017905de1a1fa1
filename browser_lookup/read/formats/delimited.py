"""CSV and TSV, as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from browser_lookup.document.blocks import Blocks
from browser_lookup.read.formats.rows import is_header, tabulate
from browser_lookup.read.limits import MAX_TEXT_BYTES

_DELIMITERS = "\t;|,"
"""The comma is last, since it is the likeliest to stand inside a cell."""
_NAMED_DELIMITER = re.compile(r'\s*"?sep=(.)"?[^\w\r\n]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CODE = re.compile(r"^[ #]|[{}]|[=(] ?['\"]|\) ?[;:,]?\r?$|^\|? ?:?---", re.MULTILINE)
_COLUMN_OF_DECIMALS = re.compile(r"[^,\r\n]++(?:[\r\n]++-?\d++(?:,\d++)?+)++\s*")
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
    try:
        return tuple(tabulate(_rows(text, delimiter, start)))
    except (csv.Error, ValueError):
        return None


def looks_delimited(text: str) -> bool:
    """For text that nothing declares. It must be beyond doubt, since other text is kept exactly."""
    if _NAMED_DELIMITER.match(text):
        return True
    delimiter = _likeliest_delimiter(text)
    rows = _sample(text, delimiter)
    width = max(map(len, rows), default=0)
    titles = next(
        (n for n, row in enumerate(rows) if len(row) == width and all(row[1:])), len(rows)
    )
    body, opening = rows[titles:], text[:4000]
    if width < 2 or titles > 5 or len(body) < 3 + (width == 2):
        return False
    is_spaced_as_prose = delimiter == "," and 2 * opening.count(", ") >= opening.count(",")
    return (
        all(len(row) == width for row in body)
        and is_header(body[0])
        and max(map(len, body[0])) < 60
        and 4 * len(_CODE.findall(opening)) <= opening.count("\n")
        and not is_spaced_as_prose
    )


def _likeliest_delimiter(text: str) -> str:
    def regularity(delimiter: str) -> float:
        rows = _sample(text, delimiter)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        usual = max(widths.values(), default=0)
        return (usual + widths.total()) / (len(rows) or 1)

    return ";" if _COLUMN_OF_DECIMALS.fullmatch(text) else max(_DELIMITERS, key=regularity)


def _sample(text: str, delimiter: str) -> list[list[str]]:
    """The first rows, as far as they can be read."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(filter(any, islice(_rows(text, delimiter), _SAMPLE_ROWS)))
    return rows


def _rows(text: str, delimiter: str, start: int = 0) -> Iterator[list[str]]:
    """A row with a stray quotation mark is taken to be one line, and spoils no other."""
    csv.field_size_limit(MAX_TEXT_BYTES)
    reader = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reached, reread = start, 0

    def lines() -> Iterator[str]:
        nonlocal reached
        for line in _LINE.finditer(text, start):
            reached = line.end()
            yield line[0]

    while True:
        try:
            for row in reader(lines(), strict=True):
                start = reached
                yield row
            return
        except csv.Error:
            if (reread := reread + reached - start) > 3 * len(text):
                raise
        stray = next(lines())
        start = reached
        # In TSV a quotation mark is often only a character.
        is_quoted = delimiter != "\t" and stray.count('"') % 2 == 0
        yield from reader([stray], quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE)
