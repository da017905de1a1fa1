"""What a call can do to a page."""

import anyio
from playwright.async_api import ElementHandle, Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs import pointer
from browser_lookup.browser.tabs.reports import Line
from browser_lookup.browser.tabs.tab import MOVE_SECONDS, Tab
from browser_lookup.browser.tabs.targets import targeting
from browser_lookup.errors import BadInput, LimitError, PageError
from browser_lookup.text.terms import fold_loosely

MAX_WAIT_SECONDS = 30
_POLL_SECONDS = 0.15
_OPTIONS_SHOWN = 20
_DIRECTIONS = {name: name for name in ("down", "up", "top", "bottom", "left", "right")} | {
    "end": "bottom",
    "start": "top",
    "home": "top",
}
_FORMATS = {
    "date": "2026-12-31",
    "time": "14:05",
    "datetime": "2026-12-31T14:05",
    "month": "2026-12",
    "week": "2026-W52",
}
_IS_CSS = "text => { try { return !new DocumentFragment().querySelector(text) } catch {} }"
_TAKES_TEXT = "el => el.matches(':read-write')"


async def go_to(tab: Tab, url: str) -> None:
    try:
        await tab.page.goto(url, wait_until="commit", timeout=MOVE_SECONDS * 1000)
    except PlaywrightTimeout:
        await tab.give_up_move()
        raise


async def go_in_history(tab: Tab, action: str) -> None:
    way = fold_loosely(action).removeprefix("go ")
    if way in ("reload", "refresh"):
        await tab.page.reload(wait_until="commit", timeout=MOVE_SECONDS * 1000)
        return
    if way not in ("back", "forward"):
        raise BadInput(f"action must be back, forward or reload, not {action[:30]!r}.")
    history = await tab.watched.session.send("Page.getNavigationHistory")
    at, entries = history["currentIndex"] + (1 if way == "forward" else -1), history["entries"]
    if not 0 <= at < len(entries) or not entries[at]["url"].startswith("http"):
        raise BadInput(f"Tab {tab.id} has no page to go {way} to. Use browser_navigate.")
    # Judged first: a page that is restored from memory makes no request to pause.
    await tab.guard.judge(entries[at]["url"])
    go = tab.page.go_forward if way == "forward" else tab.page.go_back
    await go(wait_until="commit", timeout=MOVE_SECONDS * 1000)


async def click(tab: Tab, wanted: str) -> None:
    async with targeting(tab, wanted) as target:
        if target.line.role == "file":
            raise BadInput("Files cannot be uploaded. Ask the user to do this step.")
        await pointer.click(tab, target)


async def type_into(tab: Tab, wanted: str, text: str, submit: bool) -> None:
    async with targeting(tab, wanted, field=True) as target:
        line, element = target.line, target.element
        if line.role == "password" or await element.get_attribute("type") == "password":
            tab.passwords.add(text)
        await target.require_enabled()
        if await element.evaluate("el => el.readOnly") and line.role != "combobox":
            raise PageError(f"{line.label} is read-only. Try browser_click on it.")
        if line.role == "select":
            await _choose(line, element, text)
            if submit:
                await element.evaluate("select => select.form?.requestSubmit()")
        elif line.role == "combobox" and not await element.evaluate(_TAKES_TEXT):
            await _choose_from_dropdown(tab, line, text)
        else:
            await _fill(tab, line, element, text)
            if submit:
                await tab.page.keyboard.press("Enter")


async def _fill(tab: Tab, line: Line, element: ElementHandle, text: str) -> None:
    try:
        await element.fill(text, force=True)
    except Error:  # its log repeats the text, so it is not kept as the cause
        raise _not_typable(line, await element.get_attribute("type")) from None
    if line.role in ("textbox", "searchbox", "combobox", "password"):
        await tab.page.keyboard.press("End")  # suggestion lists wait for a key
    elif line.role in _FORMATS and text.strip() and not await element.input_value():
        raise _not_typable(line, "")


async def scroll(tab: Tab, direction: str) -> None:
    words = [_DIRECTIONS[word] for word in fold_loosely(direction).split() if word in _DIRECTIONS]
    if not words:
        raise BadInput(f"direction must be down, up, top or bottom, not {direction[:30]!r}.")
    for frame in tab.outliner.frames or [tab.page.main_frame]:
        if not frame.is_detached() and await frame.evaluate(script("tabs/scroll"), words[-1]):
            return


async def wait_for(tab: Tab, text: str, url: str, selector: str, seconds: float | None) -> None:
    awaited = " and ".join(repr(one[:60]) for one in (text, url, selector) if one)
    seconds = min(max(seconds or (10 if awaited else 2), 0.1), MAX_WAIT_SECONDS)
    with anyio.move_on_after(seconds):
        while not (awaited and await _holds(tab, text, url, selector)):  # noqa: ASYNC110
            await anyio.sleep(_POLL_SECONDS)
        return
    if awaited:
        raise LimitError(
            f"{awaited} did not appear in {seconds:g} seconds. "
            "Call browser_snapshot to see what the page shows."
        )


async def _holds(tab: Tab, text: str, url: str, selector: str) -> bool:
    await tab.refuse_if_hidden()
    try:
        if url.strip("* ").casefold() not in tab.page.url.casefold():
            return False
        if selector and not await tab.page.locator(f"css={selector}").filter(visible=True).count():
            return False
        lines = (await tab.outliner.snapshot()).lines if text else ()
    except Error as error:
        if selector and not await tab.page.evaluate(_IS_CSS, selector):
            raise BadInput(f"{selector[:60]!r} is not a CSS selector. Correct it.") from error
        if tab.page.is_closed():
            raise
        return False  # between two pages
    return fold_loosely(text) in fold_loosely(
        " ".join(f"{line.name} {line.value}" for line in lines)
    )


async def _choose(line: Line, select: ElementHandle, text: str) -> None:
    is_multiple, options = await select.evaluate(
        "el => [el.multiple, [...el.options].map(option => [option.label, option.value])]"
    )
    is_list = is_multiple and not any(
        fold_loosely(label) == fold_loosely(text) for label, _ in options
    )
    chosen = [_option(line, options, one) for one in (text.split(",") if is_list else [text])]
    await select.select_option(index=chosen, force=True)


async def _choose_from_dropdown(tab: Tab, line: Line, text: str) -> None:
    """One that a page has built of other elements than a select."""
    if "expanded" not in line.state:
        await click(tab, line.ref)
        await tab.settle()
    options = [one for one in (await tab.snapshot()).lines if one.role == "option"]
    if not options:
        raise BadInput(f"{line.label} takes no text. Call browser_snapshot and click a choice.")
    await click(tab, options[_option(line, [[one.name] * 2 for one in options], text)].ref)


def _option(line: Line, options: list[list[str]], text: str) -> int:
    labels, wanted = [fold_loosely(label) for label, _ in options], fold_loosely(text)
    near = [at for at, label in enumerate(labels) if f" {wanted} " in f" {label} "]
    for found in (
        [at for at, (label, _) in enumerate(options) if label == text.strip()],
        [at for at, label in enumerate(labels) if label == wanted],
        [at for at, (_, value) in enumerate(options) if value.casefold() == text.casefold()],
        near,
    ):
        if len({options[at][0] for at in found}) == 1:
            return found[0]
    similar = [at for at, label in enumerate(labels) if wanted in label] or range(len(options))
    shown = " | ".join(options[at][0][:40] for at in similar[:_OPTIONS_SHOWN])
    raise BadInput(f"{line.label} has no option {text[:60]!r}. Type one such as: {shown}")


def _not_typable(line: Line, kind: str | None) -> BadInput:
    if line.role in _FORMATS:
        return BadInput(f"{line.label} needs a value written like {_FORMATS[line.role]}.")
    if kind == "number" or line.role == "slider":
        return BadInput(f"{line.label} needs a plain number within its range, such as 12.")
    return BadInput(f"{line.label} takes no text. Use browser_click on it, or pass a textbox.")
