"""What reading a URL gives, whatever its format."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from browser_lookup.document.content import Content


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
    is_rendered: bool = False
    """Its scripts ran."""


@dataclass(frozen=True, slots=True)
class Picture:
    """A URL that turned out to be an image."""

    url: str
    data: bytes
    media_type: str
    size: tuple[int, int]
    """Of the original, in pixels."""
    retrieved: datetime = field(default_factory=_now)


def with_setbacks(page: Document | Picture, *notes: str) -> Document | Picture:
    """The page, with notes on what failed while it was read."""
    if not notes or isinstance(page, Picture):
        return page
    return replace(page, notes=(*page.notes, *notes), is_provisional=True)
