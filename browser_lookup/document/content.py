"""What a page or file says, and what it says about itself."""

from dataclasses import dataclass, field
from datetime import date

from browser_lookup.document.blocks import Blocks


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
    blocks: Blocks
    metadata: Metadata = field(default_factory=Metadata)
    margins: Blocks = ()
    """Visible blocks that are not the main content, so that a query can still find a fact there."""
