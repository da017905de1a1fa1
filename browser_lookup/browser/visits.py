"""One-off visits: a page is opened, read or pictured, and forgotten."""

from anyio.abc import TaskGroup
from playwright.async_api import Error

from browser_lookup.browser.capture import capture
from browser_lookup.browser.chromium import Chromium
from browser_lookup.browser.contexts import gated_context
from browser_lookup.browser.failures import translate
from browser_lookup.browser.records import Screenshot, Visit
from browser_lookup.browser.settle import Settler
from browser_lookup.net.gate import Gatekeeper


class Visitor:
    def __init__(self, chromium: Chromium, gates: Gatekeeper, tasks: TaskGroup) -> None:
        self._chromium = chromium
        self._gates = gates

    async def render(self, url: str, *, named: bool) -> Visit:
        return (await self._visit(url, named, 1280, 720, None)).visit

    async def screenshot(self, url: str, *, width: int, height: int, full_page: bool) -> Screenshot:
        return await self._visit(url, True, width, height, full_page)

    async def aclose(self) -> None:
        pass

    async def _visit(
        self, url: str, named: bool, width: int, height: int, full_page: bool | None
    ) -> Screenshot:
        origin = await self._gates.origin(url, named=named)
        async with self._chromium.lease() as browser:
            gate = await self._gates.open()
            gate.allow([origin])
            context = await gated_context(
                browser, gate, viewport={"width": width, "height": height}
            )
            try:
                page = await context.new_page()
                settler = Settler(page)
                response = await page.goto(url, wait_until="commit")
                await settler.wait()
                status = response.status if response else 200
                text = await page.inner_text("body")
                visit = Visit(page.url, status, await page.title(), await page.content(), text)
                return Screenshot(
                    visit, b"" if full_page is None else await capture(page, full_page)
                )
            except Error as error:
                raise translate(error, url, gate.refusals) from error
            finally:
                gate.close()
                await context.close()
