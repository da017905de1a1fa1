"""From a URL to a Document: the cache, a site's rule, the page, the browser, third parties."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from browser_lookup.cache import Cache
from browser_lookup.errors import (
    AddressRefused,
    BrowserError,
    LookupFailure,
    NeedsBrowser,
    NothingToRead,
    PageError,
)
from browser_lookup.net.client import HttpClient
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import normalise_url
from browser_lookup.read.document import Document, Picture, Render, with_setbacks
from browser_lookup.read.pages import PageLoader, Unfinished
from browser_lookup.read.relays import Relays
from browser_lookup.read.sites.rules import SiteRules
from browser_lookup.read.walls import Wall
from browser_lookup.settings import Settings

if TYPE_CHECKING:
    from browser_lookup.browser.visits import Visitor

_CACHE_SECONDS = 3600
_PROVISIONAL_SECONDS = 300
"""Long enough to page through what there was."""


@dataclass(frozen=True, slots=True)
class _Stored:
    page: Document | Picture

    @property
    def seconds(self) -> int:
        is_provisional = isinstance(self.page, Document) and self.page.is_provisional
        return _PROVISIONAL_SECONDS if is_provisional else _CACHE_SECONDS


@dataclass(frozen=True, slots=True)
class _Request:
    url: str
    trust: Trust
    links: bool

    def key(self, kind: str) -> tuple[object, ...]:
        # A fragment such as "#/inbox" or "#id=7" picks the content; "#usage" is a place in it.
        address, _, fragment = self.url.partition("#")
        is_route = any(mark in fragment for mark in "/!=")
        return (kind, self.url if is_route else address, self.trust.name, self.links)


class Reader:
    def __init__(
        self, settings: Settings, http: HttpClient, cache: Cache, visitor: Callable[[], "Visitor"]
    ) -> None:
        self._cache = cache
        self._pages = PageLoader(http, visitor)
        self._sites = SiteRules(http, self._pages)
        self._relays = Relays(settings, http)
        # With no private address allowed both kinds of trust are alike, and share their pages.
        self._named_trust = Trust.NAMED if settings.allow_private_urls else Trust.PUBLIC

    async def read(
        self, url: str, *, named: bool, render: Render = Render.AUTO, links: bool = False
    ) -> Document | Picture:
        """`named` says that a call gave the URL, rather than a page or a search result."""
        request = _Request(normalise_url(url), self._named_trust if named else Trust.PUBLIC, links)
        if render is Render.ALWAYS:
            return await self._rendered(request, None)
        try:
            return await self._static(request)
        except NeedsBrowser as reason:
            if render is Render.NEVER:
                raise
            return await self._rendered(request, reason)

    async def from_html(self, html: str, url: str) -> Document:
        """What an open tab shows, be it a login form or nothing at all."""
        return Document(url, (await self._pages.examine(html, url)).content)

    async def _static(self, request: _Request) -> Document | Picture:
        async def produce() -> _Stored:
            try:
                return _Stored(await self._sites.read(request.url, request.trust, request.links))
            except (NeedsBrowser, NothingToRead):
                raise
            except PageError as error:
                return _Stored(await self._relays.read(request.url, error, links=request.links))

        return await self._remember(request.key("page"), produce)

    async def _rendered(self, request: _Request, reason: NeedsBrowser | None) -> Document | Picture:
        caveats: list[str] = getattr(reason, "__notes__", [])

        async def produce() -> _Stored:
            stored = _Stored(with_setbacks(await self._render(request, reason), *caveats))
            # From now on offsets refer to this text, whether or not a call repeats `render`.
            await self._cache.put(request.key("page"), _Stored, stored.seconds, stored)
            return stored

        try:
            return await self._remember(request.key("rendered page"), produce)
        except LookupFailure as error:
            if isinstance(reason, Unfinished) and not _is_final(error):
                note = f"This may be incomplete: the browser could not add to it ({error.brief})."
                return with_setbacks(reason.so_far, *caveats, note)
            if reason and isinstance(error, BrowserError):
                caveats = [*caveats, f"The page needs a browser ({reason.brief})."]
            message = " ".join([*caveats, str(error), self._sites.advice(request.url)]).strip()
            raise type(error)(message, error.brief) from error

    async def _remember(
        self, key: tuple[object, ...], produce: Callable[[], Awaitable[_Stored]]
    ) -> Document | Picture:
        is_fresh = False

        async def produce_fresh() -> _Stored:
            nonlocal is_fresh
            is_fresh = True
            return await produce()

        stored = await self._cache.remember(key, _Stored, _CACHE_SECONDS, produce_fresh)
        if is_fresh and stored.seconds < _CACHE_SECONDS:
            await self._cache.put(key, _Stored, stored.seconds, stored)
        return stored.page

    async def _render(self, request: _Request, reason: NeedsBrowser | None) -> Document | Picture:
        url, trust, links = request.url, request.trust, request.links
        try:
            return await self._pages.render(self._sites.browser_url(url), trust, links=links)
        except NothingToRead:
            raise
        except (PageError, BrowserError) as error:
            # A call may ask to render what turns out to be a PDF or an image.
            if reason is None and (file := await self._pages.fetch_file(url, trust, links=links)):
                return file
            return await self._relays.read(url, error, links=links)


def _is_final(error: LookupFailure) -> bool:
    """Whether the browser showed that what the page said without scripts was only a front."""
    return isinstance(error, AddressRefused | NothingToRead) or error.brief == Wall.LOGIN.value
