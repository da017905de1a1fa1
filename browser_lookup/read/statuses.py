"""What a reply's status and headers say, before its body is looked at."""

from collections.abc import Mapping
from http.client import responses

from browser_lookup.errors import NothingToRead, PageError
from browser_lookup.net.agents import wants_contact
from browser_lookup.net.challenges import is_marked_challenge
from browser_lookup.net.client import Response
from browser_lookup.net.urls import host_of
from browser_lookup.read.misses import Miss, Obstacle
from browser_lookup.read.walls import Wall

_REFUSES_PLAIN_CLIENTS = (403, 406, 418, 999)
_WANTS_HTTP_2 = (421, 426, 505)
_NEXT_AFTER = {Wall.ERROR: Obstacle.FINAL, Wall.LOGIN: Obstacle.LOGIN}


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
    return Miss(PageError(message, wall.value), _NEXT_AFTER.get(wall, Obstacle.TURNED_AWAY))
