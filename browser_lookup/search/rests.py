"""Providers that refused are left alone for a while."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from browser_lookup.cache import Cache
from browser_lookup.errors import ServiceRefused
from browser_lookup.search.providers.base import SetupFault
from browser_lookup.search.results import Rest

DEFAULT_SECONDS = 180
SETUP_FAULT_SECONDS = 60
LONGEST_SECONDS = 86_400


class Rests:
    """Kept in the cache, where other processes see and end them; failing that, in memory."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._known: dict[str, Rest] = {}

    async def current(self, label: str) -> Rest | None:
        rest = self._known.get(label)
        if not _is_running(rest):
            rest = await self._cache.get(_key(label), Rest)
        return rest if _is_running(rest) else None

    async def begin(self, label: str, refusal: ServiceRefused) -> Rest:
        needs_mending = isinstance(refusal, SetupFault)
        usual = SETUP_FAULT_SECONDS if needs_mending else DEFAULT_SECONDS
        asked = usual if refusal.retry_after is None else refusal.retry_after
        seconds = min(max(asked, 0), LONGEST_SECONDS)
        rest = Rest(refusal.brief, datetime.now(UTC) + timedelta(seconds=seconds), needs_mending)
        self._known[label] = rest
        if not needs_mending:  # a restart with a corrected key must work at once
            await self._cache.put(_key(label), Rest, seconds, rest)
            if await self._cache.get(_key(label), Rest):
                self._known.pop(label, None)
        return rest

    async def end(self, labels: Iterable[str]) -> None:
        for label in labels:
            self._known.pop(label, None)
            await self._cache.forget(_key(label))


def _key(label: str) -> tuple[str, str]:
    return ("rest", label)


def _is_running(rest: Rest | None) -> bool:
    return rest is not None and rest.until > datetime.now(UTC)
