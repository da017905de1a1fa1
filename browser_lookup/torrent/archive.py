"""The Internet Archive, which makes a torrent of nearly every item."""

import re
from typing import Any
from urllib.parse import urlencode

from browser_lookup.torrent.magnets import Magnet, v1_hash
from browser_lookup.torrent.results import Standing, Torrent, whole_number

HOST = "archive.org"

_FIELDS = ("identifier", "title", "btih", "item_size")
_IDENTIFIER = re.compile(r"\w[\w.@-]*", re.ASCII)


def search_url(query: str) -> str:
    # Each word in quotes, so that none is read as Lucene syntax.
    words = " AND ".join(f'"{word}"' for word in re.findall(r"\w+(?:[.']\w+)*", query))
    params = [
        ("q", f'title:({words}) AND format:"Archive BitTorrent"'),
        *(("fl[]", field) for field in _FIELDS),
        ("sort[]", "downloads desc"),
        ("rows", "10"),
        ("page", "1"),
        ("output", "json"),
    ]
    return f"https://{HOST}/advancedsearch.php?{urlencode(params)}"


def torrents_in(reply: Any) -> list[Torrent]:
    """An error comes with status 200. Any field may be missing, and text may be a list."""
    items = reply["response"]["docs"]
    return [_torrent(item) for item in items if _IDENTIFIER.fullmatch(_text(item, "identifier"))]


def _torrent(item: Any) -> Torrent:
    identifier, info_hash = _text(item, "identifier"), v1_hash(_text(item, "btih"))
    return Torrent(
        _text(item, "title") or identifier,
        HOST,
        Standing.ARCHIVE,
        magnet=Magnet(info_hash) if info_hash else None,
        file_url=f"https://{HOST}/download/{identifier}/{identifier}_archive.torrent",
        page_url=f"https://{HOST}/details/{identifier}",
        size=whole_number(_text(item, "item_size")),
    )


def _text(item: Any, name: str) -> str:
    value = item.get(name) or ""
    return str(value[0] if isinstance(value, list) else value)
