"""Torrents from the links on a web page."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import unquote, urlsplit

from browser_lookup.errors import BadInput
from browser_lookup.extract.tree import Element, ancestors, opening_of, parse
from browser_lookup.net.urls import resolve_url
from browser_lookup.search.providers.parsing import text_at
from browser_lookup.torrent.magnets import Magnet, parse_magnet, v1_hash
from browser_lookup.torrent.results import Torrent, whole_number

_MAX_LINKS = 2_000
_MAX_ELEMENTS = 20_000
_MAX_CELLS = 20
_MAX_NODES = 40
_WRITTEN_MAGNET = re.compile(r"magnet:\?[^\s<>\"']{1,2000}", re.IGNORECASE)
_SAYS_NOTHING = re.compile(r"(?i)(?:\W|download|(?:bit)?torrent|magnet|link|file|here|get|this)*+")
_SIZE = re.compile(r"(\d{1,4}(?:\.\d{1,3})?) ?([KMGT])(i?)B", re.IGNORECASE)
_COLUMNS: Mapping[str, str] = {
    "seeders": "s|se|seed(?:er)?s",
    "leechers": "l|le|leech(?:er)?s",
    "size": "size",
}


@dataclass(frozen=True)
class TorrentPage:
    title: str
    torrents: list[Torrent]


def parse_page(html: str, url: str, hash_in_link: str = "") -> TorrentPage:
    page = parse(html)
    page.strip_tags(["script", "style"])
    torrents: list[Torrent] = []
    columns: dict[str, int] = {}
    rows: dict[int, list[str]] = {}
    # In document order, so that a row is read under the last row of headings before it.
    for element in page.css("a, tr")[:_MAX_ELEMENTS]:
        if element.tag == "tr":
            rows[element.mem_id] = _cells(element)
            columns = _columns(rows[element.mem_id]) or columns
        elif torrent := _linked(element, url, hash_in_link):
            cells = next((rows[e.mem_id] for e in ancestors(element) if e.tag == "tr"), [])
            torrents.append(_with_row(torrent, cells, columns))
            if len(torrents) >= _MAX_LINKS:
                break
    written = _WRITTEN_MAGNET.findall(page.text(separator=" "))[:_MAX_LINKS]
    magnets = filter(None, map(parse_magnet, written))
    torrents += [Torrent(magnet.name, magnet=magnet, page_url=url) for magnet in magnets]
    return TorrentPage(text_at(page, "title"), torrents)


def is_torrent_file(url: str) -> bool:
    return url.partition("#")[0].partition("?")[0].lower().endswith(".torrent")


def file_name(url: str) -> str:
    return unquote(urlsplit(url).path.rpartition("/")[2])[: -len(".torrent")]


def _linked(link: Element, url: str, hash_in_link: str) -> Torrent | None:
    href = link.attrs.sget("href").strip()
    if magnet := parse_magnet(href):
        return Torrent(magnet.name or _label(link), magnet=magnet, page_url=url)
    hashed = re.search(hash_in_link, href) if hash_in_link else None
    if not hashed and not is_torrent_file(href):
        return None
    try:
        target = resolve_url(url, href)
    except BadInput:
        return None
    if hashed:
        return Torrent(_label(link), magnet=Magnet(v1_hash(hashed[1])), page_url=target)
    name = max(_label(link).removesuffix(".torrent"), file_name(target), key=_telling_words)
    return Torrent(name, file_url=target, page_url=url)


def _telling_words(name: str) -> int:
    return len(re.findall(r"[^\W_]+", name))


def _label(link: Element) -> str:
    text = _text(link)
    return "" if _SAYS_NOTHING.fullmatch(text) or text.startswith("magnet:") else text


def _text(element: Element) -> str:
    """Nothing for what is too big to be a label or a cell, as when tables make the layout."""
    return "" if any(islice(element.traverse(), _MAX_NODES, None)) else opening_of(element, 300)


def _cells(row: Element) -> list[str]:
    return [_text(cell) for cell in islice(row.iter(), _MAX_CELLS) if cell.tag in ("th", "td")]


def _columns(cells: Sequence[str]) -> dict[str, int]:
    return {
        name: at
        for at, heading in enumerate(cells)
        for name, pattern in _COLUMNS.items()
        if re.fullmatch(pattern, heading, re.IGNORECASE)
    }


def _with_row(torrent: Torrent, cells: Sequence[str], columns: Mapping[str, int]) -> Torrent:
    """An index puts the name, the size and the counts in the link's row of a table."""
    under = {name: cells[at] for name, at in columns.items() if at < len(cells)}
    return replace(
        torrent,
        name=torrent.name or max(cells, key=len, default=""),
        size=_bytes(under.get("size", "")),
        seeders=whole_number(under.get("seeders")),
        leechers=whole_number(under.get("leechers")),
    )


def _bytes(text: str) -> int | None:
    if not (size := _SIZE.fullmatch(text)):
        return None
    scale: int = (1024 if size[3] else 1000) ** ("KMGT".index(size[2].upper()) + 1)
    return round(float(size[1]) * scale)
