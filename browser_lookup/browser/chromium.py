"""Chromium's life: started on first need and after a crash, stopped when idle."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Browser

from browser_lookup.browser.launch import Launched, driver, launch, refuse_if_barred
from browser_lookup.errors import BrowserBarred, BrowserError
from browser_lookup.net.cross_host import site_of
from browser_lookup.net.gate import Gatekeeper
from browser_lookup.settings import Settings

IDLE_SECONDS = 300.0

_SPAWNING_SECONDS = 0.03
_WATCH_SECONDS = 1
_ANSWER_SECONDS = 3


@dataclass
class _Life:
    """One browser process, from launch to exit."""

    launched: Launched | None = None
    failure: Exception | None = None
    leases: int = 0
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    """Cancelling it, or reaching its deadline, stops the browser."""
    ready: anyio.Event = field(default_factory=anyio.Event)
    ended: anyio.Event = field(default_factory=anyio.Event)

    @property
    def over(self) -> bool:
        died = self.launched is not None and not self.launched.alive
        return died or self.scope.cancel_called or self.ended.is_set()


class Chromium:
    def __init__(
        self,
        settings: Settings,
        gates: Gatekeeper,
        tasks: TaskGroup,
        *,
        headless: bool = True,
        idle_seconds: float = IDLE_SECONDS,
    ) -> None:
        self._settings = settings
        self._gates = gates
        self._tasks = tasks
        self._headless = headless
        self._idle_seconds = idle_seconds
        self._life: _Life | None = None
        # Looking for a policy costs a page, which a first read or screenshot should not wait for.
        self._wary = settings.browser_enabled or not headless

    @property
    def running(self) -> bool:
        return bool(self._life and self._life.launched and not self._life.over)

    @property
    def program(self) -> Path | None:
        """Of the browser that was started last."""
        return self._life.launched.program if self._life and self._life.launched else None

    @asynccontextmanager
    async def lease(self) -> AsyncIterator[Browser]:
        """The running browser, which is not stopped for idleness until the lease ends."""
        if self._life is None or self._life.over:
            self._life = _Life()
            # In a task of its own, so that one caller's cancellation spoils no other's launch.
            self._tasks.start_soon(self._live, self._life)
            self._tasks.start_soon(_load_suffix_list)
        life = self._life
        life.leases += 1
        life.scope.deadline = math.inf
        try:
            await life.ready.wait()
            if life.launched is None:
                raise life.failure or BrowserError("The browser was stopped. Try again.")
            yield life.launched.browser
        except BrowserError:
            await self.check_policy()
            raise
        finally:
            life.leases -= 1
            if not life.leases:
                life.scope.deadline = anyio.current_time() + self._idle_seconds

    @asynccontextmanager
    async def attach(self, endpoint: str) -> AsyncIterator[Browser]:
        """The user's own browser, which is left running. Raises Playwright's error on failure."""
        async with driver() as playwright:
            yield await playwright.chromium.connect_over_cdp(endpoint, no_defaults=True)

    async def check_policy(self) -> None:
        """Raises if a policy bars the running browser. The next lease then looks for another."""
        if not self._wary and (life := self._life) and life.launched and not life.over:
            try:
                with anyio.move_on_after(_ANSWER_SECONDS):
                    await refuse_if_barred(life.launched)
            except BrowserBarred:
                self._wary = True
                life.scope.cancel()
                raise

    async def stop(self) -> None:
        """Ends the browser, leased or not. The next lease starts another."""
        if life := self._life:
            life.scope.cancel()
            await life.ended.wait()

    async def aclose(self) -> None:
        await self.stop()

    async def _live(self, life: _Life) -> None:
        try:
            with life.scope:
                async with launch(
                    self._settings, self._gates, headless=self._headless, wary=self._wary
                ) as launched:
                    launched.browser.on("disconnected", lambda _: life.scope.cancel())
                    life.launched = launched
                    life.ready.set()
                    while launched.alive:  # noqa: ASYNC110 (no event tells of every death)
                        await anyio.sleep(_WATCH_SECONDS)
        except Exception as failure:  # handed to those who wait; the server goes on
            life.failure = failure
        finally:
            life.ready.set()
            life.ended.set()


async def _load_suffix_list() -> None:
    """While the driver starts, rather than when the first page asks for another host."""
    await anyio.sleep(_SPAWNING_SECONDS)
    await anyio.to_thread.run_sync(site_of, "example.com")
