"""A page as a PNG, within the limits of size."""

from playwright.async_api import Page


async def capture(page: Page, full_page: bool) -> bytes:
    return await page.screenshot(full_page=full_page)
