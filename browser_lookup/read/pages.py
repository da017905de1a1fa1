"""One URL, loaded one way: by the HTTP client, or in the browser."""

from collections.abc import Callable
from functools import partial
from http.client import responses
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from browser_lookup.errors import (
    ConnectionBroke,
    LimitError,
    LookupFailure,
    NothingToRead,
    PageError,
)
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of
from browser_lookup.read.document import Document
from browser_lookup.read.formats.reader import FileReader
from browser_lookup.read.formats.sniffing import Format, check_text_size, download_limit, sniff
from browser_lookup.read.limits import MAX_FORWARDS
from browser_lookup.read.markup import Markup, read_markup, says_nothing
from browser_lookup.read.misses import Miss, Obstacle, Outcome
from browser_lookup.read.walls import Wall
from browser_lookup.text.decoding import decode_html

if TYPE_CHECKING:
    from browser_lookup.browser.visits import Visitor


_UNSETTLED = "This may be incomplete: the page was still changing when it was read."
_BROKE_OFF = "This is incomplete: the connection broke before the end of the page."
_ACCEPT_HTML = "text/html,application/xhtml+xml;q=0.9,*/*;q=0.8"
_ACCEPT_MARKDOWN = "text/markdown,text/html;q=0.9,application/xhtml+xml;q=0.9,*/*;q=0.8"
_REFUSES_PLAIN_CLIENTS = (403, 406, 418, 999)
_BUILT_BY_SCRIPT = ("The page builds its content by script.", "its content is built by script")


class PageLoader:
    def __init__(
        self, http: HttpClient, files: FileReader, visitor: Callable[[], "Visitor"]
    ) -> None:
        self._http = http
        self._files = files
        self._visitor = visitor

    async def fetch(
        self, url: str, trust: Trust, *, links: bool = False, forwards: int = MAX_FORWARDS
    ) -> Outcome:
        try:
            response = await self._download(url, trust, links)
            if response.status >= 300:
                return _refused(response)
            if _format_of(response) is not Format.HTML:
                return await self._read_file(response)
            markup = await self._files.parse(len(response.body), partial(_read_html, response))
        except ConnectionBroke as failure:  # how some sites refuse a plain client
            return Miss(failure, Obstacle.NEEDS_BROWSER)
        except LookupFailure as failure:
            return Miss.of(failure)
        if markup.forward and forwards:
            same_server = urlsplit(markup.forward)[:2] == urlsplit(url)[:2]
            onward = trust if same_server else Trust.PUBLIC
            outcome = await self.fetch(markup.forward, onward, links=links, forwards=forwards - 1)
            if markup.is_notice or not isinstance(outcome, Miss):
                return outcome
        elif markup.forward and markup.is_notice:
            message = f"The page forwards more than {MAX_FORWARDS} times. Try another."
            return Miss.of(LimitError(message))
        return _static_outcome(response.url, markup)

    async def fetch_file(self, url: str, trust: Trust) -> Outcome | None:
        """Like `fetch`, but None unless the URL gives something other than a web page."""
        try:
            response = await self._download(url, trust, links=False)
            if response.status < 300 and _format_of(response) is not Format.HTML:
                return await self._read_file(response)
        except (NothingToRead, LimitError) as failure:
            return Miss.of(failure)
        except LookupFailure:
            pass
        return None

    async def render(self, url: str, trust: Trust) -> Document | Miss:
        try:
            visit = await self._visitor().render(url, named=trust is Trust.NAMED)
            markup = await self.examine(visit.html, visit.url)
        except LookupFailure as failure:
            return Miss.of(failure)
        if markup.wall in (Wall.BOT, Wall.LOGIN) and visit.status not in (404, 410):
            return _walled(markup.wall, visit.url, visit.status)
        if visit.status >= 400:
            return Miss.of(_status_error(visit.status, visit.url))
        if markup.wall:
            return _walled(markup.wall, visit.url)
        if markup.is_blank and visit.broke_off:
            message = f"{host_of(visit.url)} sent no text before the connection broke. Try again."
            return Miss.of(ConnectionBroke(message))
        if markup.is_blank:
            return Miss.of(_blank_error(visit.blocked_hosts))
        notes = tuple(f"The page showed a dialog: {message}" for message in visit.dialogs[:2])
        notes += () if visit.settled else (_UNSETTLED,)
        notes += (_BROKE_OFF,) if visit.broke_off else ()
        return Document(
            visit.url,
            markup.content,
            notes=notes,
            blocked_hosts=visit.blocked_hosts,
            is_provisional=visit.broke_off or not visit.settled,
            is_rendered=True,
        )

    async def examine(self, html: str, url: str) -> Markup:
        """For what a browser shows."""
        check_text_size(len(html))
        return await self._files.parse(len(html), partial(read_markup, html, url, rendered=True))

    async def _download(self, url: str, trust: Trust, links: bool) -> Response:
        # A site's own Markdown leaves out the navigation, which a call for links wants.
        headers = {"Accept": _ACCEPT_HTML if links else _ACCEPT_MARKDOWN}
        address = url.partition("#")[0]
        return await self._http.get(address, headers=headers, trust=trust, max_bytes=download_limit)

    async def _read_file(self, response: Response) -> Outcome:
        page = await self._files.read(response.body, response.content_type, response.url)
        # A server's converter also converts shells and walls. The browser gets their HTML.
        is_markdown = _format_of(response) is Format.MARKDOWN
        if is_markdown and isinstance(page, Document) and says_nothing(page.content):
            failure = PageError("The site's Markdown holds no content.", "no content as Markdown")
            return Miss(failure, Obstacle.NEEDS_BROWSER)
        return page


def _format_of(response: Response) -> Format:
    return sniff(response.body, response.content_type)


def _read_html(response: Response) -> Markup:
    html = decode_html(response.body, response.content_type, response.url)
    return read_markup(html, response.url, refresh=response.headers.get("refresh", ""))


def _static_outcome(url: str, markup: Markup) -> Document | Miss:
    if markup.wall is Wall.BOT or (markup.wall in (Wall.CONSENT, Wall.ERROR) and markup.is_shell):
        return Miss(_walled(markup.wall, url).failure, Obstacle.NEEDS_BROWSER)
    if markup.wall:
        return _walled(markup.wall, url)
    document = None if markup.is_blank else Document(url, markup.content)
    if markup.is_shell:
        return Miss(PageError(*_BUILT_BY_SCRIPT), Obstacle.NEEDS_BROWSER, document)
    return document or Miss.of(_blank_error())


def _refused(response: Response) -> Miss:
    failure = _status_error(response.status, response.url)
    return Miss(failure, Obstacle.NEEDS_BROWSER) if _admits_browsers(response) else Miss.of(failure)


def _admits_browsers(response: Response) -> bool:
    """Bot checks also come as 401, 405, 429 and 503, but unlike real ones they bring a script."""
    if response.status in (401, 405, 429, 503):
        return b"<script" in response.body[:100_000].lower()
    return response.status in _REFUSES_PLAIN_CLIENTS


def _status_error(status: int, url: str) -> PageError:
    cause = f"{host_of(url)} answered {status} {responses.get(status, '')}".rstrip()
    brief = f"the page answered {status}"
    if status in (404, 410):
        return NothingToRead(f"{cause}. Check the URL, or search for the page.", brief)
    if status == 401:
        return PageError(f"{cause}: the page needs a login. Try another source.", brief)
    if status == 429 or 500 <= status < 600:
        return PageError(f"{cause}. Try again later, or try another source.", brief)
    return PageError(f"{cause}. Try another source.", brief)


def _walled(wall: Wall, url: str, status: int = 200) -> Miss:
    answered = f"answered {status} with" if status >= 400 else "showed"
    message = f"{host_of(url)} {answered} {wall.value} in place of the content. Try another source."
    obstacle = {Wall.ERROR: Obstacle.FINAL, Wall.LOGIN: Obstacle.LOGIN}
    return Miss(PageError(message, wall.value), obstacle.get(wall, Obstacle.TURNED_AWAY))


def _blank_error(blocked_hosts: tuple[str, ...] = ()) -> PageError:
    if blocked_hosts:
        return PageError(
            f"The page shows no text. It was blocked from loading {', '.join(blocked_hosts[:5])}; "
            "the user can allow that with LOOKUP_ALLOW_HOSTS. Try another source.",
            "the page needs other sites",
        )
    return PageError(
        "The page is empty: it shows no text. Try another source.", "the page is empty"
    )
