"""The keyboard: types into fields and editors as a person would, and reads back what they hold."""

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import anyio
from playwright.async_api import ElementHandle, Error

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs import pointer
from browser_lookup.browser.tabs.reports import SnapshotLine
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.browser.tabs.targets import Target
from browser_lookup.browser.watched import well_formed
from browser_lookup.deadline import patience
from browser_lookup.errors import BadInput

_KEYED_CHARS = 200
_KEYING_SECONDS = 5
"""What is longer, or is still left on a slow page, goes in at once."""
_PICKED = {
    "date": "2026-12-31",
    "time": "14:05",
    "datetime-local": "2026-12-31T14:05",
    "month": "2026-12",
    "week": "2026-W52",
    "color": "#ff8800",
}
_EDITORS = ("code", "rich")
_NUMBER = re.compile(r"(-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Traits:
    kind: str
    """An input's type, or textarea, select, code or rich. Empty for what holds no text."""
    read_only: bool
    searches: bool
    is_box: bool
    """It takes one character, as the boxes of a split code do."""


async def ask(element: ElementHandle, step: str, text: str = "") -> Any:
    return await element.evaluate(script("tabs/field"), [step, text])


async def traits_of(element: ElementHandle) -> Traits:
    return Traits(**await ask(element, "traits"))


async def typable(element: ElementHandle) -> ElementHandle | None:
    """Where keys would go now, if that takes text."""
    return (await element.evaluate_handle(script("tabs/field"), ["typable", ""])).as_element()


async def whole_text(tab: Tab, element: ElementHandle) -> str:
    """A code editor is asked to copy its text, which leaves its cursor at the end."""
    text = ""
    if await ask(element, "asksEditor") and await ask(element, "focus"):
        await tab.page.keyboard.press("ControlOrMeta+a")
        text = await ask(element, "copy")
        await tab.page.keyboard.press("ArrowRight")
    return _plain_lines(well_formed(str(text or await ask(element, "text"))))


async def write(tab: Tab, target: Target, text: str, *, append: bool) -> str:
    """Returns a caveat if the field does not hold the text afterwards."""
    element, text = await _enter(tab, target), _plain_lines(text)
    traits = await traits_of(element)
    if traits.kind == "password" and target.line.role != "password":  # since the last snapshot
        tab.passwords.add(text)
    if traits.kind == "number" and not _NUMBER.fullmatch(text := text.strip()):
        raise BadInput(f"{target.line.label} needs a plain number, such as 12 or 3.5.")
    wanted = (await whole_text(tab, element) if append else "") + text
    if traits.kind in _PICKED:
        wanted = await _pick(target.line, element, traits.kind, text)
    elif traits.is_box and len(text) > 1:
        await _fill_boxes(tab, element, text)
    else:
        await _select(tab, element, traits, only_the_end=append)
        await _put(tab, element, traits, text, append=append)
    await tab.settle()
    try:
        return await _read_back(tab, Target(target.line, element), traits, wanted)
    except Error:  # the page has moved on, as it may after the last digit of a code
        return ""


async def _read_back(tab: Tab, field: Target, traits: Traits, wanted: str) -> str:
    line, element, held = field.line, field.element, await whole_text(tab, field.element)
    if traits.kind == "textarea" and len(held) > len(wanted) > 0:  # its keys closed brackets
        await _select(tab, element, traits, only_the_end=False)
        await _insert(tab, wanted)
        held = await whole_text(tab, element)
    spread = accumulate(await ask(element, "laterValues") if held else ())
    if any(_is_taken(traits, wanted, one) for one in (held, *spread)):
        return ""
    if not await element.evaluate("el => el.isConnected"):
        return f"The page replaced {line.label} during the typing. Check what it shows."
    return _mismatch(line, traits, wanted, held)


async def _enter(tab: Tab, target: Target) -> ElementHandle:
    """The element that keys go to once the target has the focus."""
    if not await ask(target.element, "focus"):
        await pointer.click(tab, target)  # which says so if it is covered
    if not (element := await typable(target.element)):
        raise takes_no_text(target.line)
    return element


def takes_no_text(line: SnapshotLine) -> BadInput:
    return BadInput(f"{line.label} takes no text. Use browser_click on it, or pass a textbox.")


async def _select(tab: Tab, element: ElementHandle, traits: Traits, *, only_the_end: bool) -> None:
    if traits.kind not in _EDITORS:
        await ask(element, "toEnd" if only_the_end else "select")
        return
    await tab.page.keyboard.press("ControlOrMeta+a")
    if only_the_end:
        await tab.page.keyboard.press("ArrowRight")


async def _put(
    tab: Tab, element: ElementHandle, traits: Traits, text: str, *, append: bool
) -> None:
    keyboard = tab.page.keyboard
    if not text:
        if not append and await ask(element, "text"):
            await keyboard.press("Delete")
    elif traits.kind in _EDITORS and await _paste(tab, element, text):
        await keyboard.press("Shift")
    elif traits.kind == "code" or len(text) > _KEYED_CHARS or not text.isprintable():
        await _insert(tab, text)  # as keys, a line break could send a form and a tab leave it
    else:
        deadline = anyio.current_time() + patience(_KEYING_SECONDS, 0.3)
        for at, character in enumerate(text):
            if anyio.current_time() > deadline:
                await _insert(tab, text[at:])
                return
            await keyboard.type(character)
        if not text[-1].isascii():  # Playwright has keys for no other
            await keyboard.press("End")


async def _paste(tab: Tab, element: ElementHandle, text: str) -> bool:
    """Whether the editor took it. Some leave the event alone, and insert it a moment later."""
    is_taken, has_stirred = await ask(element, "paste", text)
    if is_taken or not has_stirred:
        return bool(is_taken)
    await tab.settle()
    return "".join(text.split()) in "".join((await whole_text(tab, element)).split())


async def _insert(tab: Tab, text: str) -> None:
    await tab.page.keyboard.insert_text(text)
    await tab.page.keyboard.press("Shift")  # for handlers that wait for a key


async def _fill_boxes(tab: Tab, first: ElementHandle, code: str) -> None:
    for at, character in enumerate(re.sub(r"[\s-]", "", code)):
        if not await ask(first, "enterBox", str(at)):
            return
        await tab.page.keyboard.type(character)


async def _pick(line: SnapshotLine, element: ElementHandle, kind: str, text: str) -> str:
    """The order of such a field's parts depends on the locale, so it is not typed by keys."""
    value = text.strip().lower() if kind == "color" else text.strip().upper()
    if not await ask(element, "accepts", value):
        raise BadInput(f"{line.label} needs a value written like {_PICKED[kind]}.")
    await element.fill(value, force=True)
    return value


def _is_taken(traits: Traits, wanted: str, held: str) -> bool:
    if traits.kind in ("code", "textarea", "password") or traits.kind in _PICKED:
        return held == wanted
    if traits.kind == "rich":
        return held.split() == wanted.split()
    # A mask may add spaces, brackets, dashes and a currency, or change the case.
    return held == wanted or _unmasked(held) == _unmasked(wanted) != ""


def _unmasked(text: str) -> str:
    """A decimal mark and a leading minus stay, since they decide what a number means."""
    return re.sub(r"[\s()/_$€£]|(?<=.)-|(?<=\d),(?=\d{3}\b)|\.00$", "", text.casefold())


def _mismatch(line: SnapshotLine, traits: Traits, wanted: str, held: str) -> str:
    if traits.kind == "password" or line.role == "password":
        return f"{line.label} did not take the text as it was typed."
    if not held.strip():  # a terminal's field keeps only the spaces
        return f"{line.label} is empty: the page refused the text, or used it at once."
    if len(held) <= 120:
        return f"{line.label} holds {held!r}, which is not what was typed."
    at = next((n for n, (a, b) in enumerate(zip(wanted, held, strict=False)) if a != b), None)
    where = "" if at is None else f", and differs from {held[at : at + 30]!r} on"
    return (
        f"{line.label} holds {len(held)} characters for the {len(wanted)} wanted{where}. "
        "Check it with browser_read and its ref."
    )


def _plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n")
