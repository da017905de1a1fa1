"""Waits until a page has shown what it is going to show.

A page has settled when it waits for nothing: no request, timer or queued task. Many pages never
get there, so each kind of waiting gets a limited patience, which new text renews.
Where a page that has its text waits for a timer alone, a one-off visit moves its clock on instead.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

import anyio
from playwright.async_api import Error, Frame, Page

from browser_lookup.browser.scripts import script
from browser_lookup.browser.watched import WatchedPage

_POLL_SECONDS = 0.015
_MAX_FRAMES = 8
_STUCK_SECONDS = 6
"""A frame that does not answer for this long runs a script that does not end."""
_COUNT_STEP_SECONDS = 0.5
_COUNT_STEPS = 4
_BLANK_CHARACTERS = 20
_LOST_SECONDS = 30
"""Chromium reports no end for some requests of a document that was left."""

_CONTENT_TYPES = frozenset({"document", "script", "stylesheet", "xhr", "fetch"})
_PICTURE_TYPES = _CONTENT_TYPES | {"image", "font"}


@dataclass(frozen=True, slots=True)
class Patience:
    """Seconds to wait: on a page that has text, and on one that looks unfinished."""

    timers: tuple[float, float] = (2.5, 6.0)
    requests: tuple[float, float] = (4.0, 15.0)
    restless: float = 6
    """After loading, for a page whose text never stops changing. No clock is moved past this,
    or a page would be read after its session has expired, or after it has moved on."""
    sparse_characters: int = 200
    """With less text than this, a page looks unfinished."""

    def awaits_request(self, age: float, quiet: float, unfinished: bool) -> bool:
        """Neither one long poll nor an endless row of short ones is waited out."""
        limit = self.requests[unfinished]
        return age < limit and quiet < limit + self.timers[False]


_FULL_PATIENCE = Patience()


@dataclass(frozen=True, slots=True)
class _Probe:
    """One frame's answer to probe.js. Times are in seconds."""

    parsing: bool
    loaded: bool
    since_load: float
    may_be_filled: bool
    """It has scripts, and room to show something."""
    watched: bool
    drained: bool
    characters: int
    text_is_new: bool
    is_counting: bool
    """Its figures changed since the last look, as when a number counts up to its value."""
    cycles: bool
    """It has gone back to an earlier text, as a carousel or a typed headline does."""
    says_loading: bool
    newest_work: float
    next_timer: float
    next_tick: float
    has_channel: bool
    may_skip: bool
    looking: float

    def timer(self, unfinished: bool) -> float:
        return max(self.next_tick if unfinished else self.next_timer, 0)

    def awaits_work(self, patience: Patience, quiet: float, unfinished: bool) -> bool:
        """Anything but a timer. `quiet` is how long the page has shown no new text."""
        # What activity.js cannot see gets a moment, or more where a worker or socket may answer.
        placeholder = self.may_be_filled and (
            self.says_loading or self.characters < _BLANK_CHARACTERS
        )
        return (
            self.parsing
            or (not self.loaded and quiet < patience.requests[unfinished])
            or patience.awaits_request(self.newest_work, quiet, unfinished)
            or (not self.drained and quiet < patience.timers[unfinished])
            or (placeholder and self.since_load < 0.5)
            or (unfinished and self.has_channel and self.since_load < patience.timers[unfinished])
            or (not self.watched and quiet < 0.1)
        )


class _Quiet:
    """How long a page has shown no new text, by its own clock."""

    def __init__(self, watched: WatchedPage) -> None:
        self._watched = watched
        self._last_news = monotonic()
        self._first_skip = math.inf
        self._skipped = self._skipped_in_all = 0.0
        self._count_steps = 0

    @property
    def may_skip(self) -> bool:
        """A page that goes on to ask its server may be polling, and a server needs real time."""
        page = self._watched
        return max(page.data_arrived, page.code_arrived, page.document_arrived) < self._first_skip

    @property
    def seconds(self) -> float:
        return monotonic() - self._last_news + self._skipped * self.may_skip

    @property
    def ahead(self) -> float:
        return self._skipped_in_all * self.may_skip

    def skip(self, probes: list[_Probe], timer: float, left: float, most: float) -> float:
        """The seconds to move the clock by, which then count as passed."""
        # An animation that has changed nothing so far may yet, such as a slow count from 0 to 3.
        ticks = any(probe.timer(unfinished=True) < left and not probe.cycles for probe in probes)
        may_skip = self.may_skip and most > 0 and all(probe.may_skip for probe in probes)
        if not (may_skip and (timer < left or ticks)):
            return 0
        seconds = min(timer, left, most)
        self._first_skip = min(self._first_skip, monotonic())
        self._skipped += seconds
        self._skipped_in_all += seconds
        # A count that goes by the clock ends sooner. One that goes by ticks keeps all its patience.
        if self._count_steps < _COUNT_STEPS and any(probe.is_counting for probe in probes):
            self._count_steps += 1
            return max(seconds, min(_COUNT_STEP_SECONDS, most))
        return seconds

    def end(self) -> None:
        self._last_news, self._skipped = monotonic(), 0


async def settle(
    watched: WatchedPage,
    seconds: float = 10,
    *,
    pictures: bool = False,
    hurries: bool = False,
    patience: Patience = _FULL_PATIENCE,
) -> bool:
    """Whether the page settled within `seconds`. Follows navigations, and never raises.

    With `pictures`, images and fonts are waited for too. `hurries` needs visitor.js in the page.
    """
    types = _PICTURE_TYPES if pictures else _CONTENT_TYPES
    began, silence, skip = monotonic(), _Quiet(watched), 0.0
    requests = watched.open_requests
    for lost in [request for request, sent in requests.items() if began - sent > _LOST_SECONDS]:
        del requests[lost]
    with anyio.move_on_after(seconds):
        while True:
            asked, question, skip = monotonic(), {"skip": skip, "hurries": hurries}, 0
            try:
                probes = await _probe_frames(watched, question)
            except TimeoutError:
                if watched.is_moving:
                    continue
                return False
            except Error:  # usually a navigation took the document away
                if await watched.is_gone():
                    return False
                await anyio.sleep(_POLL_SECONDS)
                continue
            if any(probe.text_is_new for probe in probes):
                silence.end()
            now, quiet = monotonic(), silence.seconds
            is_sparse = sum(probe.characters for probe in probes) < patience.sparse_characters
            unfinished = is_sparse or any(probe.says_loading for probe in probes)
            timer = min(probe.timer(unfinished) for probe in probes)
            awaited = {
                request.resource_type
                for request, sent in requests.items()
                if sent >= watched.document_arrived
                and patience.awaits_request(now - sent, quiet, unfinished)
            }
            awaits_work = (
                watched.is_moving
                or any(probe.awaits_work(patience, quiet, unfinished) for probe in probes)
                or not awaited.isdisjoint(types)
                # Code is compiled off the main thread after it arrives, where nothing shows it.
                or (asked - watched.code_arrived < 0.05 and quiet < patience.timers[unfinished])
            )
            left = patience.timers[unfinished] - quiet
            age = min(now - began + silence.ahead, probes[0].since_load)
            # A page without text may be a door that its server opens only after a set time,
            # and a timer may be the time limit for a picture or a font.
            if hurries and not (awaits_work or is_sparse or awaited & _PICTURE_TYPES):
                skip = silence.skip(probes, timer, left, patience.restless - probes[0].since_load)
            if not (awaits_work or timer < left or skip):
                return True
            if not unfinished and age > patience.restless:
                return False
            if not skip:  # looking at a large page is slow, and must leave it time for its own work
                await anyio.sleep(max(_POLL_SECONDS, min(sum(p.looking for p in probes), 0.5)))
    return False


async def forget_past_ticks(page: Page) -> None:
    """Before an action, or a clock would get the credit for its changes, and be waited for."""
    await page.evaluate("window[Symbol.for('browser-lookup.activity')]?.credit(false)")


async def _probe_frames(watched: WatchedPage, question: object) -> list[_Probe]:
    main, *inner = watched.page.frames or [watched.page.main_frame]
    probes = [await _probe(main, question, _STUCK_SECONDS)]
    if watched.broke_off:  # Chromium would call it "loading" for good
        probes[0] = replace(probes[0], parsing=False, loaded=True, since_load=1)
    for frame in list(filter(has_document, inner))[:_MAX_FRAMES]:
        with suppress(Error, TimeoutError):
            probes.append(await _probe(frame, question, 1))
    return probes


def has_document(frame: Frame) -> bool:
    """Not a lazy frame that has yet to load, nor the error page of a blocked one."""
    return bool(frame.url) and not frame.url.startswith("chrome-")


async def _probe(frame: Frame, question: object, seconds: float) -> _Probe:
    with anyio.fail_after(seconds):
        answer = await frame.evaluate(script("probe"), question)
    try:
        return _Probe(**answer)
    except TypeError:
        raise Error("the page replaced a built-in function that the probe uses") from None
