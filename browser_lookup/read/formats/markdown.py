"""Markdown that others wrote, brought to the form of our own: no images, no unasked links."""

import re
from contextlib import suppress
from datetime import date

from browser_lookup.document.content import Content, Metadata
from browser_lookup.errors import BadInput
from browser_lookup.net.urls import resolve_url
from browser_lookup.read.formats.text import plain_text
from browser_lookup.read.paging import split_at_code

_FRONT_MATTER = re.compile(r"---\n([\w-]+:.{0,4000}?)\n---(?:\n|$)", re.DOTALL)
_FIELD = re.compile(r"^([\w-]+):[ \t]*(.*)$", re.MULTILINE)
_TITLE = re.compile(r"^# +(.+)$", re.MULTILINE)
# Each pattern matches a code span or an indented block first, so that code is left alone.
_CODE = r"(?P<code>`[^`\n]++`|(?<=\n\n)(?:(?: {4}|\t).*+\n?)++)"
_TARGET = r"""\((?P<target>(?:[^()\s]++|\([^()\s]*+\))*+)(?: ++"[^"\n]*+")?\)"""
_LAYOUT_TAGS = "a|b|br|center|details|div|h[1-6]|img|p|picture|source|span|strong|summary"
_CLUTTER = re.compile(
    rf"{_CODE}|!\[[^\[\]]*+\]{_TARGET}|<!--(?:[^<-]++|-(?!->)|<(?!!--))*+-->"
    rf"|</?(?:{_LAYOUT_TAGS})(?:\s[^<>]*+|/)?>"
)
# Straight after a name, as in handlers[0](event), brackets are no link.
_LINK = re.compile(rf"{_CODE}|(?<![A-Za-z0-9])\[(?P<label>[^\[\]]*+)\]{_TARGET}")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}")


def read_markdown(text: str, url: str, *, links: bool) -> Content:
    text = plain_text(text)
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = {name.lower(): value.strip("\"' ") for name, value in _FIELD.findall(front[1])}
        text = text[front.end() :]
    markdown = lean_markdown(text, url, links=links)
    heading = _TITLE.search(next(split_at_code(markdown[:1000]))[0])
    title = fields.get("title") or (heading[1] if heading else "")
    return Content.of_markdown(
        markdown, Metadata(title, fields.get("author", ""), _day(fields.get("date", "")))
    )


def lean_markdown(text: str, url: str, *, links: bool) -> str:
    def link(match: re.Match[str]) -> str:
        if match["code"]:
            return match["code"]
        if links and match["label"].strip():
            with suppress(BadInput):
                return f"[{match['label']}]({resolve_url(url, match['target'])})"
        return match["label"]

    def lean(prose: str) -> str:
        prose = _CLUTTER.sub(lambda match: match["code"] or " " * match[0].startswith("<br"), prose)
        return _BLANK_LINES.sub("\n\n", _LINK.sub(link, prose))

    pieces = split_at_code(plain_text(text))
    return "".join(piece if is_code else lean(piece) for piece, is_code in pieces).strip()


def _day(value: str) -> date | None:
    try:
        return date.fromisoformat(value[:10])
    except ValueError:
        return None
