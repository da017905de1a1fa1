"""The control of a snapshot that a call means by a name or a bare number."""

import re
from collections.abc import Sequence
from itertools import pairwise

from browser_lookup.browser.tabs.reports import SnapshotLine, Whereabouts, view_first
from browser_lookup.errors import BadInput
from browser_lookup.text.terms import fold, fold_loosely

_CANDIDATES_SHOWN = 8
_UNTYPABLE = frozenset(
    {"link", "button", "clickable", "draggable", "dropzone", "hoverable", "columnheader"}
    | {"checkbox", "radio", "switch", "tab", "option", "menuitem"}
)
_KINDS = "button|link|field|box|input|textbox|checkbox|dropdown|select|menu|option|tab|icon"
_DESCRIPTION = re.compile(rf"(?:the )?(.+?)(?: (?:{_KINDS}))*")
# A sign that clings to a word or leads a number is a part of it: C++, O-, -5, <10.
_SIGN = re.compile(r"(?<=\w)[+#-]+(?![\w+#-])|(?<!\w)(?:[+-]|[<>]=? ?)(?=\d)")
_SIGN_NAMES = str.maketrans(
    {"+": "plus", "-": "minus", "#": "sharp", "<": "under", ">": "over", "=": "or", " ": ""}
)


def fold_name(name: str) -> str:
    """Equal for two ways to write the name of one control or option."""
    plain = fold(name).replace("\N{MINUS SIGN}", "-")
    return fold_loosely(_SIGN.sub(lambda sign: sign[0].translate(_SIGN_NAMES), plain))


def control_numbered(lines: Sequence[SnapshotLine], number: str) -> SnapshotLine | None:
    """The control e12 for "12", unless that could as well be a day or a page number."""
    if not (found := re.fullmatch(r"[\[#]?(\d{1,9})\]?", number)):
        return None
    control = next((line for line in lines if line.ref == f"e{found[1]}"), None)
    namesakes = [
        line for line in lines if line is not control and found[1] in line.name.split(" | ")
    ]
    if control and namesakes:
        other = namesakes[0].ref or f'"{found[1]}" with its quotes'
        raise BadInput(
            f"{number} could mean two things. Pass {control.ref} for {control.label}, or "
            f"{other} for what is labelled {found[1]}."
        )
    return control


def control_named(lines: Sequence[SnapshotLine], name: str, *, field: bool) -> SnapshotLine | None:
    """The one control with this name. A field may also be named by its first words."""
    wanted, controls = fold_name(name), _controls(lines, field)
    found = [line for line in controls if line.name == name]
    found = found or [line for line in controls if _answers_to(line, wanted)]
    if not found:
        wanted = _bare_name(name)
        found = [line for line in controls if _answers_to(line, wanted)]
        found = [line for line in found if line.role in fold_name(name).split()] or found
    if field and not found:
        found = [line for line in controls if fold_name(line.name).startswith(f"{wanted} ")]
    found = [line for line in found if line.where is not Whereabouts.BEHIND] or found
    if len({line.href if _leads_away(line) else line.ref for line in found}) > 1:
        raise BadInput(
            f"{len(found)} elements are named {name[:60]!r}. Pass the ref of one: "
            f"{_candidates(lines, found)}"
        )
    return view_first(found)[0] if found else None


def no_such_control(lines: Sequence[SnapshotLine], name: str, *, field: bool) -> BadInput:
    wanted, controls = _bare_name(name), _controls(lines, field)
    words = {word for word in wanted.split() if len(word) > 3}
    near = [line for line in controls if wanted in fold_name(line.name)]
    near = near or [line for line in controls if words.intersection(fold_name(line.name).split())]
    near = near or (controls if field else [])  # a page has few fields, often poorly named
    advice = (
        f"Did you mean: {_candidates(lines, near)}"
        if near
        else "Call browser_snapshot and pass a ref such as e12."
    )
    return BadInput(f"No {'field' if field else 'element'} is named {name[:60]!r}. {advice}")


def _controls(lines: Sequence[SnapshotLine], field: bool) -> list[SnapshotLine]:
    return [line for line in lines if line.ref and not (field and line.role in _UNTYPABLE)]


def _bare_name(description: str) -> str:
    """The name in a description such as "the Search button"."""
    found = _DESCRIPTION.fullmatch(fold_name(description)[:200])
    return found[1] if found else ""


def _answers_to(line: SnapshotLine, wanted: str) -> bool:
    return wanted in (fold_name(line.name), fold_name(f"{line.role} {line.name}"))


def _leads_away(line: SnapshotLine) -> bool:
    return bool(line.href) and not line.href.startswith(("#", "javascript:"))


def _candidates(lines: Sequence[SnapshotLine], found: Sequence[SnapshotLine]) -> str:
    """Each with the line before it, which is what tells ten "Add" buttons apart."""
    before = {line.ref: previous.name for previous, line in pairwise(lines)}
    return "; ".join(
        line.label + (f' after "{before[line.ref][:40]}"' if line.ref in before else "")
        for line in view_first(found)[:_CANDIDATES_SHOWN]
    )
