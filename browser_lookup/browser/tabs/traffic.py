"""Pauses a browser's requests over CDP, and has each tab's guard decide on them.

The browser's session sees every move of every window, even a new window's first. A tab's own
session sees what the page loads. A new window has no session yet, so until it has one the
browser's session pauses everything.
"""

from contextlib import suppress
from typing import Any, Self

import anyio
from playwright.async_api import Browser, CDPSession, Error

from browser_lookup.browser.tabs.guards import GatedGuard, Guard, is_web

_CONTENT_TYPES = ("Document", "Script", "XHR", "Fetch")
_MOVES = {"patterns": [{"resourceType": "Document"}]}
_EVERYTHING = {"patterns": [{"urlPattern": "*"}]}


class Traffic:
    def __init__(self, session: CDPSession) -> None:
        self._session = session
        self._guards: dict[str, Guard] = {}
        self._arriving: set[str] = set()
        self._unwanted: set[str] = set()
        self._patterns: dict[str, Any] | None = None
        self._changing = anyio.Lock()

    @classmethod
    async def watch(cls, browser: Browser) -> Self:
        session = await browser.new_browser_cdp_session()
        traffic = cls(session)
        session.on("Target.targetCreated", traffic._on_created)
        session.on("Target.targetDestroyed", traffic._on_destroyed)
        session.on("Fetch.requestPaused", traffic._on_paused)
        await session.send("Target.setDiscoverTargets", {"discover": True})
        return traffic

    async def aclose(self) -> None:
        await self._session.detach()

    async def answers(self) -> bool:
        """Playwright does not report the end of a browser whose driver ended with it."""
        try:
            await self._session.send("Browser.getVersion")
        except Error:
            return False
        return True

    def guard_of(self, target: str) -> Guard | None:
        return self._guards.get(target)

    async def describe(self, target: str) -> dict[str, Any]:
        """Title and URL, from the browser itself: a busy page cannot hold this up."""
        reply = await self._session.send("Target.getTargetInfo", {"targetId": target})
        return dict(reply["targetInfo"])

    async def guard(self, target: str, session: CDPSession, guard: Guard) -> None:
        self._guards[target] = guard
        await session.send("Fetch.enable", _EVERYTHING)
        self._arriving.discard(target)
        await self._update_patterns()

    async def unguard(self, target: str, session: CDPSession) -> None:
        await self._on_destroyed({"targetId": target})
        await session.send("Fetch.disable")

    async def close_window(self, guard: Guard) -> None:
        """Gives up on a window that has not become a tab."""
        for target in [target for target in self._arriving if self._guards[target] is guard]:
            await self._session.send("Target.closeTarget", {"targetId": target})

    async def decide(self, session: CDPSession, target: str, event: dict[str, Any]) -> None:
        """Answers one paused request of the tab `target`."""
        guard, url, kind = self._guards.get(target), event["request"]["url"], event["resourceType"]
        is_move = kind == "Document" and event["frameId"] == target
        if guard is None or not is_web(url):
            allowed = target not in self._unwanted
        elif is_move:
            allowed = await guard.allows_move(url)
        else:
            allowed = await guard.allows_request(url)
            if not allowed and kind in _CONTENT_TYPES and isinstance(guard, GatedGuard):
                guard.note_blocked(url)
        request = {"requestId": event["requestId"]}
        with suppress(Error):  # the request, or its tab, is gone
            if allowed:
                await session.send("Fetch.continueRequest", request)
                return
            # An aborted move shows no error page, so the tab stays where it was.
            reason = "Aborted" if is_move else "BlockedByClient"
            await session.send("Fetch.failRequest", request | {"errorReason": reason})
            if is_move and (target in self._unwanted or target in self._arriving):
                await self._session.send("Target.closeTarget", {"targetId": target})

    def _on_created(self, event: dict[str, Any]) -> None:
        info = event["targetInfo"]
        if info["type"] == "page" and info.get("openerId") in self._unwanted:
            self._unwanted.add(info["targetId"])
        elif info["type"] == "page" and (opener := self._guards.get(info.get("openerId"))):
            if guard := opener.admit_window():
                self._guards[info["targetId"]] = guard
                self._arriving.add(info["targetId"])
            else:
                self._unwanted.add(info["targetId"])

    async def _on_destroyed(self, event: dict[str, Any]) -> None:
        target = event["targetId"]
        self._unwanted.discard(target)
        self._arriving.discard(target)
        if guard := self._guards.pop(target, None):
            guard.release()
            await self._update_patterns()

    async def _on_paused(self, event: dict[str, Any]) -> None:
        if event["frameId"] in self._arriving:
            await self._update_patterns()
        await self.decide(self._session, event["frameId"], event)

    async def _update_patterns(self) -> None:
        async with self._changing:
            wanted = _EVERYTHING if self._arriving else _MOVES if self._guards else None
            if wanted != self._patterns:
                with suppress(Error):  # the browser is gone
                    await self._session.send("Fetch.enable" if wanted else "Fetch.disable", wanted)
                    self._patterns = wanted
