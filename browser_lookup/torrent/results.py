"""What a torrent search returns."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal

from browser_lookup.torrent.magnets import Magnet

DEFAULT_RESULTS = 5
MAX_RESULTS = 20


class Standing(StrEnum):
    """What kind of source offered a torrent, in the order of the results. No verdict on it."""

    PUBLISHER = "publisher"
    NAMESAKE = "namesake"
    CONFIGURED = "configured"
    OPEN_INDEX = "open index"
    ARCHIVE = "archive"
    WEB = "web"


@dataclass(frozen=True)
class Torrent:
    name: str
    source: str = ""
    """A host name and no more, since the rest of a configured URL may hold a key."""
    standing: Standing = Standing.WEB
    magnet: Magnet | None = None
    file_url: str = ""
    page_url: str = ""
    size: int | None = None
    seeders: int | None = None
    leechers: int | None = None


@dataclass(frozen=True)
class TorrentSearch:
    query: str
    torrents: tuple[Torrent, ...]
    failures: tuple[str, ...]
    """Each source that gave no answer, with the reason."""
    retrieved: datetime
    kind: Literal["torrents"] = field(default="torrents", kw_only=True)


def whole_number(value: object) -> int | None:
    """A count or a size, which sources give as a number, as text, or not at all."""
    digits = str(value).strip().replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else None
