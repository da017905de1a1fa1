"""Keeps a tab's WebSockets to its own site.

The gate allows the sites of all tabs, and a WebSocket cannot be paused. Chromium's emulation
of a bad network does reach it, also in the tab's frames and workers.
"""

import json
import re
from contextlib import suppress
from typing import Any

import anyio
from playwright.async_api import CDPSession, Error

from browser_lookup.net.cross_host import CrossHostRule

_EMULATE = "Network.emulateNetworkConditionsByRule"
_UNTHROTTLED = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}


class SocketFence:
    """If the tab is gone, or the browser is too old for this, only the gate holds."""

    def __init__(self, rule: CrossHostRule) -> None:
        self.page_host = ""
        """While it is empty, no socket is allowed."""
        self._rule = rule
        self._sent: str | None = None
        self._session: CDPSession | None = None
        self._through: dict[str, str] = {}
        self._turn = anyio.Lock()

    async def reach_through(self, browser: CDPSession, target: str) -> None:
        """For a new window, which has no session of its own until its page runs."""
        async with self._turn:
            if not self._session:
                with suppress(Error):
                    self._through = await browser.send(
                        "Target.attachToTarget", {"targetId": target}
                    )
                    self._session = browser

    async def take_over(self, session: CDPSession) -> None:
        async with self._turn:
            browser, through = self._session, self._through
            self._session, self._through, self._sent = session, {}, None
        await self.update()
        if browser and through:
            with suppress(Error):
                await browser.send("Target.detachFromTarget", through)

    async def update(self) -> None:
        async with self._turn:
            if self._session and self._sent != self.page_host:
                self._sent, method, params = self.page_host, _EMULATE, self._conditions()
                if self._through:
                    message = json.dumps({"id": 1, "method": method, "params": params})
                    method = "Target.sendMessageToTarget"
                    params = self._through | {"message": message}
                with suppress(Error):
                    await self._session.send(method, params)

    def _conditions(self) -> dict[str, Any]:
        allowed = []
        if self.page_host:
            domains = self._rule.domains_for(self.page_host)
            allowed = ["*"] if domains is None else [f"{{*.}}?{_literal(one)}" for one in domains]
            allowed.append(_literal(self.page_host))
        rules = [
            {"urlPattern": f"{scheme}://{host}:*/*", "offline": offline} | _UNTHROTTLED
            for host, offline in [*((host, False) for host in allowed), ("*", True)]  # first wins
            for scheme in ("ws", "wss")
        ]
        return {"matchedNetworkConditions": rules}


def _literal(host: str) -> str:
    """As a URL pattern. A host's name may hold characters that mean something there."""
    return re.sub(r"[^\w.\[\]-]", r"\\\g<0>", f"[{host}]" if ":" in host else host)
