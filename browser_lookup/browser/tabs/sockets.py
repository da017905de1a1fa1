"""Keeps a tab's WebSockets to its own site, and turns its WebRTC off.

The gate allows the sites of all tabs, and these connections cannot be paused. Chromium's emulation
of a bad network does reach them, also in the tab's frames and workers.
"""

import re
from contextlib import suppress

from playwright.async_api import CDPSession, Error

from browser_lookup.net.cross_host import CrossHostRule

_UNTHROTTLED = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}


async def fence_sockets(session: CDPSession, rule: CrossHostRule, page_host: str) -> None:
    """With an empty `page_host`, no socket is allowed."""
    domains = rule.domains_for(page_host) if page_host else []
    allowed = ["*"] if domains is None else [f"{{*.}}?{_literal(one)}" for one in domains]
    allowed += [_literal(page_host)] if page_host else []
    rules = [
        {"urlPattern": f"{scheme}://{host}:*/*", "offline": offline} | _UNTHROTTLED
        for host, offline in [*((host, False) for host in allowed), ("*", True)]  # the first wins
        for scheme in ("ws", "wss")
    ]
    with suppress(Error):  # the tab is gone, or the browser is too old: then only the gate holds
        await session.send(
            "Network.emulateNetworkConditionsByRule",
            {"matchedNetworkConditions": rules, "blockP2P": True},
        )


def _literal(host: str) -> str:
    """As a URL pattern. A host's name may hold characters that mean something there."""
    return re.sub(r"[^\w.\[\]-]", r"\\\g<0>", f"[{host}]" if ":" in host else host)
