"""The mouse: finds where a person would point at an element, and clicks there."""

import anyio
from playwright.async_api import ElementHandle

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.browser.tabs.targets import Target, stale
from browser_lookup.errors import PageError

Point = tuple[float, float]

_READY_SECONDS = 2
_LOOKS = 3
"""At least so many, however long a busy page takes over each."""
_LOOK_AGAIN_SECONDS = 0.025
_OBSTACLES = {
    "covered": "is covered, perhaps by a dialog or a banner. Close that first",
    "hidden": "is hidden",
}
_IN_PARENT_FRAME = """(frame, [x, y]) => {
    const box = frame.getBoundingClientRect(), style = getComputedStyle(frame);
    const scale = box.width / frame.offsetWidth;
    const point = [
        box.x + scale * (frame.clientLeft + parseFloat(style.paddingLeft) + x),
        box.y + scale * (frame.clientTop + parseFloat(style.paddingTop) + y),
    ];
    return frame.getRootNode().elementFromPoint(...point) === frame ? point : 'covered';
}"""
_CLICK_IF_TOGGLE = "el => el.matches('[type=checkbox], [type=radio]') && (el.click(), true)"


async def click(tab: Tab, target: Target) -> None:
    await target.require_enabled()
    spot = await _steady_spot(target.element)
    # A styled checkbox may leave nothing to point at but a link in its label.
    if spot == "hidden" and await target.element.evaluate(_CLICK_IF_TOGGLE):
        return
    await tab.page.mouse.click(*_reachable(target, spot))


def _reachable(target: Target, spot: Point | str) -> Point:
    if not isinstance(spot, str):
        return spot
    if spot not in _OBSTACLES:
        raise stale(target.line.ref)
    raise PageError(
        f"{target.line.label} {_OBSTACLES[spot]}. Call browser_snapshot to see the page."
    )


async def _steady_spot(element: ElementHandle) -> Point | str:
    """Waits a little for a cover to fade and for motion to end. What still moves is aimed at."""
    deadline, looks = anyio.current_time() + _READY_SECONDS, 1
    spot = await _spot(element)
    while looks < _LOOKS or anyio.current_time() < deadline:
        await anyio.sleep(_LOOK_AGAIN_SECONDS)
        before, spot, looks = spot, await _spot(element), looks + 1
        if spot == before and spot != "covered":
            break
    return spot


async def _spot(element: ElementHandle) -> Point | str:
    spot = await element.evaluate(script("tabs/aim"))
    frame = await element.owner_frame()
    while frame and frame.parent_frame and not isinstance(spot, str):
        spot = await (await frame.frame_element()).evaluate(_IN_PARENT_FRAME, spot)
        frame = frame.parent_frame
    return spot if isinstance(spot, str) else (spot[0], spot[1])
