"""What a one-off visit brings back, and the limits on pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MIN_SIDE = 100
DEFAULT_WIDTH, DEFAULT_HEIGHT = 1280, 720
MAX_WIDTH, MAX_HEIGHT = 1920, 1080
MAX_PAGE_HEIGHT = 8000
"""How much of a long page a full-page picture shows, in pixels."""
MAX_PNG_BYTES = 5 * 2**20


@dataclass(frozen=True)
class AnsweredDialog:
    kind: str
    message: str
    accepted: bool


@dataclass(frozen=True)
class Visit:
    url: str
    """Where the page ended up, after redirects and moves by script."""
    status: int
    title: str
    html: str
    """What is shown, with shadow roots and same-site frames in place. Empty for a screenshot."""
    text: str
    """The visible text. For a screenshot, the text inside the picture."""
    blocked_hosts: tuple[str, ...] = ()
    """Only those whose blocking may have cost content."""
    dialogs: tuple[str, ...] = ()
    """The messages of the dialogs that were dismissed."""
    settled: bool = True
    """False when time ran out while the page was still loading or changing."""
    broke_off: bool = False
    """The connection failed before the document's end."""
    has_more_rows: bool = False
    """A list swaps or adds rows as it is scrolled, and not all of them were gathered."""
    may_be_cut: bool = False
    """It came compressed, and its markup is not closed. Chromium misses a cut in such a stream."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Of the document, by their names in lower case."""


@dataclass(frozen=True)
class Screenshot:
    visit: Visit
    png: bytes
    continues: bool = False
    """The page goes on below the picture."""
    is_boxed: bool = False
    """A large part of it scrolls inside a box, and is pictured only in part."""
