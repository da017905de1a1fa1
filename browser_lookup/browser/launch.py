"""Starts one Chromium with a temporary profile, and leaves nothing behind when it ends."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
from playwright.async_api import Browser, Error, async_playwright

from browser_lookup import profiles
from browser_lookup.browser.finder import require_browser
from browser_lookup.errors import BrowserError
from browser_lookup.net.gate import Gatekeeper
from browser_lookup.settings import Settings


@asynccontextmanager
async def launch(
    settings: Settings, gates: Gatekeeper, *, headless: bool
) -> AsyncIterator[Browser]:
    program = require_browser(settings)
    own_gate = await gates.open()
    with anyio.CancelScope(shield=True):
        playwright = await async_playwright().start()
    try:
        try:
            browser = await playwright.chromium.launch(
                executable_path=program,
                headless=headless,
                args=profiles.load("chromium")["flags"],
                chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
                proxy={"server": own_gate.proxy_url},
            )
        except Error as error:
            raise BrowserError(f"{program} did not start.") from error
        yield browser
    finally:
        own_gate.close()
        with anyio.CancelScope(shield=True):
            await playwright.stop()
