"""Plain text, JSON and CSV, made lean without changing what they say."""

import csv
import io
import json
import re

from browser_lookup.document.blocks import Blocks, Row, Table, Verbatim
from browser_lookup.document.inline import Text

_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|\}\s*+,|[,:]|\s++')
_CSV_DELIMITERS = ",;\t|"


def read_source(text: str) -> Blocks:
    """Exactly as written, but for the kind of line end and the blank space around the whole."""
    source = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip()
    return (Verbatim(source),) if source else ()


def read_json(text: str) -> Blocks:
    """One record a line, with readable strings. Numbers keep their spelling and precision."""
    try:
        json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        return read_source(text)
    return (Verbatim(_JSON_TOKEN.sub(_respell, text)),)


def _respell(match: re.Match[str]) -> str:
    token = match[0]
    if token[0] == '"':
        if "\\" not in token:
            return token
        return json.dumps(json.loads(token), ensure_ascii=False).encode(errors="replace").decode()
    return {"}": "},\n", ",": ", ", ":": ": "}.get(token[0], "")


def read_csv(text: str) -> Blocks:
    delimiter = max(_CSV_DELIMITERS, key=text.lstrip().partition("\n")[0].count)
    try:
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        rows = [Row(tuple(Text(" ".join(cell.split())) for cell in row)) for row in lines if row]
    except csv.Error:
        return read_source(text)
    if len(rows) < 2 or len(rows[0].cells) < max(len(row.cells) for row in rows):
        return read_source(text)  # the first line is no header
    return (Table(tuple(rows[1:]), (rows[0],)),)
