"""What a step of the reading ladder returns when it did not get the whole page."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self, TypeAlias

from browser_lookup.errors import (
    AddressRefused,
    BrowserError,
    LookupFailure,
    NothingToRead,
    PageError,
)
from browser_lookup.read.document import Document, Picture


class Obstacle(Enum):
    """Decides which step comes next."""

    NEEDS_BROWSER = auto()
    TURNED_AWAY = auto()
    """A third party may fare better."""
    LOGIN = auto()
    """So may it here, and what the page said before its scripts ran was only a front."""
    UNAVAILABLE = auto()
    """No further step would help."""
    FINAL = auto()
    """Nor does anything that an earlier step got still count."""


@dataclass(frozen=True, slots=True)
class Miss:
    failure: LookupFailure
    """What the caller is told if no later step does better."""
    obstacle: Obstacle
    so_far: Document | None = None
    """What the page says without its scripts."""
    caveats: tuple[str, ...] = ()
    """What failed in earlier steps, to be told whatever the outcome."""

    @classmethod
    def of(cls, failure: LookupFailure) -> Self:
        if isinstance(failure, AddressRefused | NothingToRead):
            return cls(failure, Obstacle.FINAL)
        if isinstance(failure, PageError | BrowserError):
            return cls(failure, Obstacle.TURNED_AWAY)
        return cls(failure, Obstacle.UNAVAILABLE)


Outcome: TypeAlias = Document | Picture | Miss
