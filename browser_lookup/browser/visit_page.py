"""A page with a context and a gate of its own, which serves one visit at a time."""

import asyncio
import re
from contextlib import suppress
from typing import Self
from urllib.parse import urlsplit

import anyio
from playwright.async_api import Browser, Error, Frame, Page, Request, Response

from browser_lookup.browser.contexts import gated_context
from browser_lookup.browser.failures import network_code
from browser_lookup.browser.scripts import script
from browser_lookup.browser.visit_interceptor import VisitInterceptor
from browser_lookup.browser.visit_results import DEFAULT_HEIGHT, DEFAULT_WIDTH
from browser_lookup.browser.watched import WatchedPage
from browser_lookup.deadline import patience
from browser_lookup.errors import BrowserError
from browser_lookup.net.gate import Gate, Gatekeeper, Origin

MAX_VISITS = 50
"""Then the context is replaced, so that memory stays flat."""

_WIPE_SECONDS = 3
_SOURCE_SECONDS = 1
_HAS_PASSWORD = re.compile(r"https?://[^/?#]*@")
_FORGET_IN_PAGE = "name = ''; sessionStorage.clear(); localStorage.clear()"


class VisitPage:
    """A new context costs three times as much as wiping one.

    So a page is wiped and used again after a plain visit. After one that may have left
    something which the wipe does not reach, it is closed.
    """

    def __init__(self, watched: WatchedPage, gate: Gate, gates: Gatekeeper) -> None:
        self.watched = watched
        self.page = page = watched.page
        self._document: Response | None = None
        self._session = watched.session
        self._gate = gate
        self._interceptor = VisitInterceptor(watched, gate, gates)
        self._origins: set[str] = set()
        self._visits = 0
        self._reusable = True
        page.on("request", self._note_request)
        page.on("response", self._note_response)
        page.on("framenavigated", self._note_origin)
        page.on("worker", lambda _: self.retire())
        page.on("websocket", lambda _: self.retire())
        page.on("crash", lambda _: self.retire())
        page.context.on("page", self._close_popup)
        page.context.on("close", lambda _: gate.close())

    @classmethod
    async def open(cls, browser: Browser, gates: Gatekeeper) -> Self:
        gate = await gates.open()
        context = None
        try:
            viewport = {"width": DEFAULT_WIDTH, "height": DEFAULT_HEIGHT}
            context = await gated_context(browser, gate, viewport=viewport, service_workers="block")
            await context.add_init_script(script("visitor"))
            watched = WatchedPage(await context.new_page(), gate.refusals)
            watched.listen()
            await watched.connect()
        except BaseException:
            gate.close()
            if context:
                with suppress(Error), anyio.move_on_after(_WIPE_SECONDS, shield=True):
                    await context.close()
            raise
        return cls(watched, gate, gates)

    @property
    def usable(self) -> bool:
        return self._reusable and not self.page.is_closed()

    @property
    def headers(self) -> dict[str, str]:
        """Of the main frame's last document."""
        return self._document.headers if self._document else {}

    async def may_be_cut(self) -> bool:
        if self._document and "content-encoding" in self.headers:
            with suppress(Error), anyio.move_on_after(patience(_SOURCE_SECONDS)):
                return b"</html" not in (await self._document.body()).lower()
        return False

    async def load(
        self, url: str, origin: Origin, size: tuple[int, int], *, pictures: bool
    ) -> None:
        """Returns as soon as the document begins to arrive."""
        self._visits += 1
        self._document = None
        self.watched.take_log()
        self.watched.last_move = None
        try:
            if self.page.viewport_size != {"width": size[0], "height": size[1]}:
                await self.page.set_viewport_size({"width": size[0], "height": size[1]})
            await self._interceptor.begin(origin, pictures=pictures)
            await self.page.goto(url, wait_until="commit", timeout=0)
        except Error as error:
            if await self._crashed(error):  # before the page ran, so not through its fault
                raise BrowserError("The browser's tab crashed. Try again.") from error
            raise

    def retire(self) -> None:
        """Rules out using this page again."""
        self._reusable = False

    def disconnect(self) -> None:
        """Cuts the page off from the network."""
        self._interceptor.end()

    async def wipe(self) -> bool:
        """Whether the page is now as good as new."""
        if not self.usable or self._visits >= MAX_VISITS or self._interceptor.left_private_host:
            return False
        with suppress(Error), anyio.move_on_after(_WIPE_SECONDS):
            # A beacon outlives its page, and would go out through the next visit's gate.
            await self._set_scripts(enabled=False)
            if not await self._requests_end():
                return False
            await self._leave_page()
            await self._set_scripts(enabled=True)
            targets = (await self._session.send("Target.getTargets"))["targetInfos"]
            alone = sum(t.get("browserContextId") == self.watched.context_id for t in targets) == 1
            # Session storage and frames' storage can be reached for the last origin only.
            if not (alone and self.usable and len(self._origins) == 1):
                return False
            storage = {"origin": self._origins.pop(), "storageTypes": "all"}
            answers = await asyncio.gather(
                self._session.send("Runtime.evaluate", {"expression": _FORGET_IN_PAGE}),
                self._session.send("Storage.clearDataForOrigin", storage),
                self._session.send("Network.clearBrowserCookies"),
                self._session.send("Network.clearBrowserCache"),  # and what HSTS and Alt-Svc said
                self._session.send("Page.resetNavigationHistory"),
            )
            return "exceptionDetails" not in answers[0]
        return False

    async def close(self) -> None:
        self._gate.close()
        with suppress(Error):
            await self.page.context.close()

    async def _crashed(self, error: Error) -> bool:
        """Chromium may report the navigation as aborted before it reports the crash."""
        if network_code(error) == "ABORTED":
            with anyio.move_on_after(_WIPE_SECONDS), suppress(Error):
                await self.page.evaluate("0")
        return self.watched.crashed

    async def _set_scripts(self, *, enabled: bool) -> None:
        await self._session.send("Emulation.setScriptExecutionDisabled", {"value": not enabled})

    async def _requests_end(self) -> bool:
        """The gate is shut, so they fail at once unless a long queue has formed."""
        for _ in range(5):
            if not self.watched.open_requests:
                return True
            await anyio.sleep(0.01)
        return False

    async def _leave_page(self) -> None:
        # Asked for from inside, the blank page stays in the same process and origin, where it
        # can reach the session storage.
        leave = {"expression": "location.replace('about:blank')"}
        async with self.page.expect_event(
            "framenavigated", lambda frame: self.page.url == "about:blank", timeout=0
        ):
            await self._session.send("Runtime.evaluate", leave)

    def _note_request(self, request: Request) -> None:
        # Chromium keeps passwords, and the client hints that a site asks for, beyond any wipe.
        if _HAS_PASSWORD.match(request.url):
            self.retire()

    def _note_response(self, response: Response) -> None:
        if self.watched.is_move(response.request):
            self._document = response
        if "accept-ch" in response.headers:
            self.retire()

    def _note_origin(self, frame: Frame) -> None:
        if frame.url.startswith("http"):
            parts = urlsplit(frame.url)
            self._origins.add(f"{parts.scheme}://{parts.netloc}")

    async def _close_popup(self, popup: Page) -> None:
        self.retire()
        with suppress(Error):
            await popup.close()
