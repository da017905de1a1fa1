"""One tab: runs an action, waits for what it set off, and reports what changed."""

import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import cached_property

import anyio
from playwright.async_api import CDPSession, Error, Page

from browser_lookup.browser.failures import Refusals, translate
from browser_lookup.browser.settle import has_document
from browser_lookup.browser.tabs.events import EventLog
from browser_lookup.browser.tabs.guards import GatedGuard, Guard, UsersGuard, is_public
from browser_lookup.browser.tabs.interceptor import Interceptor
from browser_lookup.browser.tabs.lines import Seen, matching, view_first
from browser_lookup.browser.tabs.outline import Outliner
from browser_lookup.browser.tabs.passwords import Passwords
from browser_lookup.browser.tabs.reports import Place, Report, Scope, Snapshot, TabSummary
from browser_lookup.errors import AddressRefused, BrowserError, NetworkError
from browser_lookup.net.dialler import Dialler
from browser_lookup.net.urls import host_of

MOVE_SECONDS = 20
_BUSY_SECONDS = 4
_POLL_SECONDS = 0.02
_INLINE = ("about:", "data:", "blob:")


class Tab:
    def __init__(
        self,
        name: str,
        page: Page,
        session: CDPSession,
        target: str,
        guard: Guard,
        interceptor: Interceptor,
        dialler: Dialler,
        new_refs: Iterator[str],
        passwords: Passwords,
    ) -> None:
        self.id = name
        self.page = page
        self.session = session
        self.target = target
        self.guard = guard
        self.passwords = passwords
        self.is_users = isinstance(guard, UsersGuard)
        self.turn = anyio.Lock()
        """Held for the whole of a call, so that calls run in order."""
        self.outliner = Outliner(page, new_refs, passwords, self._may_read_frame)
        self._interceptor = interceptor
        self._dialler = dialler
        self._seen = Seen()
        self._document: object = None
        self._summary: TabSummary | None = None
        session.on("Fetch.requestPaused", lambda event: interceptor.decide(session, target, event))

    @cached_property
    def log(self) -> EventLog:
        """It listens to every request, which the user's untouched tabs are spared."""
        return EventLog(self.page, self.guard, self.passwords, is_users=self.is_users)

    async def start_guarding(self) -> None:
        _ = self.log  # it tells the guard when a move ends
        await self._interceptor.guard(self.target, self.session, self.guard)
        self.guard.moved(self.page.url)

    async def stop_guarding(self) -> None:
        await self._interceptor.unguard(self.target, self.session)

    async def summary(self) -> TabSummary:
        info, hide = await self._interceptor.describe(self.target), self.passwords.hide
        title, url = info["title"], info["url"]
        host = host_of(url).removeprefix("www.")
        if re.fullmatch(rf"(?:www\.)?{re.escape(host)}(?:[:/?#]\S.*)?", title):
            title = ""  # the browser shows the URL in place of a missing title
        return TabSummary(self.id, hide(title), hide(url), self.is_users)

    async def is_hidden(self, url: str) -> bool:
        """One of the user's tabs that shows a private or non-web address."""
        return self.is_users and not await is_public(self._dialler, url)

    async def refuse_if_hidden(self) -> None:
        if await self.is_hidden(self.page.url):
            raise AddressRefused(
                f"Tab {self.id} is the user's, and now shows a private or non-web address. "
                "Choose another with browser_tabs."
            )

    async def refuse_private_frames(self) -> None:
        """For a picture or the whole text, from which one frame cannot be left out."""
        await self.refuse_if_hidden()
        for frame in filter(has_document, self.page.frames[1:]):
            if not await self._may_read_frame(frame.url):
                raise AddressRefused(
                    f"Tab {self.id} is the user's, and a frame in it shows a private address. "
                    "Use browser_snapshot, which leaves that frame out."
                )

    @asynccontextmanager
    async def acting(self, *, may_open_window: bool, accept_dialog: bool) -> AsyncIterator[None]:
        """Ends when the page has settled, and raises if a move was refused or failed."""
        guard, log = self.guard, self.log
        guard.begin_action(may_open_window=may_open_window)
        try:
            await log.begin_action(accept_dialog=accept_dialog)
            try:
                yield
            except Error as error:
                if not self.page.is_closed():
                    self._raise_for_move()
                    url = log.failed_move.url if log.failed_move else self.page.url
                    raise translate(error, guard.moving_to or url, self.refusals) from error
            await self.settle()
            self._raise_for_move()
        finally:
            guard.end_action()
            log.end_action()

    async def settle(self) -> None:
        with anyio.move_on_after(MOVE_SECONDS):
            while not self.page.is_closed():
                await self.log.wait_until_settled()
                if not self.guard.moving_to:
                    return
                while self.guard.moving_to:  # noqa: ASYNC110
                    await anyio.sleep(_POLL_SECONDS)
        await self.give_up_move()

    async def give_up_move(self) -> None:
        """Chromium holds back every question to a page while its tab waits for the next one."""
        if (url := self.guard.moving_to) and not self.page.is_closed():
            await self.session.send("Page.stopLoading")
            self.guard.move_failed(url)
            raise NetworkError(
                f"{host_of(url)} did not answer in time, so the tab stays where it was. "
                "Try again, or try another source."
            )

    async def wake(self) -> None:
        """Stops a script of the page's that never ends, so that the tab stays usable."""
        with anyio.move_on_after(_BUSY_SECONDS):
            with suppress(Error):  # an answer all the same
                await self.session.send("Runtime.evaluate", {"expression": "0"})
            return
        if self.guard.moving_to:
            await self.settle()
        elif self.is_users:
            raise BrowserError(
                f"Tab {self.id} does not answer. Ask the user to close any dialog in it."
            )
        else:
            await self.stop_script()
            self.log.stopped_script = True

    async def stop_script(self) -> None:
        with anyio.move_on_after(_BUSY_SECONDS), suppress(Error):
            await self.session.send("Runtime.terminateExecution")
            # If nothing was running, the next script would be the one stopped.
            await self.session.send("Runtime.evaluate", {"expression": "0"})

    async def snapshot(self) -> Snapshot:
        await self.wake()
        try:
            snapshot = await self.outliner.snapshot()
        except Error:  # the page moved on while it was being read
            await self.settle()
            snapshot = await self.outliner.snapshot()
        await self.refuse_if_hidden()
        return snapshot

    def follow(self, opener: "Tab") -> None:
        """So that a new tab's first report folds the links that its opener has shown."""
        self._seen = opener._seen

    async def report(self, scope: Scope, find: str = "") -> Report:
        """A report of changes becomes one of the whole page when the page is new."""
        snapshot = await self.snapshot()
        familiar: frozenset[str] = frozenset()
        if snapshot.document != self._document:
            familiar = self._seen.familiar(snapshot.lines)
            self._document, self._seen = snapshot.document, Seen()
            scope = scope if scope is Scope.MATCHES else Scope.PAGE
        if scope is Scope.SCROLL:
            self._seen.forget_earlier_views()
        changed, gone = self._seen.update(snapshot.lines)
        if scope is Scope.MATCHES:
            lines = await anyio.to_thread.run_sync(matching, snapshot.lines, find)
        else:
            lines = view_first(snapshot.lines if scope is Scope.PAGE else changed)
        before, self._summary = self._summary, await self.summary()
        report = Report(
            self._summary,
            scope,
            lines,
            self.log.take(),
            familiar=familiar,
            lines_below=sum(line.place is Place.BELOW for line in snapshot.lines),
            is_cut=snapshot.is_cut,
        )
        if scope in (Scope.PAGE, Scope.MATCHES):
            return report
        focused = [line for line in snapshot.lines if line.focused and scope is Scope.KEY]
        focus = focused[-1] if focused else None
        return replace(report, gone=tuple(gone), focus=focus, moved=before != self._summary)

    def _raise_for_move(self) -> None:
        if self.guard.refusal:
            raise self.guard.refusal
        move = self.log.failed_move
        # Aborted: another move took its place, or the answer was a download or had no content.
        if move and move.failure and "ERR_ABORTED" not in move.failure:
            raise translate(move.failure, move.url, self.refusals)

    @property
    def refusals(self) -> Refusals:
        return self.guard.sites.gate.refusals if isinstance(self.guard, GatedGuard) else {}

    async def _may_read_frame(self, url: str) -> bool:
        return not self.is_users or url.startswith(_INLINE) or await is_public(self._dialler, url)
