"""Waits until a page has shown what it is going to show."""

from contextlib import suppress

import anyio
from playwright.async_api import Error, Page


class Settler:
    """Make one as soon as the page exists, so that it sees every request."""

    def __init__(self, page: Page) -> None:
        self._page = page

    async def wait(self, seconds: float = 10) -> bool:
        """Whether the page settled within `seconds`. Follows navigations, and never raises."""
        with anyio.move_on_after(seconds), suppress(Error):
            await self._page.wait_for_load_state("networkidle")
            return True
        return False
