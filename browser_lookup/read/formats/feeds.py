"""RSS and Atom: each entry with its date and link."""

import io
from datetime import date
from html import unescape
from typing import Any

import feedparser

from browser_lookup.read.document import Content, Metadata
from browser_lookup.read.formats.text import plain_text
from browser_lookup.read.html import fragment_to_markdown


def read_feed(text: str, url: str) -> Content:
    # A stream, because feedparser takes a string for a URL or a file name to open.
    feed = feedparser.parse(
        io.BytesIO(text.encode()),
        response_headers={
            "content-type": "application/xml; charset=utf-8",
            "content-location": url,
        },
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.entries:
        return Content(plain_text(text))
    entries = "\n\n".join(_entry(entry, url) for entry in feed.entries)
    return Content(entries, Metadata(_title(feed.feed)))


def _entry(entry: Any, url: str) -> str:
    title = _title(entry) or "Untitled"
    fields = dict(entry)  # feedparser's own mapping answers for a missing date with the other one
    about = [fields["author"]] if fields.get("author") else []
    for kind in ("published", "updated"):
        if moment := fields.get(f"{kind}_parsed"):
            about.append(f"{kind} {date(*moment[:3])}")
            break
    source = f"{entry.get('link', '')} ({', '.join(about)})" if about else entry.get("link", "")
    summary = entry.get("summary", "")
    if entry.get("summary_detail", {}).get("type") != "text/plain":
        summary = fragment_to_markdown(summary, url)
    return "\n\n".join(filter(None, (f"## {title}\n{source.strip()}".strip(), summary.strip())))


def _title(item: Any) -> str:
    return " ".join(unescape(item.get("title", "")).split())
