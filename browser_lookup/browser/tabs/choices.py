"""Chooses from a select, or from a dropdown that a page has built of other elements."""

from collections.abc import Sequence

from browser_lookup.browser.tabs import fields, pointer
from browser_lookup.browser.tabs.names import fold_name
from browser_lookup.browser.tabs.reports import SnapshotLine, Whereabouts, option_list
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.browser.tabs.targets import Target, targeting
from browser_lookup.errors import BadInput
from browser_lookup.text.terms import fold_loosely

_OPTIONS_SHOWN = 12
_OPTION_ROLES = ("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")


async def choose_from_select(tab: Tab, target: Target, text: str, *, append: bool) -> str:
    line, select = target.line, target.element
    if not (options := await fields.ask(select, "options")):
        raise BadInput(f"{line.label} has no options yet. The page may want another step first.")
    labels, values, selected, disabled = zip(*options, strict=True)
    takes_many = await select.evaluate("el => el.multiple")
    names = [text]
    if takes_many and not _matches(labels, text):
        names = [name for name in text.split("\n" if "\n" in text else ",") if name.strip()]
    chosen = set()
    for name in names:
        by_value = [at for at, value in enumerate(values) if value.casefold() == name.casefold()]
        found = _matches(labels, name) or by_value or _matches(labels, name, loosely=True)
        if (at := _only(labels, found)) is None:
            raise _no_option(line, labels, name)
        if disabled[at]:
            raise BadInput(f"{labels[at]!r} is disabled in {line.label}. Choose another.")
        chosen.add(at)
    if takes_many and append:
        chosen.update(at for at, is_selected in enumerate(selected) if is_selected)
    await fields.ask(select, "focus")
    await select.select_option(index=sorted(chosen), force=True)
    await tab.settle()
    if not (now := await tab.outliner.element(line.ref)):  # the page has moved on
        return ""
    held = await fields.ask(now[1], "text")
    is_taken = held == ", ".join(labels[at] for at in sorted(chosen))
    return "" if is_taken else f"The page set {line.label} to {held[:120]!r} instead."


async def choose_from_dropdown(tab: Tab, target: Target, text: str) -> str:
    """One that opens on a click, and may then offer a field to search in."""
    before = await _options(tab) if "expanded" not in target.line.state else ()
    if "expanded" not in target.line.state:
        await pointer.click(tab, target)
        await tab.settle()
    options = await _options(tab, before)
    names = [option.name for option in options]
    if not _matches(names, text) and (search := await fields.typable(target.element)):
        await fields.write(tab, Target(target.line, search), text, append=False)
        options = await _options(tab, before)
    if not options and not names:
        raise BadInput(f"{target.line.label} offers no choice for that. Call browser_snapshot.")
    found = [option.name for option in options]
    if (at := _only(found, _matches(found, text) or _matches(found, text, loosely=True))) is None:
        raise _no_option(target.line, names or found, text)
    return await _take(tab, options[at])


async def type_and_choose(tab: Tab, target: Target, text: str, *, append: bool) -> str:
    """For a field with a list, where typing alone only narrows the list."""
    before = await _options(tab) if "expanded" not in target.line.state else ()
    caveat = await fields.write(tab, target, text, append=append)
    if not (options := await _options(tab, before)) and not caveat and text:
        await tab.page.keyboard.press("ArrowDown")  # some open only on request
        await tab.settle()
        options = await _options(tab, before)
    names = [option.name for option in options]
    if (at := _only(names, _matches(names, text))) is not None:
        return await _take(tab, options[at])
    if caveat or not text:
        return caveat
    if options:
        return "Typed, but nothing is chosen yet. Click an option, or press Enter."
    return "Typed, but no option was offered. If one must be chosen, try fewer letters."


async def _take(tab: Tab, option: SnapshotLine) -> str:
    async with targeting(tab, option.ref) as target:
        await pointer.click(tab, target)
    return ""


async def _options(tab: Tab, others: Sequence[SnapshotLine] = ()) -> list[SnapshotLine]:
    """`others` were there before this list opened, so they belong to another."""
    known = {line.ref for line in others}
    lines = [line for line in (await tab.snapshot()).lines if line.role in _OPTION_ROLES]
    lines = [line for line in lines if line.where is not Whereabouts.BEHIND] or lines
    new = [line for line in lines if line.ref not in known]
    return new or [line for line in lines if line.role == "option"]


def _matches(labels: Sequence[str], text: str, *, loosely: bool = False) -> list[int]:
    wanted, folded = fold_name(text), list(map(fold_name, labels))
    if loosely:
        return [at for at, label in enumerate(folded) if f" {wanted} " in f" {label} "]
    exact = [at for at, label in enumerate(labels) if label.strip() == text.strip()]
    return exact or [at for at, label in enumerate(folded) if label == wanted]


def _only(labels: Sequence[str], found: Sequence[int]) -> int | None:
    return found[0] if len({labels[at] for at in found}) == 1 else None


def _no_option(line: SnapshotLine, labels: Sequence[str], text: str) -> BadInput:
    words = fold_loosely(text).split()
    shared = [sum(word in label for word in words) for label in map(fold_loosely, labels)]
    most = max(shared, default=0)
    near = [label[:120] for label, count in zip(labels, shared, strict=True) if count == most]
    shown = option_list(near[:_OPTIONS_SHOWN])
    count = "several options like" if _matches(labels, text, loosely=True) else "no option"
    return BadInput(f"{line.label} has {count} {text[:60]!r}. Type one such as: {shown}")
