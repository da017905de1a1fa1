"""Keeps one browser context and the stored logins in step."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Self, cast
from urllib.parse import urlsplit

import anyio
from anyio.to_thread import run_sync
from playwright.async_api import Browser, BrowserContext, Error, Page

from browser_lookup.browser.contexts import gated_context
from browser_lookup.browser.tabs.logins import Logins, State, by_key
from browser_lookup.net.gate import Gate

_PAGE_SECONDS = 2
_ITEMS = "Object.keys(localStorage).map(name => [name, localStorage.getItem(name)])"


class LoginSync:
    def __init__(self, context: BrowserContext, logins: Logins, stored: State) -> None:
        self.context = context
        self.has_file = bool(logins.path)
        self._logins = logins
        self._known = stored
        self._turn = anyio.Lock()

    @classmethod
    async def open(cls, browser: Browser, gate: Gate, logins: Logins, **options: Any) -> Self:
        """A gated context that starts with the stored logins."""
        stored = await run_sync(logins.load)
        origins = [
            {"origin": origin, "localStorage": [{"name": n, "value": v} for n, v in items.items()]}
            for origin, items in stored.local_storage.items()
        ]
        start = {"cookies": list(stored.cookies.values()), "origins": origins}
        context = await gated_context(browser, gate, storage_state=start, **options)
        return cls(context, logins, stored)

    async def save(self, pages: Iterable[Page]) -> None:
        """Stores the cookies, and the local storage of these pages' origins."""
        async with self._turn:
            storage = dict(self._known.local_storage)
            for page in pages:
                with (
                    anyio.move_on_after(_PAGE_SECONDS),
                    suppress(Error, AttributeError, TypeError, ValueError),
                ):
                    storage |= await _local_storage(page)
            await self._record(State(by_key(await self.context.cookies()), storage))

    async def save_every_origin(self) -> None:
        """Also those that no page shows any longer. Playwright opens a window to read them."""
        async with self._turn:
            state = await self.context.storage_state()
            storage = {
                entry["origin"]: {item["name"]: item["value"] for item in entry["localStorage"]}
                for entry in state["origins"]
            }
            await self._record(State(by_key(state["cookies"]), storage))

    async def take_new_cookies(self) -> None:
        """Picks up a sign-in that `browser-lookup login` or another server has made meanwhile."""
        async with self._turn:
            stored, known = await run_sync(self._logins.load), self._known.cookies
            new = {key: one for key, one in stored.cookies.items() if known.get(key) != one}
            if new:
                await self.context.add_cookies(cast(Any, list(new.values())))
                self._known = State({**known, **new}, self._known.local_storage)

    async def _record(self, state: State) -> None:
        if state != self._known:
            await run_sync(self._logins.record, self._known, state)
            self._known = state


async def _local_storage(page: Page) -> dict[str, dict[str, str]]:
    # The origin is the browser's word, never the page's.
    origin = _origin(page.url)
    items = await page.evaluate(_ITEMS)
    if not origin.startswith("http") or origin != _origin(page.url):
        return {}
    return {origin: {str(name): str(value) for name, value in items}}


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
