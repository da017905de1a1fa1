"""One URL, loaded by the HTTP client, with the frames and sources that it names on its own site."""

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from urllib.parse import urlsplit

import anyio
import httpx2

from browser_lookup.deadline import patience
from browser_lookup.document.blocks import Entry, Panel, walk
from browser_lookup.document.inline import Text
from browser_lookup.errors import (
    ConnectionBroke,
    LimitError,
    LookupFailure,
    PageError,
    Stalled,
    UnknownIssuer,
)
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.cross_host import CrossHostRule
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of
from browser_lookup.read.document import Document, Means, Picture
from browser_lookup.read.formats.reader import FileReader
from browser_lookup.read.formats.sniffing import Format, download_limit, sniff
from browser_lookup.read.freshness import UNSTATED_SECONDS, fresh_seconds
from browser_lookup.read.limits import MAX_FORWARDS
from browser_lookup.read.markup.reading import Markup, read_markup, says_nothing
from browser_lookup.read.markup.viewers import Viewer, configs_in, descriptions_in
from browser_lookup.read.markup.walls import Wall
from browser_lookup.read.outcomes import (
    BROKE_OFF,
    Miss,
    Obstacle,
    Outcome,
    admits_browsers,
    blank_page,
    miss_by_status,
    walled,
    with_caveats,
)
from browser_lookup.read.preloading import Preloader
from browser_lookup.text.decoding import decode_html

_ACCEPT_HTML = "text/html,application/xhtml+xml;q=0.9,*/*;q=0.8"
_ACCEPT_MARKDOWN = "text/markdown,text/html;q=0.9,application/xhtml+xml;q=0.9,*/*;q=0.8"
_BUILT_BY_SCRIPT = ("The page builds its content by script.", "its content is built by script")
_PLAIN_SECONDS = 20
_MOST_SOURCES = 3
_MOST_FRAMES = 3
_PARTS_SECONDS = 4


@dataclass(frozen=True, slots=True)
class _Load:
    url: str
    trust: Trust
    links: bool = False
    forwards: int = MAX_FORWARDS
    cookies: httpx2.Cookies = field(default_factory=httpx2.Cookies)
    parent: str = ""
    """The host of the page that this is a frame or a source of."""
    is_markdown: bool = False
    """Whatever type its server gives to text."""

    def onward(self, url: str) -> "_Load":
        same_server = urlsplit(url)[:2] == urlsplit(self.url)[:2]
        return replace(self, url=url, trust=self.trust if same_server else Trust.PUBLIC)

    def part(self, url: str, page: Response) -> "_Load":
        return replace(self.onward(url), parent=host_of(page.url))


class PlainLoader:
    def __init__(self, http: HttpClient, files: FileReader, rule: CrossHostRule) -> None:
        self._http = http
        self._files = files
        self._rule = rule
        self.preloader = Preloader()

    async def fetch(self, url: str, trust: Trust, *, links: bool = False) -> Outcome:
        return await self._fetch(_Load(url, trust, links))

    async def is_cut_off(self, url: str, trust: Trust) -> bool:
        with suppress(LookupFailure), anyio.move_on_after(patience(_PARTS_SECONDS)):
            return (await self._download(_Load(url, trust, links=True))).is_cut_off
        return False

    async def _fetch(self, load: _Load) -> Outcome:
        try:
            with self.preloader.while_waiting():
                response = await self._download(load)
            if miss := miss_by_status(response.url, response.status, response.headers):
                refused = replace(miss, obstacle=Obstacle.PLAIN_REFUSED)
                return refused if admits_browsers(response) else miss
            kind = sniff(response.body, response.content_type)
            if kind is Format.TEXT and load.is_markdown:
                response = replace(response, headers=response.headers.copy())
                response.headers["content-type"] = "text/markdown; charset=utf-8"
            if kind is Format.HTML:
                outcome = await self._read_page(load, response)
            else:
                outcome = await self._read_file(response, kind)
        except (ConnectionBroke, Stalled) as failure:  # how some sites refuse a plain client
            return Miss(failure, Obstacle.PLAIN_REFUSED)
        except UnknownIssuer as failure:  # a browser may know it, or be allowed to fetch it
            return Miss(failure, Obstacle.PLAIN_REFUSED)
        except LookupFailure as failure:
            return Miss.of(failure)
        seconds = fresh_seconds(response.headers)
        if response.url != load.url.partition("#")[0]:  # the redirect may lead elsewhere soon
            seconds = min(seconds, UNSTATED_SECONDS)
        return _fresh_at_most(outcome, seconds)

    async def _download(self, load: _Load) -> Response:
        return await self._http.get(
            load.url.partition("#")[0],
            # A site's own Markdown leaves out the navigation, which a call for links wants.
            headers={"Accept": _ACCEPT_HTML if load.links else _ACCEPT_MARKDOWN},
            trust=load.trust,
            cookies=load.cookies,
            permits=lambda host: not load.parent or self._rule.permits(load.parent, host),
            max_bytes=download_limit,
            timeout=patience(_PLAIN_SECONDS),
            keeps_part=True,
        )

    async def _read_file(self, response: Response, kind: Format) -> Outcome:
        if response.is_cut_off and kind not in (Format.TEXT, Format.MARKDOWN):
            return _broke_off(response)
        page = await self._files.read(response.body, response.content_type, response.url)
        # A server's converter also converts shells and walls. The browser gets their HTML.
        if kind is Format.MARKDOWN and isinstance(page, Document) and says_nothing(page.content):
            failure = PageError("The site's Markdown holds no content.", "no content as Markdown")
            return Miss(failure, Obstacle.NEEDS_SCRIPTS)
        return with_caveats(page, *[BROKE_OFF] * response.is_cut_off)

    async def _read_page(self, load: _Load, response: Response) -> Outcome:
        markup = await self._files.parse(len(response.body), partial(_read_html, load, response))
        if outcome := await self._forwarded(load, response, markup):
            return outcome
        if not load.parent:
            if source := await self._viewers_source(load, response, markup.viewer):
                return source
            if markup.gaps.frames and not (markup.wall or markup.is_shell):
                return await self._with_frames(load, response, markup)
        return _outcome(response, markup)

    async def _forwarded(self, load: _Load, response: Response, markup: Markup) -> Outcome | None:
        # A page that sets a cookie and reloads itself has more to say the second time.
        is_door = markup.reloads and "set-cookie" in response.headers and load.forwards > 0
        if not (target := response.url if is_door else markup.forward):
            return None
        if not load.forwards:
            message = f"The page forwards more than {MAX_FORWARDS} times. Try another."
            return Miss.of(LimitError(message)) if markup.is_notice else None
        outcome = await self._fetch(replace(load.onward(target), forwards=load.forwards - 1))
        return outcome if markup.is_notice or not isinstance(outcome, Miss) else None

    async def _viewers_source(
        self, load: _Load, response: Response, viewer: Viewer
    ) -> Document | None:
        sources = list(viewer.sources)
        set_ups = list(viewer.set_ups)
        for address in islice(set_ups, _MOST_SOURCES):  # a script may add its file of settings
            with suppress(LookupFailure):
                code = (await self._download(load.part(address, response))).text
                sources += descriptions_in(code, response.url)
                set_ups += configs_in(code, response.url)
        for address in sources[:_MOST_SOURCES]:
            part = replace(load.part(address, response), is_markdown=viewer.is_markdown)
            source = await self._fetch(part)
            # A site that answers every path with the viewer gives markup.
            if not (isinstance(source, Document) and source.means is Means.FILE):
                continue
            if viewer.is_markdown:
                note = viewer.index and f"The site's other pages are listed in {viewer.index}"
            elif any(isinstance(node, Entry) for node in walk(source.content.blocks)):
                others = " ".join(other for other in sources[:6] if other != address)
                note = others and f"The viewer also lists {others}"
            else:
                continue
            return replace(source, endnotes=(note,) if note else ())
        return None

    async def _with_frames(self, load: _Load, response: Response, markup: Markup) -> Outcome:
        read: dict[str, Document] = {}

        async def read_frame(address: str) -> None:
            frame = await self._fetch(load.part(address, response))
            if isinstance(frame, Document) and not frame.is_provisional:
                read[address] = frame

        host, frames = host_of(response.url), markup.gaps.frames
        own = [address for address in frames if self._rule.is_own(host, host_of(address))]
        with anyio.move_on_after(patience(_PARTS_SECONDS)):
            async with anyio.create_task_group() as reading:
                for address in own[:_MOST_FRAMES]:
                    reading.start_soon(read_frame, address)
        panels = (_panel(read[address]) for address in own if address in read)
        markup = replace(
            markup,
            content=replace(markup.content, blocks=(*markup.content.blocks, *panels)),
            gaps=replace(markup.gaps, frames=tuple(one for one in frames if one not in read)),
        )
        seconds = min((frame.fresh_seconds for frame in read.values()), default=math.inf)
        return _fresh_at_most(_outcome(response, markup), seconds)


def _read_html(load: _Load, response: Response) -> Markup:
    html = decode_html(response.body, response.content_type, response.url)
    route = "".join(load.url.partition("#")[1:]) * ("#" not in response.url)
    return read_markup(html, response.url + route, links=load.links, headers=response.headers)


def _outcome(response: Response, markup: Markup) -> Outcome:
    url = response.url
    if markup.wall is Wall.BOT:
        return replace(walled(markup.wall, url), obstacle=Obstacle.PLAIN_REFUSED)
    if markup.wall in (Wall.CONSENT, Wall.ERROR) and markup.is_shell:
        return replace(walled(markup.wall, url), obstacle=Obstacle.NEEDS_SCRIPTS)
    if markup.wall:
        return walled(markup.wall, url)
    # Some servers leave only the last bytes off a compressed stream.
    is_cut_off = response.is_cut_off and b"</html" not in response.body[-200:].lower()
    if markup.is_blank and is_cut_off:
        return _broke_off(response)
    document = None if markup.is_blank else markup.as_document(url)
    outcome: Outcome = document or blank_page()
    if markup.is_shell:
        outcome = Miss(PageError(*_BUILT_BY_SCRIPT), Obstacle.NEEDS_SCRIPTS, document)
    return with_caveats(outcome, *[BROKE_OFF] * is_cut_off)


def _broke_off(response: Response) -> Miss:
    message = f"{host_of(response.url)} broke off before the end of its reply. Try again."
    return Miss.of(ConnectionBroke(message))


def _panel(frame: Document) -> Panel:
    title = frame.content.metadata.title
    return Panel(Text(f"In a frame of the page: {title or frame.url}"), frame.content.blocks)


def _fresh_at_most(outcome: Outcome, seconds: float) -> Outcome:
    if isinstance(outcome, Document | Picture):
        return replace(outcome, fresh_seconds=min(seconds, outcome.fresh_seconds))
    if outcome.so_far:
        return replace(outcome, so_far=replace(outcome.so_far, fresh_seconds=seconds))
    return outcome
