"""Moves a slider with the arrow keys and the mouse, which are all that many apps listen to."""

import math
from dataclasses import dataclass

import anyio
from playwright.async_api import ElementHandle

from browser_lookup.browser.tabs import fields, pointer
from browser_lookup.browser.tabs.names import fold_name
from browser_lookup.browser.tabs.reports import option_list
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.browser.tabs.targets import Target
from browser_lookup.errors import BadInput
from browser_lookup.text.numbers import find_numbers

_FEW_STEPS = 25
_MAX_STEPS = 300
_TRIAL_PIXELS = 20
_PULLS = 4
_LAG_SECONDS = 0.3
_CURRENCY_CHARS = 3
_POSITION = """el => {
    const native = el.localName === 'input';
    const number = (aria, own, fallback) => +(aria ?? (native && own !== '' ? own : fallback));
    return [number(el.ariaValueNow, el.value, NaN), number(el.ariaValueMin, el.min, 0),
        number(el.ariaValueMax, el.max, el.role === 'spinbutton' ? Infinity : 100),
        el.ariaValueText ?? '', el.ariaOrientation === 'vertical', native];
}"""
# The keys that follow are real, so an app that listens to no input event takes the value too.
_JUMP = """(el, value) => {
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(el, value);
    el.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
}"""


@dataclass(frozen=True)
class _Position:
    value: float
    lowest: float
    highest: float
    words: str
    is_upright: bool
    is_native: bool


async def slide(tab: Tab, target: Target, text: str) -> str:
    """Returns a caveat if the slider stands elsewhere afterwards."""
    element, start = target.element, await _position(target.element)
    await fields.ask(element, "focus")
    # Its own numbers may only count the positions of what it shows, such as sizes or dates.
    if start.words and start.value not in _readings(start.words):
        await _walk_to_words(tab, target, text)
        return ""
    goal = next((one for one in _readings(text) if start.lowest <= one <= start.highest), None)
    if goal is None:
        raise BadInput(
            f"{target.line.label} needs a number from {start.lowest:g} to {start.highest:g}."
        )
    if goal != start.value:
        step = abs(await _nudge(tab, element, start.value, goal) - start.value)
        if not step or abs(goal - start.value) > step * _FEW_STEPS:
            await _pull(tab, target, goal, step)
        await _walk(tab, element, goal)
    await tab.settle()
    if math.isclose(value := (await _position(element)).value, goal):
        return ""
    return f"{target.line.label} would not go to {goal:g}, and stands at {value:g}."


async def _walk(tab: Tab, element: ElementHandle, goal: float) -> None:
    value = (await _position(element)).value
    for _ in range(_MAX_STEPS):
        if math.isclose(value, goal):
            return
        before, value = value, await _nudge(tab, element, value, goal)
        if abs(value - goal) >= abs(before - goal):  # it is stuck, or has no such step
            if value != before:
                await _nudge(tab, element, value, before)
            return


async def _nudge(tab: Tab, element: ElementHandle, value: float, goal: float) -> float:
    for key in ("ArrowUp", "ArrowRight") if goal > value else ("ArrowDown", "ArrowLeft"):
        await tab.page.keyboard.press(key)
        if (now := await _changed(element, value)) != value:
            break
    return now


async def _changed(element: ElementHandle, value: float) -> float:
    """Apps draw a moment after the event."""
    deadline = anyio.current_time() + _LAG_SECONDS
    while (now := (await _position(element)).value) == value and anyio.current_time() < deadline:  # noqa: ASYNC110
        await anyio.sleep(0.02)
    return now


async def _pull(tab: Tab, target: Target, goal: float, step: float) -> None:
    """A first short pull shows how far a pixel takes it."""
    element, now = target.element, await _position(target.element)
    if now.is_native:
        await element.evaluate(_JUMP, str(goal + math.copysign(step, now.value - goal)))
        return
    value, pixels = now.value, math.copysign(_TRIAL_PIXELS, goal - now.value)
    for _ in range(_PULLS):
        await pointer.drag(tab, target, (0, -pixels) if now.is_upright else (pixels, 0))
        before, value = value, await _changed(element, value)
        if abs(goal - value) <= step * 3:
            break
        pixels *= 3 if value == before else (goal - value) / (value - before)
    await fields.ask(element, "focus")


async def _walk_to_words(tab: Tab, target: Target, text: str) -> None:
    element, start = target.element, await _position(target.element)
    await _walk(tab, element, start.lowest)
    offered = []
    for _ in range(_MAX_STEPS):
        offered.append((now := await _position(element)).words)
        if fold_name(now.words) == fold_name(text) or {*_readings(now.words)} & {*_readings(text)}:
            return
        if await _nudge(tab, element, now.value, math.inf) == now.value:
            break
    await _walk(tab, element, start.value)
    shown = option_list(offered if len(offered) <= 12 else [*offered[:6], "…", *offered[-2:]])
    raise BadInput(f"{target.line.label} has no position {text[:60]!r}. Type one of: {shown}")


async def _position(element: ElementHandle) -> _Position:
    return _Position(*await element.evaluate(_POSITION))


def _readings(text: str) -> list[float]:
    """Of a number alone, or with a unit. "1.500" has two."""
    found = find_numbers(text := text.strip().replace("\N{MINUS SIGN}", "-").replace("-.", "-0."))
    if len(found) != 1 or found[0].start > _CURRENCY_CHARS:
        return []
    sign = -1 if "-" in text[: found[0].start] else 1
    return [sign * float(one) for one in found[0].readings if not isinstance(one, str)]
