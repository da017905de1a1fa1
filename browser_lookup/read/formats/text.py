"""Plain text, JSON and CSV, made lean without changing what they say."""

import csv
import io
import json
import re

_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|\}\s*+,|[,:]|\s++')
_CSV_DELIMITERS = ",;\t|"


def plain_text(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip()


def compact_json(text: str) -> str:
    """One record a line, with readable strings. Numbers keep their spelling and precision."""
    try:
        json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        return plain_text(text)
    return _JSON_TOKEN.sub(_respell, text)


def _respell(match: re.Match[str]) -> str:
    token = match[0]
    if token[0] == '"':
        if "\\" not in token:
            return token
        return json.dumps(json.loads(token), ensure_ascii=False).encode(errors="replace").decode()
    return {"}": "},\n", ",": ", ", ":": ": "}.get(token[0], "")


def csv_table(text: str) -> str:
    """As a Markdown table, so that later parts and excerpts can name the columns."""
    text = plain_text(text)
    delimiter = max(_CSV_DELIMITERS, key=text.partition("\n")[0].count)
    try:
        rows = [
            row for row in csv.reader(io.StringIO(text), delimiter=delimiter, strict=True) if row
        ]
    except csv.Error:
        return text
    if len(rows) < 2 or len(rows[0]) < max(map(len, rows)):  # the first line is no header
        return text
    rows.insert(1, ["---"] * len(rows[0]))
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in rows)


def _cell(value: str) -> str:
    return " ".join(value.split()).replace("|", r"\|")
