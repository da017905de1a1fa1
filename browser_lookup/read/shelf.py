"""The pages in the cache: under which address each is kept, and for how long."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from urllib.parse import unquote

from browser_lookup.cache import Cache
from browser_lookup.document.blocks import walk
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import page_address
from browser_lookup.read.document import Document, Picture
from browser_lookup.read.misses import Miss, Outcome

_SECONDS = 3600
_PROVISIONAL_SECONDS = 300
"""Long enough to page through what there was."""


class Copy(StrEnum):
    BEST = "page"
    """For a call that leaves the means to us."""
    RENDERED = "rendered page"


@dataclass(frozen=True, slots=True)
class PageRequest:
    url: str
    trust: Trust
    links: bool


@dataclass(frozen=True, slots=True)
class _Stored:
    page: Document | Picture


class Shelf:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    async def get_or_read(
        self, copy: Copy, request: PageRequest, read: Callable[[PageRequest], Awaitable[Outcome]]
    ) -> Outcome:
        """Identical calls in flight share one reading. A miss is not kept."""

        async def work() -> Outcome:
            if page := await self._get(copy, request):
                return page
            await self.put(copy, request, outcome := await read(request))
            return outcome

        return await self._cache.share(_key(copy, request), work)

    async def put(self, copy: Copy, request: PageRequest, outcome: Outcome) -> None:
        if isinstance(outcome, Miss):
            return
        is_provisional = isinstance(outcome, Document) and outcome.is_provisional
        if not (isinstance(outcome, Document) and outcome.is_rendered):
            request = replace(request, url=page_address(request.url))
        seconds = _PROVISIONAL_SECONDS if is_provisional else _SECONDS
        await self._cache.put(_key(copy, request), _Stored, seconds, _Stored(outcome))

    async def _get(self, copy: Copy, request: PageRequest) -> Document | Picture | None:
        for url in dict.fromkeys((request.url, page_address(request.url))):
            stored = await self._cache.get(_key(copy, replace(request, url=url)), _Stored)
            if stored and (url == request.url or _holds_for(stored.page, request.url)):
                return stored.page
        return None


def _key(copy: Copy, request: PageRequest) -> tuple[object, ...]:
    return (copy.value, request.url, request.trust.name, request.links)


def _holds_for(page: Document | Picture, url: str) -> bool:
    """Whether the page at the bare address serves for the fragment too, which only scripts see."""
    fragment = unquote(url.partition("#")[2])
    if not (fragment and isinstance(page, Document) and page.is_rendered):
        return True
    return any(fragment in node.anchors for node in walk(page.content.blocks))
