"""RSS and Atom: each entry with its date and link."""

import io
import re
from datetime import date
from html import unescape
from typing import Any

import feedparser

from browser_lookup.read.document import Content, Metadata
from browser_lookup.read.formats.text import plain_text
from browser_lookup.read.html import fragment_to_markdown
from browser_lookup.read.limits import MAX_FEED_ENTRIES

_ENTRY_END = re.compile(r"</(?:item|entry)>")


def read_feed(text: str, url: str, *, links: bool) -> Content:
    if "<!ENTITY" in text:  # feedparser would expand entities without limit
        return Content(plain_text(text))
    facts: tuple[tuple[str, str], ...] = ()
    ends = [match.end() for match in _ENTRY_END.finditer(text)]
    if len(ends) > MAX_FEED_ENTRIES:
        text = text[: ends[MAX_FEED_ENTRIES - 1]]  # feedparser takes an unfinished document
        facts = (("Entries", f"only the first {MAX_FEED_ENTRIES} of {len(ends)}"),)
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
    entries = "\n\n".join(_entry(entry, url, links) for entry in feed.entries)
    return Content(entries, Metadata(_title(feed.feed), facts=facts))


def _entry(entry: Any, url: str, links: bool) -> str:
    title = _title(entry) or "Untitled"
    fields = dict(entry)  # feedparser's own mapping answers for a missing date with the other one
    about = [author["name"] for author in fields.get("authors", ()) if author.get("name")]
    about[3:] = ["and others"] if about[3:] else []
    for kind in ("published", "updated"):
        if moment := fields.get(f"{kind}_parsed"):
            about.append(f"{kind} {date(*moment[:3])}")
            break
    source = f"{entry.get('link', '')} ({', '.join(about)})" if about else entry.get("link", "")
    summary = entry.get("summary", "")
    if entry.get("summary_detail", {}).get("type") != "text/plain":
        summary = fragment_to_markdown(summary, url, links=links)
    return "\n\n".join(filter(None, (f"## {title}\n{source.strip()}".strip(), summary.strip())))


def _title(item: Any) -> str:
    return " ".join(unescape(item.get("title", "")).split())
