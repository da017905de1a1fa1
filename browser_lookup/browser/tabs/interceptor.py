"""Pauses a browser's requests over CDP, and has each tab's guard decide on them.

The browser's session sees every move of every window, even a new window's first. A tab's own
session sees what the page loads. A new window has no session yet, so until it has one the
browser's session pauses everything, and a little longer for the requests already on their way.

A window from a Control-click, which a script can imitate, names no opener.
"""

from contextlib import suppress
from functools import partial
from typing import Any, Self

import anyio
from playwright.async_api import Browser, CDPSession, Error

from browser_lookup.browser.tabs.guards import Guard, is_web
from browser_lookup.browser.watched import WatchedPage

_HANDOVER_SECONDS = 3
_MOVES = {"patterns": [{"resourceType": "Document"}]}
_EVERYTHING = {"patterns": [{"urlPattern": "*"}]}


class Interceptor:
    def __init__(self, session: CDPSession) -> None:
        self._session = session
        self._guards: dict[str, Guard] = {}
        self._contexts: dict[str, str] = {}
        """Of every window, by its target."""
        self._arriving: set[str] = set()
        self._handover_ends = 0.0
        self._unwanted: set[str] = set()
        self._patterns: dict[str, Any] | None = None
        self._changing = anyio.Lock()

    @classmethod
    async def watch(cls, browser: Browser) -> Self:
        session = await browser.new_browser_cdp_session()
        interceptor = cls(session)
        session.on("Target.targetCreated", interceptor._on_created)
        session.on("Target.targetDestroyed", interceptor._on_destroyed)
        session.on("Fetch.requestPaused", interceptor._on_paused)
        await session.send("Target.setDiscoverTargets", {"discover": True})
        return interceptor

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

    def serve(self, tab: WatchedPage) -> None:
        tab.session.on("Fetch.requestPaused", partial(self._decide, tab.session, tab.target))

    async def guard(self, tab: WatchedPage, guard: Guard) -> None:
        self._guards[target := tab.target] = guard
        await guard.follow(tab)
        await tab.session.send("Fetch.enable", _EVERYTHING)
        if target in self._arriving:
            self._arriving.remove(target)
            self._handover_ends = anyio.current_time() + _HANDOVER_SECONDS
        await self._update_patterns()

    async def unguard(self, tab: WatchedPage) -> None:
        await self._release(tab.target)
        await tab.session.send("Fetch.disable")

    async def close_window(self, guard: Guard) -> None:
        """Gives up on a window that has not become a tab."""
        for target in [target for target in self._arriving if self._guards[target] is guard]:
            await self._session.send("Target.closeTarget", {"targetId": target})

    async def _decide(self, session: CDPSession, target: str, event: dict[str, Any]) -> None:
        """Answers one paused request of the tab `target`."""
        guard, url, kind = self._guards.get(target), event["request"]["url"], event["resourceType"]
        is_move = kind == "Document" and event["frameId"] == target
        is_answer = "responseStatusCode" in event or "responseErrorReason" in event
        if is_answer:
            allowed = not (guard and await guard.inbox.intercept(session, event, is_move=is_move))
        elif guard is None or not is_web(url):
            allowed = target not in self._unwanted
        elif is_move:
            allowed = await guard.allows_move(url)
        else:
            allowed = await guard.allows_request(url)
        request = {"requestId": event["requestId"]}
        with suppress(Error):  # the request, or its tab, is gone
            if allowed:
                # Both sessions see a tab's documents, and one of them looks at what comes back.
                looks = session is not self._session or target in self._arriving
                if looks and kind == "Document" and not is_answer and guard and guard.owns_context:
                    request["interceptResponse"] = True
                await session.send("Fetch.continueRequest", request)
                return
            # An aborted move shows no error page, so the tab stays where it was.
            reason = "Aborted" if is_move or is_answer else "BlockedByClient"
            await session.send("Fetch.failRequest", request | {"errorReason": reason})
            if guard and is_answer:
                guard.move_failed(url)  # a link marked `download` reports no other end
            if is_move and (target in self._unwanted or target in self._arriving):
                await self._session.send("Target.closeTarget", {"targetId": target})

    def _on_created(self, event: dict[str, Any]) -> None:
        if (info := event["targetInfo"])["type"] != "page":
            return
        target, opener_id = info["targetId"], info.get("openerId")
        self._contexts[target] = info.get("browserContextId", "")
        opener = self._guards.get(opener_id) if opener_id else self._likely_opener(target)
        if guard := opener and opener.admit_window():
            self._guards[target] = guard
            self._arriving.add(target)
        elif opener or opener_id in self._unwanted:
            self._unwanted.add(target)

    def _likely_opener(self, target: str) -> Guard | None:
        return next((guard for guard in self._beside(target) if guard.claims_stray_window), None)

    def _beside(self, target: str) -> list[Guard]:
        """The guards of the tabs in this window's context."""
        context = self._contexts.get(target)
        tabs = (tab for tab in self._guards if context and self._contexts.get(tab) == context)
        return [self._guards[tab] for tab in tabs]

    async def _on_destroyed(self, event: dict[str, Any]) -> None:
        await self._release(event["targetId"])
        self._contexts.pop(event["targetId"], None)

    async def _release(self, target: str) -> None:
        self._unwanted.discard(target)
        self._arriving.discard(target)
        if guard := self._guards.pop(target, None):
            guard.release()
            await self._update_patterns()

    async def _on_paused(self, event: dict[str, Any]) -> None:
        if (target := event["frameId"]) in self._arriving:
            await self._guards[target].precede(self._session, target)
            await self._update_patterns()
        elif target not in self._guards and any(one.owns_context for one in self._beside(target)):
            self._unwanted.add(target)  # a tab of ours has its guard before it moves
        await self._decide(self._session, target, event)
        await self._update_patterns()

    async def _update_patterns(self) -> None:
        async with self._changing:
            wide = self._arriving or anyio.current_time() < self._handover_ends
            wanted = (_EVERYTHING if wide else _MOVES) if self._guards else None
            if wanted != self._patterns:
                with suppress(Error):  # the browser is gone
                    await self._session.send("Fetch.enable" if wanted else "Fetch.disable", wanted)
                    self._patterns = wanted
