"""Browser contexts whose only way out is a gate."""

from typing import Any

from playwright.async_api import Browser, BrowserContext

from browser_lookup.browser.scripts import script
from browser_lookup.net.gate import Gate


async def gated_context(browser: Browser, gate: Gate, **options: Any) -> BrowserContext:
    """A new, empty context that refuses downloads and whose pages `settle` can wait for.

    `options` go to Playwright's `new_context`, such as `storage_state` or `viewport`.
    """
    context = await browser.new_context(
        proxy={"server": gate.proxy_url}, accept_downloads=False, **options
    )
    await context.add_init_script(script("activity"))
    return context
