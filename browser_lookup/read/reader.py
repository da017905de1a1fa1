"""The reading ladder: the cache, a site's rule, the page, the browser, third parties."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from browser_lookup.cache import Cache
from browser_lookup.errors import BrowserError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import normalise_url, page_address
from browser_lookup.read.document import Document, Picture, with_setbacks
from browser_lookup.read.formats.reader import FileReader
from browser_lookup.read.misses import Miss, Obstacle, Outcome
from browser_lookup.read.pages import PageLoader
from browser_lookup.read.relays import Relays
from browser_lookup.read.shelf import Copy, PageRequest, Shelf
from browser_lookup.read.sites.rules import SiteRules
from browser_lookup.settings import Settings

if TYPE_CHECKING:
    from browser_lookup.browser.visits import Visitor

_UNFINISHED = "This may be incomplete: the page builds some of its content by script."


class Reader:
    def __init__(
        self,
        settings: Settings,
        http: HttpClient,
        cache: Cache,
        files: FileReader,
        visitor: Callable[[], "Visitor"],
    ) -> None:
        self._shelf = Shelf(cache)
        self._pages = PageLoader(http, files, visitor)
        self._sites = SiteRules(http, self._pages)
        self._relays = Relays(settings, http)
        # With no private address allowed both kinds of trust are alike, and share their pages.
        self._named_trust = Trust.NAMED if settings.allow_private_urls else Trust.PUBLIC

    async def read(
        self,
        url: str,
        *,
        named: bool,
        links: bool = False,
        render: bool = False,
        may_render: Callable[[], bool] = lambda: True,
    ) -> Document | Picture:
        """`named` says that a call gave the URL, rather than a page or a search result.

        `render` asks for the browser. Otherwise `may_render` is asked if the page needs it.
        """
        request = PageRequest(
            normalise_url(url), self._named_trust if named else Trust.PUBLIC, links
        )
        if render:
            outcome = await self._shelf.get_or_read(Copy.RENDERED, request, self._on_demand)
        else:
            outcome = await self._shelf.get_or_read(Copy.BEST, request, self._without_browser)
        if isinstance(miss := outcome, Miss) and miss.obstacle is Obstacle.NEEDS_BROWSER:
            if may_render():
                outcome = await self._shelf.get_or_read(
                    Copy.RENDERED, request, lambda _: self._in_browser(request, miss)
                )
            elif miss.so_far:
                return with_setbacks(miss.so_far, *miss.caveats, _UNFINISHED)
        if isinstance(outcome, Miss):
            raise outcome.failure.amid(outcome.caveats, self._sites.advice(request.url))
        return outcome

    async def from_html(self, html: str, url: str) -> Document:
        """What an open tab shows, be it a login form or nothing at all."""
        return Document(url, (await self._pages.examine(html, url)).content)

    async def _without_browser(self, request: PageRequest) -> Outcome:
        url = page_address(request.url)
        by_rule = await self._sites.read(url)
        caveats: tuple[str, ...] = ()
        if isinstance(by_rule, Miss) and by_rule.obstacle is Obstacle.UNAVAILABLE:
            caveats = by_rule.caveats
        elif by_rule:
            return by_rule
        outcome = await self._pages.fetch(url, request.trust, links=request.links)
        return _with_caveats(await self._or_relayed(request, outcome), caveats)

    async def _in_browser(self, request: PageRequest, earlier: Miss) -> Outcome:
        outcome = await self._or_relayed(request, await self._render(request))
        caveats = earlier.caveats
        if isinstance(outcome, Miss):
            if earlier.so_far and outcome.obstacle not in (Obstacle.LOGIN, Obstacle.FINAL):
                cause = outcome.failure.brief
                note = f"This may be incomplete: the browser could not add to it ({cause})."
                outcome = with_setbacks(earlier.so_far, note)
            elif isinstance(outcome.failure, BrowserError):
                caveats += (f"The page needs a browser ({earlier.failure.brief}).",)
        outcome = _with_caveats(outcome, caveats)
        await self._shelf.put(Copy.BEST, request, outcome)
        return outcome

    async def _on_demand(self, request: PageRequest) -> Outcome:
        outcome = await self._render(request)
        if isinstance(outcome, Miss) and outcome.obstacle is Obstacle.TURNED_AWAY:
            # A call may ask to render what turns out to be a PDF or an image.
            file = await self._pages.fetch_file(request.url, request.trust)
            outcome = file or outcome
        outcome = await self._or_relayed(request, outcome)
        # From now on offsets refer to this text, whether or not a call repeats `render`.
        await self._shelf.put(Copy.BEST, request, outcome)
        return outcome

    async def _render(self, request: PageRequest) -> Outcome:
        url = self._sites.browser_url(request.url)
        return await self._pages.render(url, request.trust)

    async def _or_relayed(self, request: PageRequest, outcome: Outcome) -> Outcome:
        if isinstance(outcome, Miss) and outcome.obstacle in (Obstacle.TURNED_AWAY, Obstacle.LOGIN):
            return await self._relays.read(request.url, outcome)
        return outcome


def _with_caveats(outcome: Outcome, caveats: tuple[str, ...]) -> Outcome:
    if isinstance(outcome, Miss):
        return replace(outcome, caveats=(*caveats, *outcome.caveats))
    return with_setbacks(outcome, *caveats)
