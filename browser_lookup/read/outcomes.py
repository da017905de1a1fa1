"""What a step of the reading ladder returns: a page, or a miss that says what to try next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from http.client import responses
from typing import Self, TypeAlias

from browser_lookup.errors import (
    AddressRefused,
    BrowserError,
    LookupFailure,
    NothingToRead,
    PageError,
)
from browser_lookup.net.agents import wants_contact
from browser_lookup.net.challenges import is_marked_challenge
from browser_lookup.net.client import Response
from browser_lookup.net.urls import host_of
from browser_lookup.read.document import Document, Picture, with_setbacks
from browser_lookup.read.markup.walls import Wall

BROKE_OFF = "This is incomplete: the connection broke before the end of the page."

_REFUSES_PLAIN_CLIENTS = (403, 406, 418, 999)
_WANTS_HTTP_2 = (421, 426, 505)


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


def miss_by_status(url: str, status: int, headers: Mapping[str, str]) -> Miss | None:
    if is_marked_challenge(headers):
        return walled(Wall.BOT, url, status)
    if status < 300 or status == 304:  # only a browser with a copy is told 304
        return None
    cause = f"{host_of(url)} answered {status} {responses.get(status, '')}".rstrip()
    brief = f"the page answered {status}"
    if status in (404, 410):
        return Miss.of(NothingToRead(f"{cause}. Check the URL, or search for the page.", brief))
    if status == 401:
        return Miss.of(PageError(f"{cause}: the page needs a login. Try another source.", brief))
    is_passing = status == 429 or 500 <= status < 600
    advice = "Try again later, or try another source." if is_passing else "Try another source."
    return Miss.of(PageError(f"{cause}. {advice}", brief))


def admits_browsers(response: Response) -> bool:
    """Whether a refusal may be meant for plain clients alone."""
    if is_marked_challenge(response.headers):
        return False
    if response.status == 429 and wants_contact(host_of(response.url)):
        return True  # the limit for a program without a contact, which is not a browser's
    # Bot checks also come with these, but unlike real ones they bring a script.
    if response.status in (401, 405, 429, 503):
        return b"<script" in response.body[:100_000].lower()
    return response.status in (*_REFUSES_PLAIN_CLIENTS, *_WANTS_HTTP_2)


def walled(wall: Wall, url: str, status: int = 200) -> Miss:
    answered = f"answered {status} with" if status >= 400 else "showed"
    message = f"{host_of(url)} {answered} {wall.value} in place of the content. Try another source."
    obstacles = {Wall.ERROR: Obstacle.FINAL, Wall.LOGIN: Obstacle.LOGIN}
    return Miss(PageError(message, wall.value), obstacles.get(wall, Obstacle.TURNED_AWAY))
