"""Markdown that others wrote. It may hold HTML, so it is read by way of HTML."""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from browser_lookup.document.blocks import Blocks, Section
from browser_lookup.document.content import Content, Metadata
from browser_lookup.errors import LimitError
from browser_lookup.read.formats.text import read_source
from browser_lookup.read.limits import MAX_PARSED_MARKDOWN_CHARS
from browser_lookup.text.dates import parse_day

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\s*---\r?\n([\w-]+:.{0,4000}?)\n---(?:\r?\n|$)", re.DOTALL)
_FIELD = re.compile(r"^([\w-]+):[ \t]*(.*)$", re.MULTILINE)


def read_markdown(text: str, url: str) -> Content:
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = {name.lower(): value.strip("\"' \r") for name, value in _FIELD.findall(front[1])}
        text = text[front.end() :]
    blocks = markdown_blocks(text, url)
    title = fields.get("title") or first_heading(blocks)
    day = parse_day(fields.get("date", ""))
    return Content(blocks, Metadata(title, fields.get("author", ""), day))


def first_heading(blocks: Blocks) -> str:
    return next((b.heading.plain for b in blocks if isinstance(b, Section) and b.level == 1), "")


def markdown_blocks(text: str, url: str) -> Blocks:
    """What is too long to parse in a few seconds is given as it stands, which is readable too."""
    from browser_lookup.extract import to_blocks

    if len(text) <= MAX_PARSED_MARKDOWN_CHARS:
        with suppress(LimitError):
            return to_blocks(_parser().render(text), url)
    return read_source(text)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable(("table", "strikethrough"))
