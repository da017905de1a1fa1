"""Spacing the requests to a service that blocks clients which hurry."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio

from browser_lookup.errors import NetworkError


class Pacer:
    """One request at a time, in order of arrival. The first after a lull goes at once."""

    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._queue = anyio.Lock()
        self._next_start = -math.inf

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._pause:
            yield
            return
        async with self._queue:
            await anyio.sleep_until(self._next_start)
            yield

    @asynccontextmanager
    async def sending(self) -> AsyncIterator[None]:
        """Starts the pause. A turn that sends nothing does not delay the next."""
        previous, self._next_start = self._next_start, anyio.current_time() + self._pause
        try:
            yield
        except NetworkError:
            self._next_start = previous
            raise
