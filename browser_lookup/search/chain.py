"""Asking providers in turn until one answers well, without waiting long for a slow one."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import anyio

from browser_lookup.deadline import patience
from browser_lookup.errors import LookupFailure, NetworkError, ServiceRefused
from browser_lookup.net.services import service_failure
from browser_lookup.search.providers.base import Provider
from browser_lookup.search.sifting import Listing

PATIENCE_SECONDS = 2.5
LAST_RESORT_PATIENCE_SECONDS = 5
CHAIN_SECONDS = 20


@dataclass(frozen=True)
class Attempt:
    provider: Provider
    result: Listing | LookupFailure

    @property
    def is_good(self) -> bool:
        result = self.result
        return isinstance(result, Listing) and bool(result.results) and result.is_related


class Chain:
    """One run down a list of providers.

    The endpoints of one service form a lane, where the next is tried only if the one before fails
    without refusing us.
    The next lane starts when this one ends without a good answer, or is slow; a slow lane keeps
    running, and the first good answer stops them all.
    """

    def __init__(
        self, providers: Sequence[Provider], ask: Callable[[Provider], Awaitable[Listing]]
    ) -> None:
        self._providers = providers
        self._ask = ask
        self._attempts: dict[Provider, Attempt] = {}

    async def run(self) -> list[Attempt]:
        """What became of each provider that was asked, in their order of preference."""
        lanes = [list(lane) for _, lane in groupby(self._providers, lambda p: p.label)]
        endings: list[anyio.Event] = []
        # Ends before the call does, so that there is time to say who failed and why.
        with anyio.move_on_after(patience(CHAIN_SECONDS, 0.8)) as scope:
            async with anyio.create_task_group() as tasks:
                for lane in lanes:
                    if lane is lanes[-1] and lane[0].home and not await self._is_needed(endings):
                        break
                    endings.append(anyio.Event())
                    tasks.start_soon(self._run_lane, lane, endings[-1], scope)
                    with anyio.move_on_after(patience(PATIENCE_SECONDS, 1 / 3)):
                        await endings[-1].wait()
                    await anyio.lowlevel.checkpoint_if_cancelled()
        return [self._attempts[p] for p in self._providers if p in self._attempts]

    async def _is_needed(self, endings: Sequence[anyio.Event]) -> bool:
        """A single site's search must not outrun a slow search of the web, nor overrule one."""
        with anyio.move_on_after(patience(LAST_RESORT_PATIENCE_SECONDS)):
            for ending in endings:
                await ending.wait()
        results = (attempt.result for attempt in self._attempts.values())
        return not any(isinstance(result, Listing) and not result.results for result in results)

    async def _run_lane(
        self, lane: Sequence[Provider], ending: anyio.Event, chain: anyio.CancelScope
    ) -> None:
        result: Listing | LookupFailure | None = None
        for provider in lane:
            if provider.rendered and isinstance(result, NetworkError):
                break  # the browser goes out by the same way
            self._attempts[provider] = Attempt(
                provider, service_failure(provider.label, "no answer in time")
            )
            try:
                result = await self._ask(provider)
            except LookupFailure as failure:
                result = failure
            self._attempts[provider] = Attempt(provider, result)
            if isinstance(result, Listing | ServiceRefused):
                break
        if any(attempt.is_good for attempt in self._attempts.values()):
            chain.cancel()
        ending.set()
