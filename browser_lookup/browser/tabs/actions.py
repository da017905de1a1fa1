"""What a call can do to a page."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from playwright.async_api import ElementHandle, Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs.lines import control_named, control_numbered, fold, no_such_control
from browser_lookup.browser.tabs.reports import Line
from browser_lookup.browser.tabs.tab import MOVE_SECONDS, Tab
from browser_lookup.errors import BadInput, LimitError, PageError

MAX_WAIT_SECONDS = 30
_READY_MS = 2_000
_POLL_SECONDS = 0.15
_OPTIONS_SHOWN = 20
_REF = re.compile(r"\W{0,3}(?:ref\W{1,3})?(e\d{1,9})(?:\W{0,3}$|\])", re.IGNORECASE)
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
# A styled checkbox hides its input behind a label, whose middle may be a link.
_CLICK_IF_STYLED_AWAY = """el => {
    if (el.localName !== 'input' || !['checkbox', 'radio'].includes(el.type)) return false;
    el.scrollIntoViewIfNeeded();
    const box = el.getBoundingClientRect();
    const hit = el.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isAway = hit !== el && (box.width < 3 || !hit || el.parentNode.contains(hit));
    if (isAway) el.click();
    return isAway;
}"""

_TAKES_TEXT = "el => el.matches(':read-write')"


def ref_in(text: str) -> str:
    """The reference in "e12", "[e12]" or a whole snapshot line; empty for a name."""
    return found[1].lower() if (found := _REF.match(text.strip())) else ""


async def go_to(tab: Tab, url: str) -> None:
    try:
        await tab.page.goto(url, wait_until="commit", timeout=MOVE_SECONDS * 1000)
    except PlaywrightTimeout:
        await tab.give_up_move()
        raise


async def go_in_history(tab: Tab, action: str) -> None:
    way = fold(action).removeprefix("go ")
    if way in ("reload", "refresh"):
        await tab.page.reload(wait_until="commit", timeout=MOVE_SECONDS * 1000)
        return
    if way not in ("back", "forward"):
        raise BadInput(f"action must be back, forward or reload, not {action[:30]!r}.")
    history = await tab.session.send("Page.getNavigationHistory")
    at, entries = history["currentIndex"] + (1 if way == "forward" else -1), history["entries"]
    if not 0 <= at < len(entries) or not entries[at]["url"].startswith("http"):
        raise BadInput(f"Tab {tab.id} has no page to go {way} to. Use browser_navigate.")
    # Judged first: a page that is restored from memory makes no request to pause.
    if tab.is_users and not await tab.guard.allows_move(entries[at]["url"]):
        return
    go = tab.page.go_forward if way == "forward" else tab.page.go_back
    await go(wait_until="commit", timeout=MOVE_SECONDS * 1000)


async def click(tab: Tab, target: str) -> None:
    async with _element(tab, target, field=False) as (line, element):
        if line.role == "file":
            raise BadInput("Files cannot be uploaded. Ask the user to do this step.")
        if not await element.is_enabled():
            raise _not_ready(line, "is not enabled")
        if line.role in ("checkbox", "radio", "switch") and await element.evaluate(
            _CLICK_IF_STYLED_AWAY
        ):
            return
        try:
            await element.click(timeout=_READY_MS, no_wait_after=True)
        except PlaywrightTimeout as error:
            # A slow handler runs out the time too, but then the click has been made.
            if "performing click action" not in error.message.rpartition("retrying")[2]:
                raise _not_ready(line, error.message) from error


async def type_into(tab: Tab, target: str, text: str, submit: bool) -> None:
    async with _element(tab, target, field=True) as (line, element):
        if line.role == "password" or await element.get_attribute("type") == "password":
            tab.passwords.add(text)
        if await element.evaluate("el => el.readOnly") and line.role != "combobox":
            raise _not_ready(line, "not editable")
        try:
            if line.role == "select":
                await _choose(line, element, text)
            elif line.role == "combobox" and not await element.evaluate(_TAKES_TEXT):
                await _choose_from_dropdown(tab, line, text)
                return
            else:
                await element.fill(text, timeout=_READY_MS)
                if line.role in ("textbox", "searchbox", "combobox", "password"):
                    await tab.page.keyboard.press("End")  # suggestion lists wait for a key
                elif line.role in _FORMATS and text.strip() and not await element.input_value():
                    raise _not_typable(line, "")
        except PlaywrightTimeout as error:
            raise _not_ready(line, error.message) from None
        except Error as error:  # its log repeats the text, so it is not kept as the cause
            if "fill" not in error.message or tab.page.is_closed():
                raise
            raise _not_typable(line, error.message) from None
        if submit and line.role == "select":
            await element.evaluate("select => select.form?.requestSubmit()")
        elif submit:
            await tab.page.keyboard.press("Enter")


async def scroll(tab: Tab, direction: str) -> None:
    words = [_DIRECTIONS[word] for word in fold(direction).split() if word in _DIRECTIONS]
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
        if "selector" in error.message:
            raise BadInput(f"{selector[:60]!r} is not a CSS selector. Correct it.") from error
        if tab.page.is_closed():
            raise
        return False  # between two pages
    return fold(text) in fold(" ".join(f"{line.name} {line.value}" for line in lines))


@asynccontextmanager
async def _element(
    tab: Tab, target: str, *, field: bool
) -> AsyncIterator[tuple[Line, ElementHandle]]:
    line, element = await _find(tab, target, field)
    try:
        yield line, element
    except Error as error:
        if "not attached" not in error.message:
            raise
        raise _stale(line.ref) from None
    # Not awaited for long: the page may be busy, or gone, after the action.
    with anyio.move_on_after(0.05), suppress(Error):
        await element.dispose()


async def _find(tab: Tab, target: str, field: bool) -> tuple[Line, ElementHandle]:
    if not (ref := ref_in(target)):
        if not (name := " ".join(target.split())):
            raise BadInput("ref is empty. Call browser_snapshot and pass a ref such as e12.")
        lines = (await tab.snapshot()).lines
        if not (line := control_numbered(lines, name) or control_named(lines, name, field=field)):
            # Some pages listen for clicks on text that nothing marks as a control.
            words = r"\s+".join(map(re.escape, name.strip('"').split()))
            text = tab.page.get_by_text(re.compile(rf"^\s*{words}\s*$", re.IGNORECASE))
            if field or await (text := text.filter(visible=True)).count() != 1:
                raise no_such_control(lines, name, field=field)
            return Line("text", name), await text.element_handle(timeout=_READY_MS)
        ref = line.ref
    if not (found := await tab.outliner.element(ref)):
        raise _stale(ref)
    return found


async def _choose(line: Line, select: ElementHandle, text: str) -> None:
    is_multiple, options = await select.evaluate(
        "el => [el.multiple, [...el.options].map(option => [option.label, option.value])]"
    )
    is_list = is_multiple and not any(fold(label) == fold(text) for label, _ in options)
    chosen = [_option(line, options, one) for one in (text.split(",") if is_list else [text])]
    await select.select_option(index=chosen, timeout=_READY_MS)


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
    labels, wanted = [fold(label) for label, _ in options], fold(text)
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


def _stale(ref: str) -> BadInput:
    return BadInput(f"{ref} is not on the page now. Call browser_snapshot for current refs.")


def _not_ready(line: Line, log: str) -> PageError:
    if "not editable" in log:
        return PageError(f"{line.label} is read-only. Try browser_click on it.")
    if "intercepts pointer events" in log:
        reason = "is covered, perhaps by a dialog or a banner. Close that first"
    elif "not enabled" in log or "to be enabled" in log:
        reason = "is disabled. The page may want another step first"
    else:
        reason = "is hidden or keeps moving"
    return PageError(f"{line.label} {reason}. Call browser_snapshot to see the page.")


def _not_typable(line: Line, message: str) -> BadInput:
    if line.role in _FORMATS:
        return BadInput(f"{line.label} needs a value written like {_FORMATS[line.role]}.")
    if "type=number" in message or line.role == "slider":
        return BadInput(f"{line.label} needs a plain number within its range, such as 12.")
    return BadInput(f"{line.label} takes no text. Use browser_click on it, or pass a textbox.")
