"""What reading a URL gives, whatever its format."""

from dataclasses import dataclass, field
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Metadata:
    """What a page states about itself. Nothing here is guessed."""

    title: str = ""
    author: str = ""
    published: date | None = None
    updated: date | None = None
    facts: tuple[tuple[str, str], ...] = ()
    """Labelled facts from structured data, such as ("Price", "19.99 USD")."""


@dataclass(frozen=True, slots=True)
class Content:
    """The text of a page or file, as Markdown."""

    markdown: str
    metadata: Metadata = field(default_factory=Metadata)
    remainder: str = ""
    """Visible text left out of `markdown`, so that a query can still find a fact there."""


@dataclass(frozen=True, slots=True)
class Document:
    url: str
    """Where the content came from, after redirects."""
    content: Content
    retrieved: datetime
    notes: tuple[str, ...] = ()
    """Caveats that the reader must see, such as which third party read the page."""
    blocked_hosts: tuple[str, ...] = ()
    """Hosts that the cross-host rule blocked, when that may have cost content."""


@dataclass(frozen=True, slots=True)
class Picture:
    """A URL that turned out to be an image."""

    url: str
    data: bytes
    media_type: str
    retrieved: datetime
