"""Providers that refused are left alone for a while, and for longer if they refuse again."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from browser_lookup.errors import ServiceRefused
from browser_lookup.search.notebook import Notebook
from browser_lookup.search.providers.base import Challenge, SetupFault
from browser_lookup.search.results import Rest

DEFAULT_SECONDS = 180
CHALLENGE_SECONDS = 600
SETUP_FAULT_SECONDS = 60
LONGEST_GUESS_SECONDS = 6 * 3600
LONGEST_SECONDS = 86_400


class Rests:
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook

    async def latest(self, label: str) -> Rest | None:
        """Running or over, unless the provider has answered since."""
        return await self._notebook.read(_key(label), Rest)

    async def current(self, label: str) -> Rest | None:
        rest = await self.latest(label)
        return rest if rest and rest.is_running else None

    async def begin(self, label: str, refusal: ServiceRefused) -> Rest:
        earlier = await self.latest(label)
        if earlier and earlier.is_running:  # requests that were out together count as one
            return earlier
        repeats = earlier.repeats + 1 if earlier else 0
        seconds, needs_mending = _length(refusal, repeats), isinstance(refusal, SetupFault)
        now = datetime.now(UTC)
        rest = Rest(refusal.brief, now + timedelta(seconds=seconds), needs_mending, repeats, now)
        # A restart with a corrected key must work at once.
        kept = 0 if needs_mending else seconds + LONGEST_SECONDS
        await self._notebook.write(_key(label), rest, kept)
        return rest

    async def end(self, labels: Iterable[str]) -> None:
        for label in labels:
            await self._notebook.erase(_key(label))


def _length(refusal: ServiceRefused, repeats: int) -> float:
    if isinstance(refusal, SetupFault):
        return SETUP_FAULT_SECONDS
    if refusal.retry_after is not None:
        return min(max(refusal.retry_after, 0), LONGEST_SECONDS)
    first = CHALLENGE_SECONDS if isinstance(refusal, Challenge) else DEFAULT_SECONDS
    return min(first << repeats, LONGEST_GUESS_SECONDS)


def _key(label: str) -> tuple[str, str]:
    return ("rest", label)
