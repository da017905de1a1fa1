"""Reading the HTML, RSS and JSON that providers send. Any field may be missing or mistyped."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from browser_lookup.net.client import Response
from browser_lookup.search.results import SearchResult
from browser_lookup.text.dates import parse_moment
from browser_lookup.text.entities import unescape

if TYPE_CHECKING:
    from browser_lookup.extract import Element

_HIGHLIGHT_TAG = re.compile(r"</?(?:b|strong|em|span)\b[^<>]*>")


def html_page(response: Response) -> Element:
    from browser_lookup.extract import parse  # slow to load, so not before the request is out

    return parse(response.text)


def text_at(element: Element, selector: str) -> str:
    found = element.css_first(selector)
    return one_spaced(found.text()) if found else ""


def json_in(response: Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return None


def value_at(data: Any, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def rows_at(data: Any, *path: str) -> list[dict[str, Any]] | None:
    """None when there is no list at that path."""
    rows = value_at(data, *path)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else None


def one_spaced(value: object) -> str:
    if not isinstance(value, str):
        return ""
    return " ".join(value.encode(errors="replace").decode().split())


def joined(value: object) -> str:
    """Text, or several excerpts of one."""
    return " … ".join(map(one_spaced, value)) if isinstance(value, list) else one_spaced(value)


def plain_result(
    row: Mapping[str, Any], snippet: str, date: str = "", text: Callable[[object], str] = one_spaced
) -> SearchResult:
    """From a row with `url` and `title`. Services differ in what they call the other two."""
    return SearchResult(
        url=one_spaced(row.get("url")),
        title=text(row.get("title")),
        snippet=text(row.get(snippet)),
        published=parse_moment(row.get(date)),
        publisher=one_spaced(row.get("source")),
    )


def without_highlights(value: object) -> str:
    """Text from a field in which the service marks the matching words with HTML."""
    return one_spaced(unescape(_HIGHLIGHT_TAG.sub("", one_spaced(value))))
