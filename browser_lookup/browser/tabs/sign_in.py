"""A window in which a person signs in, so that no password passes through a chat."""

from contextlib import suppress

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import Error

from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.failures import translate
from browser_lookup.browser.tabs.login_sync import LoginSync
from browser_lookup.browser.tabs.logins import Logins
from browser_lookup.net.cross_host import CrossHostRule
from browser_lookup.net.gate import Gatekeeper
from browser_lookup.net.trust import Trust
from browser_lookup.settings import CrossHost, Settings

_SAVE_SECONDS = 0.5


async def sign_in(
    url: str,
    logins: Logins,
    settings: Settings,
    chromium: Chromium,
    gates: Gatekeeper,
    tasks: TaskGroup,
) -> None:
    """Returns when the person has closed the window. Logins are stored as they are made."""
    await gates.dialler.check(url, Trust.NAMED)
    origin = await gates.origin(url, named=True)
    if not origin.private:
        # Signing in often involves other sites. They never share a gate with a private host.
        any_public = CrossHostRule(settings.model_copy(update={"cross_host": CrossHost.PUBLIC}))
        gates = Gatekeeper(gates.dialler, any_public, tasks)
    gate = await gates.open()
    gate.allow([origin])
    try:
        async with chromium.lease() as browser:
            sync = await LoginSync.open(browser, gate, logins, no_viewport=True)
            page = await sync.context.new_page()
            sync.context.on("dialog", lambda _: None)  # the person answers them, not Playwright
            await page.goto(url, wait_until="commit")
            with suppress(Error):  # the person may quit the whole browser
                while sync.context.pages:
                    await sync.save(sync.context.pages)
                    await anyio.sleep(_SAVE_SECONDS)
                await sync.save_every_origin()
                await sync.context.close()
    except Error as error:
        raise translate(error, url, gate.refusals) from error
    finally:
        gate.close()
