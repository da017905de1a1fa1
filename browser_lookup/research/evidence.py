"""What research hands back."""

from dataclasses import dataclass
from datetime import date, datetime

from browser_lookup.document.blocks import Blocks


@dataclass(frozen=True, slots=True)
class Source:
    url: str
    title: str
    passages: Blocks
    """The page's tree, pruned to what is quoted."""
    published: date | None = None
    """As the page or the search provider states it; never the time of retrieval."""
    snippet_reason: str = ""
    """Why the page was not read. When set, the one passage is the provider's snippet."""


@dataclass(frozen=True, slots=True)
class Effort:
    """What gathering cost. The cached counts are part of the totals."""

    searches: int = 0
    cached_searches: int = 0
    pages: int = 0
    cached_pages: int = 0


@dataclass(frozen=True, slots=True)
class Evidence:
    sources: tuple[Source, ...]
    """Packed to fit the budget, and cited by position, from 1."""
    providers: tuple[str, ...]
    retrieved: datetime
    """When the oldest search or quoted page was fetched, which a cache can put in the past."""
    warnings: tuple[str, ...] = ()
    """Whole sentences."""
    mode: str | None = None
    """The mode that was used, never "auto"; None for a single search."""
    queries: tuple[str, ...] = ()
    effort: Effort = Effort()
