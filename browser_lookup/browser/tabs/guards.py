"""The network rules for one tab: where it may move, and what it may load.

Only a guard changes its own state. It follows its page's events, the interceptor asks it about each
request, and `acting` brackets an action.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from anyio.abc import TaskGroup
from playwright.async_api import CDPSession, Frame, Request

from browser_lookup.browser.tabs.downloads import Inbox
from browser_lookup.browser.tabs.sockets import SocketFence
from browser_lookup.browser.watched import WatchedPage
from browser_lookup.errors import CrossHostBlocked, LookupFailure, NetworkError
from browser_lookup.net.dialler import Dialler, Reach
from browser_lookup.net.gate import Gate, Gatekeeper, Origin
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of

_MAX_HOSTS = 200  # a page can make up host names without end
_GESTURE_SECONDS = 6  # Chromium lets a page open a window for five seconds after a click


def is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


async def is_public(dialler: Dialler, url: str) -> bool:
    try:
        return is_web(url) and await dialler.check(url, Trust.PUBLIC) is Reach.PUBLIC
    except NetworkError:
        return False


class Guard(ABC):
    owns_context = False
    """Every window in the tab's context is ours, so one without a guard is unwanted."""

    def __init__(self) -> None:
        self.moving_to = ""
        """The URL of the move that was let through, until it ends."""
        self.refusal: LookupFailure | None = None
        """Why the last move was stopped."""
        self._blocked_window = False
        self._may_open_window = False
        self.window: Guard | None = None
        """The guard of the window that the last action opened."""
        self.inbox = Inbox()
        self.arrived = anyio.Event()
        """For a window: it has become a tab, or never will."""
        self._acted = -math.inf
        self._is_following = False

    async def precede(self, browser: CDPSession, target: str) -> None:  # noqa: B027
        """Readies a new window for its first page, through the browser's session."""

    async def follow(self, watched: WatchedPage) -> None:
        def navigated(frame: Frame) -> None:
            if frame is watched.page.main_frame:
                self._moved(frame.url)

        def failed(request: Request) -> None:
            if watched.is_move(request):
                self.move_failed(request.url)

        if not self._is_following:
            self._is_following = True
            watched.page.on("framenavigated", navigated)
            watched.page.on("requestfailed", failed)
            # A link marked `download` reports no other end.
            watched.page.on("download", lambda download: self.move_failed(download.url))
        self._moved(watched.page.url)

    @contextmanager
    def acting(self, may_open_window: bool) -> Iterator[None]:
        self.refusal = self.window = None
        self._may_open_window, self._acted = may_open_window, math.inf
        try:
            yield
        finally:
            self._may_open_window, self._acted = False, anyio.current_time()

    @property
    def claims_stray_window(self) -> bool:
        """Whether a new window that names no opener is taken for this tab's."""
        return not self.owns_context and anyio.current_time() < self._acted + _GESTURE_SECONDS

    def take_blocked_window(self) -> bool:
        blocked, self._blocked_window = self._blocked_window, False
        return blocked

    async def stop_move(self, watched: WatchedPage) -> None:
        await watched.session.send("Page.stopLoading")
        self._end_move()

    async def allows_move(self, url: str) -> bool:
        if url != self.moving_to:
            try:
                await self._prepare_move(url)
            except NetworkError as refusal:
                self.refusal = refusal
                self._end_move()  # when this was a redirect
                return False
            self.moving_to = url
        return True

    def _moved(self, url: str) -> None:
        if self.moving_to and host_of(url) == host_of(self.moving_to):
            self._may_open_window = False  # a window from the next page is no action of ours
            self._end_move()

    def move_failed(self, url: str) -> None:
        if url == self.moving_to:
            self._end_move()

    def release(self) -> None:
        """The tab is gone, or no longer ours to guard, so nothing may go on waiting for it."""
        self._end_move()
        self.arrived.set()

    @abstractmethod
    async def allows_request(self, url: str) -> bool: ...

    @abstractmethod
    def admit_window(self) -> "Guard | None":
        """The guard for a window that the tab has opened; None if it must be closed."""

    @abstractmethod
    async def judge(self, url: str) -> Origin:
        """Raises if the tab may not move to `url`."""

    async def _prepare_move(self, url: str) -> None:
        await self.judge(url)

    def _end_move(self) -> None:
        self.moving_to = ""


class Sites:
    """The sites that the tabs of one context show, which are all that its gate lets through."""

    def __init__(self, gates: Gatekeeper, gate: Gate, private_host: str, tasks: TaskGroup) -> None:
        self.tasks = tasks
        self.gates = gates
        self.gate = gate
        self.private_host = private_host
        """Empty for the context of the public tabs."""
        self._held: dict[Guard, tuple[Origin, ...]] = {}

    @property
    def is_empty(self) -> bool:
        return not self._held

    def hold(self, guard: Guard, origins: tuple[Origin, ...]) -> None:
        self._held[guard] = origins
        if not origins:
            del self._held[guard]
        self.gate.allow(origin for held in self._held.values() for origin in held)

    async def judge(self, url: str) -> Origin:
        """Ahead of the gate, so that a refused move leaves the tab on its page."""
        host, private = host_of(url), self.private_host
        is_inside = bool(private) and self.gates.rule.is_own(private, host)
        reach = await self.gates.dialler.check(url, Trust.NAMED if is_inside else Trust.PUBLIC)
        if private and reach is not Reach.PRIVATE:
            # Here a public page's workers could reach the private host that another tab shows.
            raise CrossHostBlocked(
                f"A tab on the private host {private} stays there. To follow this link, call "
                f"browser_open with {url[:500]}"
            )
        return Origin(host, private=bool(private))


class GatedGuard(Guard):
    """Keeps one of our tabs to its own site. The gate judges every address behind it."""

    owns_context = True

    def __init__(self, sites: Sites, openers: Origin | None = None) -> None:
        """A new window belongs to its opener's site for as long as it is blank."""
        super().__init__()
        self.sites = sites
        self._shown = openers
        self._is_blank = True
        self._next: Origin | None = None
        self._is_released = False
        self._fence = SocketFence(sites.gates.rule)
        self._hold()

    async def precede(self, browser: CDPSession, target: str) -> None:
        await self._fence.reach_through(browser, target)

    async def follow(self, watched: WatchedPage) -> None:
        await super().follow(watched)
        await self._fence.take_over(watched.session)

    def _moved(self, url: str) -> None:
        if is_web(url) and host_of(url) != (self._shown and self._shown.host):
            self._shown = Origin(host_of(url), private=bool(self.sites.private_host))
            self._hold()
        super()._moved(url)

    async def allows_request(self, url: str) -> bool:
        host, permits = host_of(url), self.sites.gates.rule.permits
        return any(permits(origin.host, host) for origin in self._origins)

    def admit_window(self) -> Guard | None:
        if not self._may_open_window:
            self._blocked_window = True
            return None
        self._may_open_window = False
        self.window = GatedGuard(self.sites, self._shown)
        return self.window

    def release(self) -> None:
        self._is_released = True
        super().release()

    async def judge(self, url: str) -> Origin:
        return await self.sites.judge(url)

    async def _prepare_move(self, url: str) -> None:
        self._next = await self.judge(url)
        if self._is_blank:
            self._shown, self._is_blank = None, False
        self._hold()
        await self._fence.update()

    def _end_move(self) -> None:
        super()._end_move()
        self._next = None
        self._hold()

    @property
    def _origins(self) -> tuple[Origin, ...]:
        return () if self._is_released else tuple(filter(None, (self._shown, self._next)))

    def _hold(self) -> None:
        self.sites.hold(self, self._origins)
        if self._origins:  # during a move, sockets are allowed to the next site only
            self._fence.page_host = self._origins[-1].host
            self.sites.tasks.start_soon(self._fence.update)


class UsersGuard(Guard):
    """Checks the addresses that one of the user's own tabs asks for. It cannot pin them."""

    def __init__(self, dialler: Dialler) -> None:
        super().__init__()
        self._dialler = dialler
        self._verdicts: dict[str, bool] = {}

    async def allows_request(self, url: str) -> bool:
        host = host_of(url)
        if (verdict := self._verdicts.get(host)) is None:
            verdict = await is_public(self._dialler, url)
            if len(self._verdicts) < _MAX_HOSTS:
                self._verdicts[host] = verdict
        return verdict

    def admit_window(self) -> Guard:
        window = UsersGuard(self._dialler)
        if self._may_open_window:
            self._may_open_window, self.window = False, window
        return window

    def release(self) -> None:
        self._verdicts.clear()
        super().release()

    async def judge(self, url: str) -> Origin:
        await self._dialler.check(url, Trust.PUBLIC)
        return Origin(host_of(url))
