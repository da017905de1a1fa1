"""What a step of the reading ladder returns when it did not get the whole page."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self, TypeAlias

from browser_lookup.errors import (
    AddressRefused,
    BrowserError,
    LookupFailure,
    NothingToRead,
    PageError,
)
from browser_lookup.read.document import Document, Picture, with_setbacks

BROKE_OFF = "This is incomplete: the connection broke before the end of the page."


class Obstacle(Enum):
    """Decides which step comes next."""

    NEEDS_SCRIPTS = auto()
    PLAIN_REFUSED = auto()
    """The site may let a browser in."""
    TURNED_AWAY = auto()
    """A third party may fare better."""
    LOGIN = auto()
    """So may it here, and what the page said before its scripts ran was only a front."""
    UNAVAILABLE = auto()
    """No further step would help."""
    FINAL = auto()
    """Nor does anything that an earlier step got still count."""

    @property
    def calls_for_browser(self) -> bool:
        return self in (Obstacle.NEEDS_SCRIPTS, Obstacle.PLAIN_REFUSED)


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


def with_caveats(outcome: Outcome, *caveats: str) -> Outcome:
    if isinstance(outcome, Miss):
        return replace(outcome, caveats=(*caveats, *outcome.caveats))
    if isinstance(outcome, Document):
        return with_setbacks(outcome, *(note for note in caveats if note not in outcome.notes))
    return outcome


def blank_page() -> Miss:
    message = "The page is empty: it shows no text. Try another source."
    return Miss.of(PageError(message, "the page is empty"))
