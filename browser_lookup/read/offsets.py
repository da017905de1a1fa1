"""What lets an offset mean the same from one call to the next."""

from dataclasses import replace
from hashlib import sha256

import anyio

from browser_lookup.cache import Cache
from browser_lookup.cache.recent import Recent
from browser_lookup.document.blocks import plain_text
from browser_lookup.read.document import Document
from browser_lookup.read.page_cache import PageRequest

_DIGEST_SECONDS = 86_400
_CHANGED = (
    "The page changed since the last part was read, so this part may repeat or skip text. "
    "Leave out offset to start again."
)


class Offsets:
    """The last pages read stay in memory, even those that the cache may not keep.

    Where a page has to be fetched again, a digest of its text shows whether it changed.
    """

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._held = Recent[PageRequest, Document](most=8, seconds=1800)
        self._digests = Recent[PageRequest, str](most=500, seconds=_DIGEST_SECONDS)

    def held(self, request: PageRequest) -> Document | None:
        return self._held.get(request)

    def hold(self, request: PageRequest, document: Document) -> None:
        if self._cache.store:
            self._held.put(request, document)

    async def mark(self, request: PageRequest, document: Document, continues: bool) -> Document:
        """Notes that a part of this text is given. Adds a note if the last was of another."""
        key = request.key("digest")
        digest = await anyio.to_thread.run_sync(_digest, document)
        last = self._digests.get(request)
        if last is None and continues:  # the command line reads each part in a new process
            last = await self._cache.get(key, str)
        self._digests.put(request, digest)
        if digest != last:
            await self._cache.put(key, str, _DIGEST_SECONDS, digest)
        has_changed = continues and last not in (None, digest)
        return replace(document, notes=(_CHANGED, *document.notes)) if has_changed else document


def _digest(document: Document) -> str:
    text = plain_text(document.content.blocks)
    return sha256(text.encode(errors="replace")).hexdigest()[:16]
