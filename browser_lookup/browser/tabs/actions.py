"""What a call can do to a page. A gesture that returns words says how it fell short."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import anyio
from playwright.async_api import ElementHandle, Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs import choices, fields, pointer, sliders
from browser_lookup.browser.tabs.reports import SnapshotLine, TabFile
from browser_lookup.browser.tabs.tab import MOVE_SECONDS, Tab
from browser_lookup.browser.tabs.targets import Target, targeting
from browser_lookup.deadline import patience
from browser_lookup.errors import BadInput, LimitError, PageError
from browser_lookup.text.terms import fold_loosely

MAX_WAIT_SECONDS = 30
_POLL_SECONDS = 0.15
_CHOOSER_SECONDS = 8
_DIRECTIONS = {name: name for name in ("down", "up", "top", "bottom", "left", "right")} | {
    "end": "bottom",
    "start": "top",
    "home": "top",
}
_WAYS_TO_CLICK: dict[str, pointer.How] = {
    **dict.fromkeys(("", "left", "single", "normal", "once"), "left"),
    **dict.fromkeys(("double", "dbl", "twice"), "double"),
    **dict.fromkeys(("right", "context", "contextmenu"), "right"),
    **dict.fromkeys(("hover", "mouseover"), "hover"),
}
_FOR_ANOTHER_PROGRAM = re.compile(
    r"(?!https?:|javascript:|blob:|data:|about:)[a-z][\w+.-]*:", re.IGNORECASE
)
_HEADINGS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
_SHIFT = r"(right|left|down|up) (?:by )?(\d{1,4})(?: ?px| pixels)?"
_IS_CSS = "text => { try { return !new DocumentFragment().querySelector(text) } catch {} }"


async def go_to(tab: Tab, url: str) -> None:
    try:
        await tab.page.goto(url, wait_until="commit", timeout=patience(MOVE_SECONDS) * 1000)
    except PlaywrightTimeout:
        await tab.give_up_move()
        raise


async def go_in_history(tab: Tab, action: str) -> None:
    way = fold_loosely(action).removeprefix("go ")
    if way in ("reload", "refresh"):
        await tab.page.reload(wait_until="commit", timeout=patience(MOVE_SECONDS) * 1000)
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
    await go(wait_until="commit", timeout=patience(MOVE_SECONDS) * 1000)


async def click(tab: Tab, wanted: str, how: str) -> None:
    if not (way := _WAYS_TO_CLICK.get(re.sub("click| ", "", fold_loosely(how)))):
        raise BadInput(f"how must be double, right or hover, or left out, not {how[:30]!r}.")
    async with targeting(tab, wanted) as target:
        if target.line.role == "file" and way == "left":
            raise BadInput(tab.file_chooser_advice)
        if _FOR_ANOTHER_PROGRAM.match(target.line.href) and way in ("left", "double"):
            raise BadInput(f"That link is for another program, and stays shut: {target.line.href}")
        if target.line.role == "select" and way == "left":
            # The browser's own list is no part of the page, and would swallow the next keys.
            raise BadInput(f"To choose from {target.line.label}, use browser_type with an option.")
        await pointer.click(tab, target, way)


async def drag(tab: Tab, wanted: str, to: str) -> None:
    async with targeting(tab, wanted) as source:
        if re.fullmatch(rf"(?:{_SHIFT}(?: and)? ?)+", way := fold_loosely(to)):
            shifts = [(_HEADINGS[side], int(pixels)) for side, pixels in re.findall(_SHIFT, way)]
            x, y = (sum(heading[axis] * pixels for heading, pixels in shifts) for axis in (0, 1))
            await pointer.drag(tab, source, (x, y))
        else:
            async with targeting(tab, to) as destination:
                await pointer.drag(tab, source, destination)


async def type_into(tab: Tab, wanted: str, text: str, *, append: bool, submit: bool) -> str:
    async with targeting(tab, wanted, field=True) as target:
        await target.require_enabled()
        line, traits = target.line, await fields.traits_of(target.element)
        if line.role == "password":
            shown = [one.words for one in (await tab.snapshot()).lines]
            tab.passwords.add(text, [tab.page.url, *shown])
        if traits.kind == "select":
            caveat = await choices.choose_from_select(tab, target, text, append=append)
        elif line.role == "slider" or (line.role == "spinbutton" and not traits.kind):
            caveat = await sliders.slide(tab, target, text)
        elif line.role == "combobox" and (traits.read_only or not traits.kind):
            caveat = await choices.choose_from_dropdown(tab, target, text)
        elif traits.read_only:
            raise PageError(f"{line.label} is read-only. Try browser_click on it.")
        elif not traits.kind or line.role in ("button", "checkbox", "radio", "switch", "file"):
            raise fields.takes_no_text(line)
        elif line.role == "combobox" and not (traits.searches or submit):
            caveat = await choices.type_and_choose(tab, target, text, append=append)
        else:
            caveat = await fields.write(tab, target, text, append=append)
        if submit and caveat:
            return f"{caveat} So it was not submitted; browser_press Enter would."
        if submit and traits.kind == "select":
            await target.element.evaluate("select => select.form?.requestSubmit()")
        elif submit:
            await tab.page.keyboard.press("Enter")
        return caveat


async def upload(tab: Tab, wanted: str, files: Sequence[TabFile]) -> None:
    async with targeting(tab, wanted) as target:
        await target.require_enabled()
        field = target.element if target.line.role == "file" else await _chooser(tab, target)
        if len(files) > 1 and not await field.evaluate("el => el.multiple"):
            raise BadInput(f"{target.line.label} takes one file at a time.")
        payloads = [{"name": f.name, "mimeType": f.content_type, "buffer": f.body} for f in files]
        await field.set_input_files(cast(Any, payloads))
        tab.watched.log.wants_file = False


async def _chooser(tab: Tab, target: Target) -> ElementHandle:
    try:
        async with tab.page.expect_file_chooser(
            timeout=patience(_CHOOSER_SECONDS) * 1000
        ) as opened:
            await pointer.click(tab, target)
    except PlaywrightTimeout:
        raise BadInput(
            f"{target.line.label} was clicked, but asked for no file. Call browser_snapshot, and "
            "pass a file field or the button that chooses a file."
        ) from None
    return (await opened.value).element


async def text_of(tab: Tab, wanted: str) -> tuple[SnapshotLine, str]:
    """An element's line, and its whole text."""
    async with targeting(tab, wanted) as target:
        if (line := target.line).role == "password":
            raise BadInput(f"{line.label} is never shown. Ask the user if you need it.")
        text = await fields.whole_text(tab, target.element)
        if line.role == "select":
            options = "\n".join(label for label, *_ in await fields.ask(target.element, "options"))
            text = f"Chosen: {text}\nOptions:\n{options}"
        return line, tab.passwords.hide(text)


async def with_whole_text(tab: Tab, line: SnapshotLine) -> SnapshotLine:
    """The page holds only those of a code editor's lines that are in view."""
    if line.role == "editor" and line.whole and (found := await tab.outliner.element(line.ref)):
        return replace(line, whole=tab.passwords.hide(await fields.whole_text(tab, found[1])))
    return line


async def scroll(tab: Tab, direction: str) -> None:
    words = [_DIRECTIONS[word] for word in fold_loosely(direction).split() if word in _DIRECTIONS]
    if not words:
        raise BadInput(f"direction must be down, up, top or bottom, not {direction[:30]!r}.")
    for frame in tab.outliner.frames or [tab.page.main_frame]:
        if not frame.is_detached() and await frame.evaluate(script("tabs/scroll"), words[-1]):
            return


async def wait_for(tab: Tab, text: str, url: str, selector: str, seconds: float | None) -> None:
    awaited = " and ".join(repr(one[:60]) for one in (text, url, selector) if one)
    seconds = min(max(seconds or (10 if awaited else 2), 0.1), patience(MAX_WAIT_SECONDS, 0.7))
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
    return fold_loosely(text) in fold_loosely(" ".join(line.words for line in lines))
