"""Follows what happens in a tab between two reports: moves, dialogs, files and unrest."""

from contextlib import suppress

import anyio
from playwright.async_api import Dialog as PageDialog
from playwright.async_api import Download, Error, Frame, Page, Request, Response

from browser_lookup import profiles
from browser_lookup.browser.settle import Patience, Settler
from browser_lookup.browser.tabs.guards import Guard
from browser_lookup.browser.tabs.passwords import Passwords
from browser_lookup.browser.tabs.reports import Dialog, Events
from browser_lookup.net.cross_host import is_within

_MAX_DIALOGS = 3
_SETTLE_SECONDS = 6
_RESTLESS_SECONDS = 1.5
# A form or a menu has little text and is finished all the same.
_FOR_A_NEW_PAGE = Patience(sparse_characters=1)
# A timer of two seconds or more is usually there to take a message away again.
_FOR_A_CHANGE = Patience(timers=(1.8, 3.0), sparse_characters=1)
# Or a clock would get the credit for the text that the action changes, and be waited for.
_FORGET_PAST_TICKS = "window[Symbol.for('browser-lookup.activity')]?.credit(false)"


class EventLog:
    def __init__(self, page: Page, guard: Guard, passwords: Passwords, *, is_users: bool) -> None:
        self._settler = Settler(page)
        self.in_action = False
        self._accept_dialog = False
        self.failed_move: Request | None = None
        self.stopped_script = False
        self._page = page
        self._guard = guard
        self._passwords = passwords
        self._is_users = is_users
        self._dialogs: list[Dialog] = []
        self._file_url = ""
        self._status = 0
        self._is_new = True
        self._is_restless = self._unsettled = False
        self._reported_hosts: set[str] = set()
        page.on("dialog", self._on_dialog)
        page.on("download", self._on_download)
        page.on("response", self._on_response)
        page.on("requestfailed", self._on_failed)
        page.on("framenavigated", self._on_navigated)

    async def begin_action(self, *, accept_dialog: bool) -> None:
        self.in_action, self.failed_move = True, None
        self._accept_dialog, self._file_url = accept_dialog, ""
        with anyio.move_on_after(_RESTLESS_SECONDS), suppress(Error):
            await self._page.evaluate(_FORGET_PAST_TICKS)

    def end_action(self) -> None:
        self.in_action = self._accept_dialog = False

    async def wait_until_settled(self) -> None:
        """A page that would not settle the last time gets less patience."""
        began, settled = anyio.current_time(), False
        if not self._is_new:
            seconds = _RESTLESS_SECONDS if self._is_restless else _SETTLE_SECONDS
            settled = await self._settler.wait(seconds, patience=_FOR_A_CHANGE)
        if self._is_new:  # perhaps only by now
            seconds = max(began + _SETTLE_SECONDS - anyio.current_time(), _RESTLESS_SECONDS)
            settled = await self._settler.wait(seconds, patience=_FOR_A_NEW_PAGE)
        self._is_new = False
        self._is_restless = self._unsettled = not settled

    def take(self) -> Events:
        guard, trackers = self._guard, profiles.load("chromium")["trackers"]
        unreported = (host for host in guard.blocked_hosts if host not in self._reported_hosts)
        events = Events(
            tuple(self._dialogs),
            tuple(host for host in unreported if not is_within(host, trackers)),
            guard.blocked_window,
            self._passwords.hide(self._file_url),
            self._status if self._status >= 400 else 0,
            self._unsettled and not self.stopped_script,
            self.stopped_script,
        )
        self._reported_hosts = set(guard.blocked_hosts)
        self._dialogs, self._file_url, self._status = [], "", 0
        guard.blocked_window = self._unsettled = self.stopped_script = False
        return events

    async def _on_dialog(self, dialog: PageDialog) -> None:
        if self._is_users and not self.in_action:
            return  # the user's to answer
        if dialog.type == "beforeunload" and not self._is_users:
            accepted = True  # nobody else's unsaved work can be in one of our tabs
        else:
            accepted = self._accept_dialog and dialog.type != "alert"
            if accepted:
                self._accept_dialog = False  # consent covers one question
            message = self._passwords.hide(dialog.message)
            self._dialogs = [*self._dialogs, Dialog(dialog.type, message, accepted)][-_MAX_DIALOGS:]
        with suppress(Error):
            await (dialog.accept(dialog.default_value) if accepted else dialog.dismiss())

    def _on_download(self, download: Download) -> None:
        self._file_url = download.url
        self._guard.move_failed(download.url)  # a link marked `download` reports no other end

    def _on_navigated(self, frame: Frame) -> None:
        if frame is self._page.main_frame:
            if self._guard.moving_to:
                self._settler.forget_requests()
                self._is_new = True
            self._guard.moved(frame.url)

    def _on_response(self, response: Response) -> None:
        if self._is_move(response.request):
            self._status = response.status
            if response.headers.get("content-type", "").startswith("application/pdf"):
                self._file_url = response.url

    def _on_failed(self, request: Request) -> None:
        if self._is_move(request):
            self._guard.move_failed(request.url)
            self.failed_move = request

    def _is_move(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame is self._page.main_frame
