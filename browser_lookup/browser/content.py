"""Takes what a page shows out of the browser."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import anyio
from playwright.async_api import Error, Frame, Page

from browser_lookup.browser.scripts import script
from browser_lookup.browser.settle import has_document
from browser_lookup.browser.watched import well_formed
from browser_lookup.errors import LimitError
from browser_lookup.net.cross_host import site_of
from browser_lookup.net.urls import host_of

MAX_HTML_CHARACTERS = 10_000_000
MAX_FRAMES = 20

_FRAME_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Rendering:
    title: str
    html: str
    text: str
    prose: int
    """How many characters stand outside links, menus, headers and footers."""
    height: int
    watches_scrolling: bool


async def read_content(page: Page, *, bottom: int | None = None) -> Rendering:
    """What is shown, with open shadow roots and same-site frames in place.

    With `bottom`, there is no HTML, and only the text above that many pixels.
    """
    site = site_of(host_of(page.url))
    frames = set(islice(_frames_of_site(page.main_frame, site), MAX_FRAMES))
    return await _read(page.main_frame, frames, bottom)


def _frames_of_site(parent: Frame, site: str) -> Iterator[Frame]:
    for frame in filter(has_document, parent.child_frames):
        if not frame.url.startswith("http") or site_of(host_of(frame.url)) == site:
            yield frame
            yield from _frames_of_site(frame, site)


async def _read(frame: Frame, wanted: set[Frame], bottom: int | None) -> Rendering:
    inlined = []
    for child in frame.child_frames:
        if child in wanted:
            # A frame that goes away, hangs or is too large costs only its own part.
            with suppress(Error, LimitError), anyio.move_on_after(_FRAME_SECONDS):
                inner = await _read(child, wanted, bottom)
                inlined.append([await child.frame_element(), inner.html, inner.text])
    options = {"frames": inlined, "limit": MAX_HTML_CHARACTERS, "bottom": bottom}
    found = await frame.evaluate(script("read"), options)
    if found is None:
        raise LimitError(
            f"The rendered page is over the limit of {MAX_HTML_CHARACTERS:,} characters. "
            "Try another source."
        )
    try:
        lines = (" ".join(line.split()) for line in well_formed(found["text"]).split("\n"))
        return Rendering(
            title=well_formed(found["title"]),
            html=well_formed(found["html"]),
            text="\n".join(filter(None, lines)),
            prose=int(found["prose"]),
            height=int(found["height"]),
            watches_scrolling=bool(found["watches_scrolling"]),
        )
    except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
        raise Error("the page replaced a built-in function that reading it needs") from None
