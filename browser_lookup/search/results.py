"""What comes out of a search."""

from dataclasses import dataclass
from datetime import UTC, datetime, time

_UNRELATED = "These results may be unrelated to the query."


@dataclass(frozen=True)
class SearchResult:
    url: str
    title: str
    snippet: str
    published: datetime | None = None
    publisher: str = ""
    publisher_url: str = ""
    """The publisher's site, where `url` is an aggregator's link that hides it."""

    @property
    def has_time(self) -> bool:
        """Providers that know only the day give it as midnight."""
        return self.published is not None and self.published.time() != time.min


@dataclass(frozen=True)
class SearchOutcome:
    results: tuple[SearchResult, ...]
    provider: str
    retrieved: datetime
    notes: tuple[str, ...] = ()
    """Whole sentences that the reader must see, such as a filter that was not honoured."""
    is_related: bool = True

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.notes if self.is_related else (*self.notes, _UNRELATED)


@dataclass(frozen=True)
class Rest:
    """Why a provider is being left alone, and for how long."""

    reason: str
    until: datetime
    needs_mending: bool = False
    """Waiting will not help: the reason says what the user has to change."""
    repeats: int = 0
    """How many rests came before it with no answer in between."""
    began: datetime | None = None

    @property
    def is_running(self) -> bool:
        """A clock that is set back ends a rest, rather than prolong it."""
        now = datetime.now(UTC)
        return (self.began or now) <= now < self.until
