"""What reading a URL gives, whatever its format."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum

from browser_lookup.document.content import Content

LONGEST_SECONDS = 3600
"""For which a page stays in the cache."""


class Means(StrEnum):
    FILE = "file"
    """Or an API's reply: anything to which a browser could add nothing."""
    MARKUP = "markup"
    BROWSER = "browser"


def _now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True)
class Document:
    url: str
    """Where the content came from, after redirects."""
    content: Content
    retrieved: datetime = field(default_factory=_now)
    notes: tuple[str, ...] = ()
    """Caveats that the reader must see, such as which third party read the page."""
    blocked_hosts: tuple[str, ...] = ()
    """Hosts that the cross-host rule blocked, when that may have cost content."""
    is_provisional: bool = False
    """Something failed on the way, so a later attempt may get more."""
    endnotes: tuple[str, ...] = ()
    """Caveats for where the text ends: why it may not be all, or not the page itself."""
    means: Means = Means.FILE
    fresh_seconds: float = LONGEST_SECONDS
    """For how long the cache may keep it."""


@dataclass(frozen=True, slots=True)
class Picture:
    """A URL that turned out to be an image."""

    url: str
    data: bytes
    media_type: str
    size: tuple[int, int]
    """Of the original, in pixels."""
    retrieved: datetime = field(default_factory=_now)
    fresh_seconds: float = LONGEST_SECONDS


def with_setbacks(page: Document, *notes: str) -> Document:
    """The page, with notes on what failed while it was read."""
    if not notes:
        return page
    return replace(page, notes=(*page.notes, *notes), is_provisional=True)
