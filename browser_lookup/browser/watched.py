"""One page, as visits and tabs both see it: moves, dialogs, blocked hosts and stuck scripts."""

import math
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

import anyio
from playwright.async_api import (
    CDPSession,
    Dialog,
    Error,
    Frame,
    Page,
    Request,
    Response,
)

from browser_lookup import profiles
from browser_lookup.browser.failures import Refusals, network_code, translate
from browser_lookup.browser.visit_results import AnsweredDialog
from browser_lookup.errors import BrowserError, CrossHostBlocked, LookupFailure, PageError
from browser_lookup.net.cross_host import is_within
from browser_lookup.net.gate import MAX_REFUSALS
from browser_lookup.net.urls import host_of, port_of

_MAX_DIALOGS = 3
_STOPPING_SECONDS = 4
_FROZEN_SECONDS = 8
_INTERRUPTED = "NETWORK_CHANGED"


@dataclass
class PageLog:
    """What has happened in a page since its log was last taken."""

    status: int = 0
    is_pdf: bool = False
    dialogs: list[AnsweredDialog] = field(default_factory=list)
    was_interrupted: bool = False
    """Chromium drops the requests under way when any of this machine's addresses changes."""
    script_stopped: bool = False
    request_status: int = 0
    """The worst answer to a request that a script sent during an action, save plain reads."""
    wants_file: bool = False
    blocked: dict[tuple[str, str], None] = field(default_factory=dict)
    """The kind and host of each request that a rule stopped, in order."""

    def blocked_hosts(self, kinds: Sequence[str]) -> tuple[str, ...]:
        """In the order of `kinds`, and without the trackers, which carry no content."""
        trackers = profiles.load("chromium")["trackers"]
        hosts = (host for wanted in kinds for kind, host in self.blocked if kind == wanted)
        return tuple(host for host in dict.fromkeys(hosts) if not is_within(host, trackers))


class WatchedPage:
    """Call `listen` as soon as the page exists, so that it sees every request, then `connect`."""

    session: CDPSession
    target: str
    context_id: str

    def __init__(self, page: Page, refusals: Refusals) -> None:
        self.page = page
        self.refusals = refusals
        self.log = PageLog()
        self.open_requests: dict[Request, float] = {}
        """With the time at which each began."""
        self.code_arrived = 0.0
        """When the last script, or the document of a frame, did."""
        self.document_arrived = 0.0
        self.data_arrived = 0.0
        self.last_move: Request | None = None
        """The main frame's last request."""
        self.is_moving = False
        self.crashed = False
        self._is_listening = False
        self._busy_since = math.inf
        self._in_action = False
        self._consent: str | None = None

    def listen(self) -> None:
        if not self._is_listening:
            self._is_listening = True
            self.page.on("request", self._began)
            self.page.on("response", self._answered)
            self.page.on("requestfinished", self._ended)
            self.page.on("requestfailed", self._ended)
            self.page.on("framenavigated", self._navigated)
            self.page.on("dialog", self._answer_dialog)
            self.page.on("crash", lambda _: setattr(self, "crashed", True))

    async def connect(self) -> None:
        """Ahead of need: a page that is stuck takes no new session."""
        self.session = await self.page.context.new_cdp_session(self.page)
        self.session.on("Page.fileChooserOpened", lambda _: setattr(self.log, "wants_file", True))
        info = await self.describe()
        self.target, self.context_id = info["targetId"], info["browserContextId"]

    async def describe(self) -> dict[str, str]:
        """Ids, title and URL, from the browser itself: a busy page cannot hold this up."""
        return dict((await self.session.send("Target.getTargetInfo"))["targetInfo"])

    def take_log(self) -> PageLog:
        log, self.log = self.log, PageLog()
        return log

    @asynccontextmanager
    async def acting(self, consent: str | None) -> AsyncIterator[None]:
        """With `consent`, one dialog is accepted. A prompt gets that text, or else its default."""
        self._in_action, self._consent, self.log.wants_file = True, consent, False
        try:
            # Playwright's event for a file chooser may come only after the page has settled.
            await self._try("Page.enable", {})
            await self._try("Page.setInterceptFileChooserDialog", {"enabled": True})
            yield
        finally:
            self._in_action, self._consent = False, None
            with anyio.CancelScope(shield=True):  # or a person could no longer choose a file
                await self._try("Page.setInterceptFileChooserDialog", {"enabled": False})

    @property
    def move_failure(self) -> str:
        """Aborted is no failure: another move took over, or the answer was a file or empty."""
        failure = (self.last_move and self.last_move.failure) or ""
        return "" if network_code(failure) == "ABORTED" else failure

    @property
    def broke_off(self) -> bool:
        """The document began to arrive, and its connection then failed."""
        move = self.last_move
        return bool(move and self.move_failure and move.url == self.page.url.partition("#")[0])

    def explain(self, error: Error | str, url: str = "") -> LookupFailure:
        """Names the hop that failed, which Playwright's error does not."""
        if self.crashed:
            return PageError(
                "The page crashed the browser tab. Try another source.", "the page crashed"
            )
        if self.page.is_closed():
            return BrowserError("The browser closed during the call. Try again.")
        if (move := self.last_move) and network_code(error):
            error, url = move.failure or error, move.url
        return translate(error, url or self.page.url, self.refusals, self.log.status)

    async def is_gone(self) -> bool:
        """Asks the browser too, since no event tells of the end of Playwright's driver."""
        with suppress(Error):
            await self.describe()
            return self.crashed or self.page.is_closed()
        return True

    async def answers(self, seconds: float) -> bool:
        with anyio.move_on_after(seconds) as waiting, suppress(Error):  # an answer all the same
            await self.session.send("Runtime.evaluate", {"expression": "0"})
        if not waiting.cancelled_caught:
            self._busy_since = math.inf
        return not waiting.cancelled_caught

    @property
    def is_busy(self) -> bool:
        return self._busy_since < math.inf

    async def outwait(self, seconds: float) -> bool:
        """Whether the page answers in time. A script that runs without end is stopped.

        That goes by its processor time, so a page is not taken for frozen on a busy machine.
        """
        with anyio.move_on_after(seconds):
            while not await self.answers(1):
                if (used := await self._processor_seconds()) is None:
                    continue
                self._busy_since = min(self._busy_since, used)
                if used - self._busy_since > _FROZEN_SECONDS:
                    self.log.script_stopped = True
                    await self.stop_script()
                    self._busy_since = math.inf
            return True
        return False

    async def _processor_seconds(self) -> float | None:
        """Chromium interrupts a script to answer this, once Performance is enabled."""
        with anyio.move_on_after(1), suppress(Error, StopIteration):
            metrics = (await self.session.send("Performance.getMetrics"))["metrics"]
            return next(float(one["value"]) for one in metrics if one["name"] == "ThreadTime")
        return None

    async def stop_script(self) -> None:
        """Ends the one that is running. The page stays usable."""
        await self._try("Runtime.terminateExecution", {}, _STOPPING_SECONDS)
        await self.answers(_STOPPING_SECONDS)  # if none was running, this is the one stopped

    async def halt(self) -> None:
        """Stops loading, and for good any scripts that keep the page from answering."""
        await self.session.send("Page.stopLoading")
        while not await self.answers(0.5):
            # The first waits its turn, and keeps timers from starting the script again.
            await self._try("Emulation.setScriptExecutionDisabled", {"value": True})
            await self._try("Runtime.terminateExecution", {}, 0.5)

    async def _try(self, method: str, params: dict[str, Any], seconds: float = 0.05) -> None:
        """A busy page takes it later, in its turn."""
        with anyio.move_on_after(seconds), suppress(Error):
            await self.session.send(method, params)

    def is_move(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame is self.page.main_frame

    def _began(self, request: Request) -> None:
        self.open_requests[request] = monotonic()
        if self.is_move(request):
            self.last_move, self.is_moving = request, True

    def _answered(self, response: Response) -> None:
        if self.is_move(response.request):
            self.log.status = response.status
            self.log.is_pdf = "application/pdf" in response.headers.get("content-type", "").lower()
        elif self._in_action and response.request.resource_type in ("xhr", "fetch"):
            changes = response.request.method not in ("GET", "HEAD", "OPTIONS")
            if changes or response.status in (401, 403) or response.status >= 500:
                self.log.request_status = max(self.log.request_status, response.status)

    def _ended(self, request: Request) -> None:
        self.open_requests.pop(request, None)
        self.log.was_interrupted |= network_code(request.failure or "") == _INTERRUPTED
        if request is self.last_move:
            self.is_moving = self.is_moving and not request.failure
        elif self._was_blocked(request) and len(self.log.blocked) < MAX_REFUSALS:
            # A page's reports about its visitor are posts; so are some queries for its content.
            kind = request.resource_type if request.method == "GET" else "post"
            self.log.blocked[kind, host_of(request.url)] = None
        elif request.resource_type in ("script", "document"):
            self.code_arrived = monotonic()
        elif request.resource_type in ("xhr", "fetch") and not request.failure:
            self.data_arrived = monotonic()

    def _was_blocked(self, request: Request) -> bool:
        """By a tab's guard, or behind it by the gate."""
        if not (code := network_code(request.failure or "")) or not host_of(request.url):
            return False
        refusal = self.refusals.get((host_of(request.url), port_of(request.url)))
        return code == "BLOCKED_BY_CLIENT" or isinstance(refusal, CrossHostBlocked)

    def _navigated(self, frame: Frame) -> None:
        if frame is self.page.main_frame and self.is_moving:
            self.is_moving, self.document_arrived = False, monotonic()

    async def _answer_dialog(self, dialog: Dialog) -> None:
        with suppress(Error):
            if dialog.type == "beforeunload":  # nobody else's unsaved work is in a page of ours
                await dialog.accept()
            else:
                await self._answer_by_consent(dialog)

    async def _answer_by_consent(self, dialog: Dialog) -> None:
        text = None if dialog.type == "alert" else self._consent
        if text is not None:
            self._consent = None
        answered = AnsweredDialog(dialog.type, well_formed(dialog.message[:2000]), text is not None)
        self.log.dialogs = list(dict.fromkeys([*self.log.dialogs, answered]))[-_MAX_DIALOGS:]
        await (dialog.dismiss() if text is None else dialog.accept(text or dialog.default_value))


class UsersPage(WatchedPage):
    """Its dialogs are the user's to answer, unless an action of ours brought them up."""

    async def _answer_dialog(self, dialog: Dialog) -> None:
        if self._in_action:
            with suppress(Error):
                await self._answer_by_consent(dialog)


def well_formed(text: str) -> str:
    """Scripts can make lone surrogates, which no encoder accepts."""
    return text.encode(errors="replace").decode()
