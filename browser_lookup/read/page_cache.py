"""The pages in the cache: under which address each is kept, and for how long."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from urllib.parse import unquote

from browser_lookup.cache import Cache
from browser_lookup.document.blocks import walk
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import page_address
from browser_lookup.read.document import Document, Means, Picture
from browser_lookup.read.freshness import UNSTATED_SECONDS, may_hold_secret
from browser_lookup.read.outcomes import Miss, Outcome


class Copy(StrEnum):
    BEST = "page"
    """For a call that leaves the means to us."""
    RENDERED = "rendered page"


@dataclass(frozen=True, slots=True)
class PageRequest:
    url: str
    trust: Trust
    links: bool

    def key(self, kind: str) -> tuple[object, ...]:
        return (str(kind), self.url, self.trust.name, self.links)


@dataclass(frozen=True, slots=True)
class _Stored:
    page: Document | Picture


class PageCache:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    async def get_or_read(
        self, copy: Copy, request: PageRequest, read: Callable[[PageRequest], Awaitable[Outcome]]
    ) -> Outcome:
        """Identical calls in flight share one reading. A miss is not kept."""

        async def work() -> Outcome:
            if page := await self.get(copy, request):
                return page
            await self.put(copy, request, outcome := await read(request))
            return outcome

        return await self._cache.share(request.key(copy), work)

    async def put(self, copy: Copy, request: PageRequest, outcome: Outcome) -> None:
        if isinstance(outcome, Miss):
            return
        seconds = (
            0 if any(map(may_hold_secret, (request.url, outcome.url))) else outcome.fresh_seconds
        )
        if isinstance(outcome, Document) and outcome.is_provisional:
            seconds = min(seconds, UNSTATED_SECONDS)
        if not _is_rendered(outcome):
            request = replace(request, url=page_address(request.url))
        seconds -= max((datetime.now(UTC) - outcome.retrieved).total_seconds(), 0)
        if seconds > 0:
            await self._cache.put(request.key(copy), _Stored, seconds, _Stored(outcome))

    async def get(self, copy: Copy, request: PageRequest) -> Document | Picture | None:
        for url in dict.fromkeys((request.url, page_address(request.url))):
            stored = await self._cache.get(replace(request, url=url).key(copy), _Stored)
            if stored and (url == request.url or _holds_for(stored.page, request.url)):
                return stored.page
        return None


def _is_rendered(page: Document | Picture) -> bool:
    return isinstance(page, Document) and page.means is Means.BROWSER


def _holds_for(page: Document | Picture, url: str) -> bool:
    """Whether the page at the bare address serves for the fragment too, which only scripts see."""
    fragment = unquote(url.partition("#")[2])
    if not (fragment and isinstance(page, Document) and _is_rendered(page)):
        return True
    return any(fragment in node.anchors for node in walk(page.content.blocks))
