"""Finds the element that a call means by a reference or a name."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import anyio
from playwright.async_api import ElementHandle, Error

from browser_lookup.browser.tabs.names import control_named, control_numbered, no_such_control
from browser_lookup.browser.tabs.reports import SnapshotLine
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.errors import BadInput, PageError

_REF = re.compile(r"\W{0,3}(?:ref\W{1,3})?(e\d{1,9})(?:\W{0,3}$|\]| \w+ \")", re.IGNORECASE)
_IS_DISABLED = "el => Element.prototype.matches.call(el, ':disabled, [aria-disabled=true]')"


@dataclass(frozen=True)
class Target:
    line: SnapshotLine
    element: ElementHandle

    async def require_enabled(self) -> None:
        if await self.element.evaluate(_IS_DISABLED):
            raise PageError(
                f"{self.line.label} is disabled. The page may want another step first. "
                "Call browser_snapshot to see the page."
            )


def ref_in(text: str) -> str:
    """The reference in "e12", "[e12]" or a whole snapshot line; empty for a name."""
    return found[1].lower() if (found := _REF.match(text.strip())) else ""


def stale(ref: str) -> BadInput:
    return BadInput(f"{ref} is not on the page now. Call browser_snapshot for current refs.")


@asynccontextmanager
async def targeting(tab: Tab, wanted: str, *, field: bool = False) -> AsyncIterator[Target]:
    target = await _find(tab, wanted, field)
    try:
        yield target
    except Error:
        is_lost = target.line.ref and not await tab.outliner.element(target.line.ref)
        if is_lost and not await tab.watched.is_gone():  # a click may close its own window
            raise stale(target.line.ref) from None
        raise
    # Not awaited for long: the page may be busy, or gone, after the action.
    with anyio.move_on_after(0.05), suppress(Error):
        await target.element.dispose()


async def _showing(tab: Tab, words: re.Pattern[str]) -> list[ElementHandle]:
    for frame in tab.outliner.frames:
        for look in (frame.get_by_text, frame.get_by_alt_text, frame.get_by_label):
            if found := await look(words).filter(visible=True).element_handles():
                return found
    return []


async def _find(tab: Tab, wanted: str, field: bool) -> Target:
    if not (ref := ref_in(wanted)):
        if not (name := " ".join(wanted.split())):
            raise BadInput("ref is empty. Call browser_snapshot and pass a ref such as e12.")
        lines = (await tab.snapshot()).lines
        if not (line := control_numbered(lines, name) or control_named(lines, name, field=field)):
            # Some pages listen for clicks on text that nothing marks as a control.
            words = r"\s+".join(map(re.escape, name.strip('"').split()))
            whole = re.compile(rf"^\s*{words}\s*$", re.IGNORECASE)
            found = [] if field else await _showing(tab, whole)
            if len(found) > 1:
                raise BadInput(
                    f"{name[:60]!r} stands in {len(found)} places, none of them a control. Pass a "
                    "ref, or other words from the same row."
                )
            if not found:
                raise no_such_control(lines, name, field=field)
            return Target(SnapshotLine("text", name), found[0])
        ref = line.ref
    if not (known := await tab.outliner.element(ref)):
        raise stale(ref)
    return Target(*known)
