"""The mouse: finds where a person would point at an element, and clicks or drags there."""

import math
from typing import Literal

import anyio
from playwright.async_api import ElementHandle, FloatRect

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.browser.tabs.targets import Target, stale
from browser_lookup.errors import PageError

Point = tuple[float, float]
How = Literal["left", "double", "right", "hover"]

_READY_SECONDS = 2
_LOOKS = 3
"""At least so many, however long a busy page takes over each."""
_LOOK_AGAIN_SECONDS = 0.025
_SLACK = 6
"""Pixels that the mouse must move before a press counts as a drag."""
_DRAG_STEPS = 12
_DWELL_SECONDS = 0.2
_OBSTACLES = {
    "covered": "is covered, perhaps by a dialog or a banner. Close that first",
    "deaf": "takes no clicks now. The page may want another step first",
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


async def click(tab: Tab, target: Target, how: How = "left") -> None:
    if how != "hover":
        await target.require_enabled()
    spot = await _steady_spot(target.element)
    # A styled checkbox may leave nothing to point at but a link in its label.
    if how == "left" and spot == "hidden" and await target.element.evaluate(_CLICK_IF_TOGGLE):
        return
    point, mouse = _reachable(target, spot), tab.page.mouse
    await mouse.move(*point)
    if how == "hover":
        await mouse.move(point[0] + 0.1, point[1])  # some menus wait for a move inside
        return
    # What the mouse left, such as a menu, may have closed and shifted the page.
    # An icon that changes its picture under the mouse has no size until the new one has loaded.
    deadline = anyio.current_time() + _READY_SECONDS
    while (spot := await _spot(target.element)) == "hidden" and anyio.current_time() < deadline:
        await anyio.sleep(_LOOK_AGAIN_SECONDS)
        await mouse.move(*point)
    if not isinstance(spot, str):
        point = spot
    if how == "double":
        await mouse.dblclick(*point)
    else:
        await mouse.click(*point, button=how)


async def drag(tab: Tab, source: Target, to: Target | Point) -> None:
    """Onto an element, or by so many pixels. Playwright turns this into HTML5's drag events too."""
    await source.require_enabled()
    inset = await _drop_inset(to) if isinstance(to, Target) else to
    x, y = _reachable(source, await _steady_spot(source.element))
    mouse = tab.page.mouse
    await mouse.move(x, y)
    await mouse.down()
    try:
        if isinstance(to, Target):
            await mouse.move(x + _SLACK, y + _SLACK, steps=2)
            end = await _drop_spot(to.element, inset, (x, y))
            # One way at a time: on a slant, a sortable grid cannot tell before from after.
            await mouse.move(end[0], y, steps=_DRAG_STEPS // 2)
        else:
            end = x + to[0], y + to[1]
        await mouse.move(*end, steps=_DRAG_STEPS)
        await anyio.sleep(_DWELL_SECONDS)
        await mouse.move(*end)
    finally:
        with anyio.move_on_after(_READY_SECONDS, shield=True):
            await mouse.up()


async def _drop_inset(target: Target) -> Point:
    """From its corner to the middle of what shows of it: a canvas is far larger than its pane."""
    x, y = _reachable(target, await _steady_spot(target.element, is_drop=True))
    box = await _box(target.element)
    return x - box["x"], y - box["y"]


async def _drop_spot(element: ElementHandle, inset: Point, start: Point) -> Point:
    """A little past the middle, which is where a sortable list makes room."""
    await _spot(element)  # scrolls to it. By now the dragged thing may cover it
    box = await _box(element)

    def past(middle: float, size: float, came_from: float) -> float:
        way = middle - came_from
        return middle + (math.copysign(min(size / 8, 4), way) if abs(way) > 4 else 0)

    x, y = box["x"] + inset[0], box["y"] + inset[1]
    return past(x, box["width"], start[0]), past(y, box["height"], start[1])


async def _box(element: ElementHandle) -> FloatRect:
    if not (box := await element.bounding_box()):
        raise PageError("The target went away during the drag. Call browser_snapshot.")
    return box


def _reachable(target: Target, spot: Point | str) -> Point:
    if not isinstance(spot, str):
        return spot
    if spot not in _OBSTACLES:
        raise stale(target.line.ref)
    raise PageError(
        f"{target.line.label} {_OBSTACLES[spot]}. Call browser_snapshot to see the page."
    )


async def _steady_spot(element: ElementHandle, *, is_drop: bool = False) -> Point | str:
    """Waits a little for a cover to fade and for motion to end. What still moves is aimed at."""
    deadline, looks = anyio.current_time() + _READY_SECONDS, 1
    spot = await _spot(element, is_drop)
    while looks < _LOOKS or anyio.current_time() < deadline:
        await anyio.sleep(_LOOK_AGAIN_SECONDS)
        before, spot, looks = spot, await _spot(element, is_drop), looks + 1
        if spot == before and spot != "covered":
            break
    return spot


async def _spot(element: ElementHandle, is_drop: bool = False) -> Point | str:
    spot = await element.evaluate(script("tabs/aim"), is_drop)
    frame = await element.owner_frame()
    while frame and frame.parent_frame and not isinstance(spot, str):
        spot = await (await frame.frame_element()).evaluate(_IN_PARENT_FRAME, spot)
        frame = frame.parent_frame
    return spot if isinstance(spot, str) else (spot[0], spot[1])
