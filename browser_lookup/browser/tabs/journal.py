"""Follows what happens in a tab between two reports: moves, dialogs and downloads."""

from contextlib import suppress

from playwright.async_api import Dialog as PageDialog
from playwright.async_api import Download, Error, Frame, Page, Request, Response

from browser_lookup import profiles
from browser_lookup.browser.settle import Settler
from browser_lookup.browser.tabs.guards import Guard
from browser_lookup.browser.tabs.passwords import Passwords
from browser_lookup.browser.tabs.records import Dialog, Events
from browser_lookup.net.cross_host import is_within

_MAX_DIALOGS = 3


class Journal:
    def __init__(self, page: Page, guard: Guard, passwords: Passwords, *, is_users: bool) -> None:
        self.settler = Settler(page)
        self.in_action = False
        self.accept_dialog = False
        self.failed_move: Request | None = None
        self._page = page
        self._guard = guard
        self._passwords = passwords
        self._is_users = is_users
        self._dialogs: list[Dialog] = []
        self._download_url = ""
        self._status = 0
        self._reported_hosts: set[str] = set()
        page.on("dialog", self._on_dialog)
        page.on("download", self._on_download)
        page.on("response", self._on_response)
        page.on("requestfailed", self._on_failed)
        page.on("framenavigated", self._on_navigated)

    @property
    def has_download(self) -> bool:
        return bool(self._download_url)

    def take(self, *, still_loading: bool = False) -> Events:
        guard, trackers = self._guard, profiles.load("chromium")["trackers"]
        unreported = (host for host in guard.blocked_hosts if host not in self._reported_hosts)
        events = Events(
            tuple(self._dialogs),
            tuple(host for host in unreported if not is_within(host, trackers)),
            guard.blocked_window,
            self._passwords.hide(self._download_url),
            self._status if self._status >= 400 else 0,
            still_loading,
        )
        self._reported_hosts = set(guard.blocked_hosts)
        self._dialogs, self._download_url, self._status = [], "", 0
        guard.blocked_window = False
        return events

    async def _on_dialog(self, dialog: PageDialog) -> None:
        if self._is_users and not self.in_action:
            return  # the user's to answer
        if dialog.type == "beforeunload" and not self._is_users:
            accepted = True  # nobody else's unsaved work can be in one of our tabs
        else:
            accepted = self.accept_dialog and dialog.type != "alert"
            if accepted:
                self.accept_dialog = False  # consent covers one question
            message = self._passwords.hide(dialog.message)
            self._dialogs = [*self._dialogs, Dialog(dialog.type, message, accepted)][-_MAX_DIALOGS:]
        with suppress(Error):
            await (dialog.accept(dialog.default_value) if accepted else dialog.dismiss())

    def _on_download(self, download: Download) -> None:
        self._download_url = download.url

    def _on_navigated(self, frame: Frame) -> None:
        if frame is self._page.main_frame:
            if self._guard.moving_to:
                self.settler.forget_requests()
            self._guard.moved(frame.url)

    def _on_response(self, response: Response) -> None:
        if self._is_move(response.request):
            self._status = response.status

    def _on_failed(self, request: Request) -> None:
        if self._is_move(request):
            self._guard.move_failed(request.url)
            self.failed_move = request

    def _is_move(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame is self._page.main_frame
