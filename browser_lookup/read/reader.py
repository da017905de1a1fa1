"""The reading ladder: the cache, a site's rule, the page, the browser, third parties."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from browser_lookup.cache import Cache
from browser_lookup.cache.recent import Recent
from browser_lookup.errors import BrowserError, NetworkError, Stalled
from browser_lookup.net.agents import CONTACT_ADVICE, wants_contact
from browser_lookup.net.client import HttpClient
from browser_lookup.net.cross_host import CrossHostRule
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, normalise_url, page_address
from browser_lookup.read.document import Document, Means, Picture, with_setbacks
from browser_lookup.read.formats.reader import FileReader
from browser_lookup.read.offsets import Offsets
from browser_lookup.read.outcomes import Miss, Obstacle, Outcome, with_caveats
from browser_lookup.read.page_cache import Copy, PageCache, PageRequest
from browser_lookup.read.plain import PlainLoader
from browser_lookup.read.relays import Relays
from browser_lookup.read.rendering import Renderer, words_lost_and_gained
from browser_lookup.read.sites.rules import SiteRules
from browser_lookup.settings import Settings

if TYPE_CHECKING:
    from browser_lookup.browser.visits import Visitor

_UNFINISHED = "This may be incomplete: the page builds some of its content by script."
_LESS_IN_BROWSER = "The browser does not show all the page's text. Leave out render for the rest."
_SCRIPTS_TOOK_TEXT = "This is the page without its scripts, with which it shows less."
_A_PLACEHOLDER_WORDS = 5
"""A render that loses no more than this has only filled in the blanks."""
_A_FRONT_WORDS = 40
_AFTER_A_STALL_SECONDS = 10
"""Most hosts that keep a plain request waiting are simply down."""


class Reader:
    def __init__(
        self,
        settings: Settings,
        http: HttpClient,
        cache: Cache,
        files: FileReader,
        visitor: Callable[[], "Visitor"],
    ) -> None:
        self._settings = settings
        self._cached = PageCache(cache)
        self._offsets = Offsets(cache)
        self._loader = PlainLoader(http, files, CrossHostRule(settings))
        self._renderer = Renderer(files, self._loader, visitor)
        self._sites = SiteRules(http, self._loader)
        self._relays = Relays(settings, http)
        self._needs_browser = Recent[str, bool](most=1000, seconds=3600)
        """By host: True if only the browser got in, False once a plain request has."""

    async def read(
        self, url: str, *, named: bool, may_render: Callable[[], bool] = lambda: True
    ) -> Document | Picture:
        """`named` says that a call gave the URL, rather than a page or a search result.

        `may_render` is asked if the page needs the browser.
        """
        request = self._request(url, named, links=False)
        return self._or_raise(request, await self._climb(request, may_render))

    async def read_in_parts(
        self, url: str, *, named: bool, links: bool, render: bool, offset: int | None
    ) -> Document | Picture:
        """An offset continues the text that the last call got. It is None for an excerpt."""
        request = self._request(url, named, links)
        continues = offset is not None and offset > 0
        page: Outcome | None = self._offsets.held(request) if continues else None
        if render and not (isinstance(page, Document) and page.means is not Means.MARKUP):
            page = await self._on_demand(request)
        page = self._or_raise(request, page or await self._climb(request, lambda: True))
        if isinstance(page, Picture):
            return page
        self._offsets.hold(request, page)
        return page if offset is None else await self._offsets.mark(request, page, continues)

    async def from_html(self, html: str, url: str) -> Document:
        """What an open tab shows, be it a login form or nothing at all."""
        return Document(url, (await self._renderer.examine(html, url)).content)

    def _request(self, url: str, named: bool, links: bool) -> PageRequest:
        # With no private address allowed both kinds of trust are alike, and share their pages.
        trust = Trust.NAMED if named and self._settings.allow_private_urls else Trust.PUBLIC
        return PageRequest(normalise_url(url), trust, links)

    def _or_raise(self, request: PageRequest, outcome: Outcome) -> Document | Picture:
        if not isinstance(outcome, Miss):
            return outcome
        advice = self._sites.advice(request.url)
        lacks_contact = wants_contact(host_of(request.url)) and not self._settings.contact
        if lacks_contact and outcome.obstacle in (Obstacle.TURNED_AWAY, Obstacle.PLAIN_REFUSED):
            advice = CONTACT_ADVICE
        raise outcome.failure.amid(outcome.caveats, advice)

    async def _climb(self, request: PageRequest, may_render: Callable[[], bool]) -> Outcome:
        host, shown = host_of(request.url), None
        if self._needs_browser.get(host) and not self._sites.covers(request.url) and may_render():
            first = await self._render(request)
            if not isinstance(first, Miss):
                return first
            shown = first
        plain = await self._cached.get_or_read(Copy.BEST, request, self._without_browser)
        if not (isinstance(plain, Miss) and plain.obstacle.calls_for_browser):
            return plain
        if not may_render():
            unfinished = plain.so_far and with_setbacks(plain.so_far, *plain.caveats, _UNFINISHED)
            return unfinished or plain
        seconds = _AFTER_A_STALL_SECONDS if isinstance(plain.failure, Stalled) else math.inf
        outcome = await self._after_render(
            request, plain, shown or await self._render(request, seconds)
        )
        await self._cached.put(Copy.BEST, request, outcome := with_caveats(outcome, *plain.caveats))
        return outcome

    async def _without_browser(self, request: PageRequest) -> Outcome:
        url, caveats = page_address(request.url), tuple[str, ...]()
        by_rule = await self._sites.read(url)
        if isinstance(by_rule, Miss) and by_rule.obstacle is Obstacle.UNAVAILABLE:
            caveats = by_rule.caveats
        elif by_rule:
            return by_rule
        self._renderer.expect(url)
        outcome = await self._loader.fetch(url, request.trust, links=request.links)
        is_shell = isinstance(outcome, Miss) and outcome.obstacle is Obstacle.NEEDS_SCRIPTS
        if is_shell or (isinstance(outcome, Document) and outcome.means is Means.MARKUP):
            self._needs_browser.put(host_of(url), False)
        return with_caveats(await self._or_relayed(request, outcome), *caveats)

    async def _after_render(self, request: PageRequest, plain: Miss, shown: Outcome) -> Outcome:
        if isinstance(shown, Miss):
            relayed = await self._or_relayed(request, shown)
            return _after_both(plain, relayed) if isinstance(relayed, Miss) else relayed
        host = host_of(request.url)
        if plain.obstacle is Obstacle.PLAIN_REFUSED and self._needs_browser.get(host) is None:
            self._needs_browser.put(host, True)
        if plain.so_far and isinstance(shown, Document):
            lost, gained = await words_lost_and_gained(plain.so_far, shown)
            if lost > _A_FRONT_WORDS + 2 * gained:
                so_far = replace(plain.so_far, blocked_hosts=shown.blocked_hosts)
                return with_setbacks(so_far, _SCRIPTS_TOOK_TEXT)
        return shown

    async def _on_demand(self, request: PageRequest) -> Outcome:
        shown = await self._render(request)
        if isinstance(shown, Miss) and shown.obstacle is Obstacle.TURNED_AWAY:
            # A call may ask to render what turns out to be a PDF, an image or a viewer.
            match await self._loader.fetch(request.url, request.trust):
                case (
                    Picture() | Document(means=Means.FILE) | Miss(obstacle=Obstacle.FINAL)
                ) as file:
                    return file
        plain = await self._cached.get(Copy.BEST, request)
        if isinstance(shown, Document) and isinstance(plain, Document):
            lost, gained = await words_lost_and_gained(plain, shown)
            if lost > _A_PLACEHOLDER_WORDS + gained:
                return replace(shown, notes=(*shown.notes, _LESS_IN_BROWSER))
            if lost <= min(gained, _A_PLACEHOLDER_WORDS):
                await self._cached.put(Copy.BEST, request, shown)
        return await self._or_relayed(request, shown)

    async def _render(self, request: PageRequest, seconds: float = math.inf) -> Outcome:
        url = self._sites.browser_url(request.url)
        return await self._cached.get_or_read(
            Copy.RENDERED, request, lambda _: self._renderer.render(url, request.trust, seconds)
        )

    async def _or_relayed(self, request: PageRequest, outcome: Outcome) -> Outcome:
        if isinstance(outcome, Miss) and outcome.obstacle in (Obstacle.TURNED_AWAY, Obstacle.LOGIN):
            return await self._relays.read(request.url, outcome)
        return outcome


def _after_both(plain: Miss, shown: Miss) -> Document | Miss:
    """The most that can be said when neither a plain request nor the browser got the page."""
    if shown.obstacle in (Obstacle.LOGIN, Obstacle.FINAL):
        return shown
    if plain.so_far:
        note = f"This may be incomplete: the browser could not add to it ({shown.failure.brief})."
        return with_setbacks(plain.so_far, note)
    if isinstance(plain.failure, NetworkError):  # the browser was a long shot
        return replace(shown, failure=plain.failure)
    if isinstance(shown.failure, BrowserError):
        return replace(shown, caveats=(f"The page needs a browser ({plain.failure.brief}).",))
    return shown
