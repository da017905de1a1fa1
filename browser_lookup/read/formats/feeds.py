"""RSS and Atom, for reading a feed, for news searches and for torrent indexers."""

from __future__ import annotations

import html
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

from browser_lookup.document.blocks import Section, paragraph
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.errors import BadInput
from browser_lookup.extract import to_blocks
from browser_lookup.net.urls import resolve_url
from browser_lookup.read.formats.xml import xml_root
from browser_lookup.read.limits import MAX_FEED_ENTRIES
from browser_lookup.text.dates import parse_moment
from browser_lookup.text.entities import unescape

if TYPE_CHECKING:
    from lxml.etree import _Element

_XML_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_MOST_AUTHORS = 3
_MOST_PARSED = 5_000


@dataclass(frozen=True, slots=True)
class FeedEntry:
    title: str
    link: str
    """As written, so it may be relative."""
    summary: str
    """HTML."""
    authors: tuple[str, ...]
    published: datetime | None
    updated: datetime | None
    element: _Element
    """For what one service adds to the standards."""


@dataclass(frozen=True, slots=True)
class Feed:
    title: str
    entries: tuple[FeedEntry, ...]
    length: int
    """How many entries it has, which may be more than were taken."""


def parse_feed(body: bytes, content_type: str = "") -> Feed | None:
    """None when it is not a feed."""
    root = xml_root(body, content_type)
    if root is None or _name(root) not in ("rss", "feed", "rdf"):
        return None
    channel = _children(root).get("channel", [root])[0]
    # RSS 1.0 has its items beside the channel, and RSS 2.0 inside it.
    parents = (root,) if channel is root else (channel, root)
    items = [child for parent in parents for child in parent if _name(child) in ("item", "entry")]
    return Feed(_title(_children(channel)), tuple(map(_entry, items[:_MOST_PARSED])), len(items))


def feed_content(body: bytes, content_type: str, url: str) -> Content | None:
    """None when no entry can be found."""
    feed = parse_feed(body, content_type)
    if not feed or not feed.entries:
        return None
    facts: tuple[tuple[str, str], ...] = ()
    if feed.length > MAX_FEED_ENTRIES:
        facts = (("Entries", f"only the first {MAX_FEED_ENTRIES} of {feed.length}"),)
    sections = tuple(_section(entry, url) for entry in feed.entries[:MAX_FEED_ENTRIES])
    return Content(sections, Metadata(feed.title, facts=facts))


def _section(entry: FeedEntry, url: str) -> Section:
    link = entry.link
    with suppress(BadInput):
        for element in (*reversed(list(entry.element.iterancestors())), entry.element):
            url = resolve_url(url, element.get(_XML_BASE, ""))
        link = link and resolve_url(url, link)
    about = [*entry.authors[:_MOST_AUTHORS], *["and others"] * (len(entry.authors) > _MOST_AUTHORS)]
    if moment := entry.published or entry.updated:
        about.append(f"{'published' if entry.published else 'updated'} {moment.date()}")
    source = f"{link} ({', '.join(about)})".lstrip() if about else link
    summary = to_blocks(entry.summary, url) if entry.summary else ()
    return Section(
        Text(entry.title or "Untitled"), 2, (paragraph(source),) * bool(source) + summary
    )


def _entry(item: _Element) -> FeedEntry:
    fields = _children(item)

    def named(*names: str) -> list[_Element]:
        return [field for name in names for field in fields.get(name, ())]

    def moment(*names: str) -> datetime | None:
        return next(filter(None, (parse_moment(field.text) for field in named(*names))), None)

    pages = (
        link.get("href") or _text(link)
        for link in named("link")
        if link.get("rel", "alternate") == "alternate"
    )
    permanent = (_text(guid) for guid in named("guid", "id") if guid.get("isPermaLink") != "false")
    summaries = named("description", "summary", "content", "encoded")
    summaries += [text for group in named("group") for text in group.iter("{*}description")]
    names = (_children(author).get("name", [author])[0] for author in named("author", "creator"))
    return FeedEntry(
        title=_title(fields),
        link=next(filter(None, pages), "") or next((u for u in permanent if "://" in u), ""),
        summary=next(filter(None, map(_markup, summaries)), ""),
        authors=tuple(dict.fromkeys(filter(None, map(_text, names)))),
        published=moment("pubdate", "published", "issued", "date"),
        updated=moment("updated", "modified"),
        element=item,
    )


def _name(element: _Element) -> str:
    """Without its namespace, declared or not. A comment has none."""
    tag = element.tag if isinstance(element.tag, str) else ""
    return tag.rpartition("}")[2].rpartition(":")[2].lower()


def _children(parent: _Element) -> dict[str, list[_Element]]:
    """By name. The feed's own `title` comes before an extension's, such as `media:title`."""
    found: dict[str, list[_Element]] = {}
    for child in sorted(parent, key=lambda child: child.prefix != parent.prefix):
        found.setdefault(_name(child), []).append(child)
    return found


def _text(element: _Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _title(fields: dict[str, list[_Element]]) -> str:
    return " ".join(unescape(_text(fields["title"][0])).split()) if "title" in fields else ""


def _markup(element: _Element) -> str:
    from lxml import etree

    text = element.text or ""
    if len(element):
        return html.escape(text) + "".join(etree.tostring(c, encoding="unicode") for c in element)
    is_html = "html" in element.get("type", "") or _name(element) in ("description", "encoded")
    return (text if is_html else html.escape(text)).strip()
