"""Waits until a page has shown what it is going to show.

A page has settled when it waits for nothing: no request, timer or queued task. Many pages never
get there, so each kind of waiting gets a limited patience, which new text renews.
"""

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
_RESTLESS_SECONDS = 6
"""After loading, for a page whose text never stops growing."""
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
    has_scripts: bool
    watched: bool
    drained: bool
    characters: int
    text_is_new: bool
    says_loading: bool
    newest_work: float
    next_timer: float
    next_tick: float
    has_channel: bool
    looking: float

    def is_waiting(self, patience: Patience, quiet: float, unfinished: bool) -> bool:
        """`quiet` is how long the page has shown no new text."""
        timer = self.next_tick if unfinished else self.next_timer
        timer_patience = patience.timers[unfinished] - quiet
        # What activity.js cannot see gets a moment, or more where a worker or socket may answer.
        placeholder = self.has_scripts and (
            self.says_loading or self.characters < _BLANK_CHARACTERS
        )
        return (
            self.parsing
            or (not self.loaded and quiet < patience.requests[unfinished])
            or patience.awaits_request(self.newest_work, quiet, unfinished)
            or max(timer, 0) < timer_patience
            or (not self.drained and timer_patience > 0)
            or (placeholder and self.since_load < 0.5)
            or (unfinished and self.has_channel and self.since_load < patience.timers[unfinished])
            or (not self.watched and quiet < 0.1)
        )


async def settle(
    watched: WatchedPage,
    seconds: float = 10,
    *,
    pictures: bool = False,
    patience: Patience = _FULL_PATIENCE,
) -> bool:
    """Whether the page settled within `seconds`. Follows navigations, and never raises.

    With `pictures`, images and fonts are waited for too.
    """
    types = _PICTURE_TYPES if pictures else _CONTENT_TYPES
    began = last_news = monotonic()
    requests = watched.open_requests
    for lost in [request for request, sent in requests.items() if began - sent > _LOST_SECONDS]:
        del requests[lost]
    with anyio.move_on_after(seconds):
        while True:
            asked = monotonic()
            try:
                probes = await _probe_frames(watched)
            except TimeoutError:
                if watched.is_moving:
                    continue
                return False
            except Error:  # usually a navigation took the document away
                if await watched.is_gone():
                    return False
                await anyio.sleep(_POLL_SECONDS)
                continue
            now = monotonic()
            if any(probe.text_is_new for probe in probes):
                last_news = now
            quiet, characters = now - last_news, sum(probe.characters for probe in probes)
            unfinished = characters < patience.sparse_characters or any(
                probe.says_loading for probe in probes
            )
            if not (
                watched.is_moving
                or any(probe.is_waiting(patience, quiet, unfinished) for probe in probes)
                or any(
                    request.resource_type in types
                    and sent >= watched.document_arrived
                    and patience.awaits_request(now - sent, quiet, unfinished)
                    for request, sent in requests.items()
                )
                # Code is compiled off the main thread after it arrives, where nothing shows it.
                or (asked - watched.code_arrived < 0.05 and quiet < patience.timers[unfinished])
            ):
                return True
            if not unfinished and min(now - began, probes[0].since_load) > _RESTLESS_SECONDS:
                return False
            # Looking at a large page is slow, and must leave it time for its own work.
            await anyio.sleep(max(_POLL_SECONDS, min(sum(p.looking for p in probes), 0.5)))
    return False


async def forget_past_ticks(page: Page) -> None:
    """Before an action, or a clock would get the credit for its changes, and be waited for."""
    await page.evaluate("window[Symbol.for('browser-lookup.activity')]?.credit(false)")


async def _probe_frames(watched: WatchedPage) -> list[_Probe]:
    main, *inner = watched.page.frames or [watched.page.main_frame]
    probes = [await _probe(main, _STUCK_SECONDS)]
    if watched.broke_off:  # Chromium would call it "loading" for good
        probes[0] = replace(probes[0], parsing=False, loaded=True, since_load=1)
    for frame in list(filter(has_document, inner))[:_MAX_FRAMES]:
        with suppress(Error, TimeoutError):
            probes.append(await _probe(frame, 1))
    return probes


def has_document(frame: Frame) -> bool:
    """Not a lazy frame that has yet to load, nor the error page of a blocked one."""
    return bool(frame.url) and not frame.url.startswith("chrome-")


async def _probe(frame: Frame, seconds: float) -> _Probe:
    with anyio.fail_after(seconds):
        answer = await frame.evaluate(script("probe"))
    try:
        return _Probe(**answer)
    except TypeError:
        raise Error("the page replaced a built-in function that the probe uses") from None
