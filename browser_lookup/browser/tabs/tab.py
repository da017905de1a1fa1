"""What every tab does: waits for its page, lists it, and reports what changed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import anyio
from playwright.async_api import Error, Frame

from browser_lookup.browser.settle import Patience, has_document, settle
from browser_lookup.browser.tabs.changes import Seen, after_scrolling
from browser_lookup.browser.tabs.folder import save
from browser_lookup.browser.tabs.guards import Guard
from browser_lookup.browser.tabs.interceptor import Interceptor
from browser_lookup.browser.tabs.outline import Outliner
from browser_lookup.browser.tabs.passwords import Passwords
from browser_lookup.browser.tabs.reports import (
    Events,
    Scope,
    Snapshot,
    TabFile,
    TabReport,
    TabSummary,
    Whereabouts,
    view_first,
)
from browser_lookup.browser.watched import PageLog, WatchedPage
from browser_lookup.deadline import patience
from browser_lookup.errors import AddressRefused, NetworkError
from browser_lookup.net.gate import Gatekeeper, Origin
from browser_lookup.net.urls import host_of
from browser_lookup.settings import Settings

MOVE_SECONDS = 20
CLOSING_SECONDS = 3

_BUSY_SECONDS = 4
_POLL_SECONDS = 0.02
_SETTLE_SECONDS = 6
_RESTLESS_SECONDS = 1.5
# A form or a menu has little text and is finished all the same.
_FOR_A_NEW_PAGE = Patience(sparse_characters=1)
# A timer of two seconds or more is usually there to take a message away again.
_FOR_A_CHANGE = Patience(timers=(1.8, 3.0), sparse_characters=1)


@dataclass(frozen=True)
class Shared:
    """What the tabs of one browser have in common."""

    settings: Settings
    gates: Gatekeeper
    interceptor: Interceptor
    passwords: Passwords
    new_refs: Iterator[str]

    @property
    def has_windows(self) -> bool:
        return bool(self.settings.browser_debug_url) or not self.settings.browser_headless


class Tab(ABC):
    runs_scripts = True

    def __init__(self, name: str, watched: WatchedPage, guard: Guard, shared: Shared) -> None:
        self.id = name
        self.watched = watched
        self.page = watched.page
        self.guard = guard
        self.passwords = shared.passwords
        self.turn = anyio.Lock()
        """Held for the whole of a call, so that calls run in order."""
        self.outliner = Outliner(self.page, shared.new_refs, self.passwords, self._may_read)
        self.file_url = ""
        self.file: TabFile | None = None
        """The last download, until the next action."""
        self._look: object = None
        self._shared = shared
        self._seen = Seen()
        self._document: object = None
        self._summary: TabSummary | None = None
        self._settled_document = -1.0
        self._is_restless = self._unsettled = False
        shared.interceptor.serve(watched)

    @abstractmethod
    async def start_guarding(self) -> None: ...

    @abstractmethod
    def can_go_to(self, origin: Origin) -> bool:
        """Or else a call's URL needs a new tab."""

    @abstractmethod
    async def may_show(self, url: str) -> bool:
        """Whether a reply may tell of a page or a frame of this tab that is at `url`."""

    @abstractmethod
    async def exchange_logins(self, *, take_new: bool = False) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def outwait_page(self) -> None:
        """Runs beside a click, which does not return while its handler runs."""

    @abstractmethod
    async def _unfreeze(self) -> None: ...

    @abstractmethod
    def _blocked_hosts(self, log: PageLog) -> tuple[str, ...]: ...

    @property
    def url_to_reopen(self) -> str:
        return self.passwords.hide(self.page.url)

    async def refuse_if_hidden(self, *, frames_too: bool = False) -> None:
        """`frames_too` is for a picture or the whole text, from which no frame can be left out."""
        if not await self.may_show(self.page.url):
            raise AddressRefused(
                f"Tab {self.id} is the user's, and now shows a private or non-web address. "
                "Choose another with browser_tabs."
            )
        for frame in filter(has_document, self.page.frames[1:] if frames_too else ()):
            if not await self._may_read(frame):
                raise AddressRefused(
                    f"Tab {self.id} is the user's, and a frame in it shows a private address. "
                    "Use browser_snapshot, which leaves that frame out."
                )

    async def _may_read(self, frame: Frame) -> bool:
        """An inline frame's content came from its parent, not from an address."""
        return frame.url.startswith(("about:", "data:", "blob:")) or await self.may_show(frame.url)

    async def take_the_wheel(self) -> None:
        """Readies the tab for an action."""
        if self._shared.has_windows:
            await self.page.bring_to_front()  # a window draws only its front tab

    async def summary(self) -> TabSummary:
        info, hide = await self.watched.describe(), self.passwords.hide
        title, url = info["title"], info["url"]
        host = host_of(url).removeprefix("www.")
        if re.fullmatch(rf"(?:www\.)?{re.escape(host)}(?:[:/?#]\S.*)?", title):
            title = ""  # the browser shows the URL in place of a missing title
        return TabSummary(self.id, hide(title), hide(url))

    async def settle(self) -> None:
        with anyio.move_on_after(patience(MOVE_SECONDS, 0.8)):
            while not self.page.is_closed():
                await self._wait_for_page()
                if not self.guard.moving_to:
                    return
                while self.guard.moving_to:  # noqa: ASYNC110
                    await anyio.sleep(_POLL_SECONDS)
        await self.give_up_move()

    async def _wait_for_page(self) -> None:
        """A page that would not settle the last time gets less patience."""
        watched, began, settled = self.watched, anyio.current_time(), False
        if watched.document_arrived == self._settled_document:
            seconds = _RESTLESS_SECONDS if self._is_restless else _SETTLE_SECONDS
            settled = await settle(watched, patience(seconds), patience=_FOR_A_CHANGE)
        if watched.document_arrived != self._settled_document:  # perhaps only by now
            seconds = max(began + _SETTLE_SECONDS - anyio.current_time(), _RESTLESS_SECONDS)
            settled = await settle(watched, patience(seconds), patience=_FOR_A_NEW_PAGE)
        self._settled_document = watched.document_arrived
        self._is_restless = self._unsettled = not settled

    async def give_up_move(self) -> None:
        """Chromium holds back every question to a page while its tab waits for the next one."""
        if (url := self.guard.moving_to) and not self.page.is_closed():
            await self.guard.stop_move(self.watched)
            raise NetworkError(
                f"{host_of(url)} did not answer in time, so the tab stays where it was. "
                "Try again, or try another source."
            )

    async def wake(self) -> None:
        """Returns when the page answers questions."""
        if not await self.watched.answers(patience(_BUSY_SECONDS)):
            await (self.settle() if self.guard.moving_to else self._unfreeze())

    async def snapshot(self, *, has_scrolled: bool = False) -> Snapshot:
        await self.wake()
        with suppress(Error):  # the page may move on while it is being read
            return await self._outline(has_scrolled)
        await self.settle()
        return await self._outline(has_scrolled)

    async def _outline(self, has_scrolled: bool) -> Snapshot:
        snapshot = await self.outliner.snapshot(has_scrolled=has_scrolled)
        await self.refuse_if_hidden()
        return snapshot

    def follow(self, opener: "Tab") -> None:
        """So that a new tab's first report folds the links that its opener has shown."""
        self._seen = opener._seen

    @property
    def file_chooser_advice(self) -> str:
        if self._shared.settings.browser_files:
            return "That asks for a file. Call browser_upload with this ref and the file's name."
        return (
            "That asks for a file, and uploads are off. The user can do this step, or set "
            "LOOKUP_BROWSER_FILES to a folder to upload from."
        )

    async def take_download(self) -> TabFile | None:
        """Also one for which the page opened a window. It is saved if there is a folder."""
        folder = self._shared.settings.browser_files
        for guard in filter(None, (self.guard, self.guard.window)):
            if file := await guard.inbox.take():
                saved_as = await anyio.to_thread.run_sync(save, folder, file) if folder else ""
                hide = self.passwords.hide
                self.file = replace(
                    file, name=hide(file.name), url=hide(file.url), saved_as=saved_as
                )
                return self.file
        return None

    def take_events(self) -> Events:
        log, hide = self.watched.take_log(), self.passwords.hide
        file_url = self.page.url if log.is_pdf and not self.file_url else self.file_url
        form_refusal, self.outliner.form_refusal = self.outliner.form_refusal, ""
        unsettled, self._unsettled, self.file_url = self._unsettled, False, ""
        return Events(
            tuple(replace(dialog, message=hide(dialog.message)) for dialog in log.dialogs),
            self._blocked_hosts(log),
            self.guard.take_blocked_window(),
            hide(file_url),
            log.status if log.status >= 400 else 0,
            unsettled and not log.script_stopped,
            log.script_stopped,
            log.request_status,
            form_refusal,
        )

    async def report(self, scope: Scope) -> TabReport:
        """A report of changes becomes one of the whole page when the page is new."""
        snapshot = await self.snapshot(has_scrolled=scope is Scope.SCROLL)
        familiar: frozenset[str] = frozenset()
        if snapshot.document != self._document:
            familiar = self._seen.familiar(snapshot.lines)
            self._document, self._seen = snapshot.document, Seen()
            scope = scope if scope is Scope.MATCHES else Scope.PAGE
        if scope is Scope.SCROLL:
            self._seen.forget_earlier_views()
        changed, gone = self._seen.update(snapshot.lines)
        if scope is Scope.SCROLL:
            lines = after_scrolling(snapshot.lines, changed)
        elif scope is Scope.MATCHES:
            lines = snapshot.lines
        else:
            lines = view_first(snapshot.lines if scope is Scope.PAGE else changed)
        before, self._summary = self._summary, await self.summary()
        look, self._look = self._look, snapshot.look
        report = TabReport(
            self._summary,
            scope,
            lines,
            self.take_events(),
            familiar=familiar,
            lines_below=sum(line.where is Whereabouts.BELOW for line in snapshot.lines),
            is_cut=snapshot.is_cut,
            looks_different=look != snapshot.look,
        )
        if scope in (Scope.PAGE, Scope.MATCHES):
            return report
        focused = [line for line in snapshot.lines if line.focused and scope is Scope.KEY]
        focus = focused[-1] if focused else None
        lines = tuple(line for line in lines if not (focus and line.ref == focus.ref))
        moved = before != self._summary
        return replace(report, lines=lines, gone=tuple(gone), focus=focus, moved=moved)
