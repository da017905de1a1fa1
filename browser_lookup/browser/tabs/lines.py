"""Chooses among a snapshot's lines: what is in view, what changed, what matches some words."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import accumulate, pairwise
from textwrap import wrap

from browser_lookup.browser.tabs.reports import Line, Whereabouts
from browser_lookup.errors import BadInput
from browser_lookup.text.terms import fold_loosely

GAP = Line("text", "…")
_CONTEXT_CHARS = 80
_CANDIDATES_SHOWN = 8
_REDRAWN_SHOWN = 4
_EXCERPT_CHARS = 500
_UNTYPABLE = frozenset(
    {
        "link",
        "draggable",
        "dropzone",
        "columnheader",
        "button",
        "clickable",
        "checkbox",
        "radio",
        "switch",
        "tab",
        "option",
        "menuitem",
    }
)
_KINDS = "button|link|field|box|input|textbox|checkbox|dropdown|select|menu|option|tab|icon"
_DESCRIPTION = re.compile(rf"(?:the )?(.+?)(?: (?:{_KINDS}))*")


def view_first(lines: Sequence[Line]) -> tuple[Line, ...]:
    return tuple(line for where in Whereabouts for line in lines if line.where is where)


class Seen:
    """What one document held, and had shown, when it was last reported."""

    def __init__(self) -> None:
        self._lines: dict[Hashable, Line] = {}
        self._viewed: set[Hashable] = set()

    def forget_earlier_views(self) -> None:
        """So that scrolling back shows again what was in view before."""
        self._viewed = _in_view(self._lines)

    def familiar(self, lines: Iterable[Line]) -> frozenset[str]:
        """The references of those of another page's links that this one has shown."""
        shown = {_link(self._lines[key]) for key in self._viewed}
        return frozenset(line.ref for line in lines if line.href and _link(line) in shown)

    def update(self, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
        """The lines that are new, changed or in view for the first time, and those now gone."""
        now = dict(zip(_keys(lines), lines, strict=True))
        unseen = _in_view(now) - self._viewed
        keys, moved = list(now), _reordered(list(self._lines), list(now))
        fresh = [
            at
            for at, key in enumerate(keys)
            if key not in self._lines or key in unseen or key in moved
        ]
        # A change of look is told only where it is the news, not beside new words or all over.
        redrawn = {
            at
            for at, key in enumerate(keys)
            if self._lines.get(key, now[key]).look != now[key].look
        }
        if fresh or len(redrawn) > _REDRAWN_SHOWN:
            redrawn = set()
        refs = {line.ref for line in lines if line.ref}
        gone = [line for key, line in self._lines.items() if not (key in now or line.ref in refs)]
        shown = {(self._lines[key].ref, self._lines[key].state) for key in self._viewed}
        self._lines, self._viewed = now, (self._viewed & now.keys()) | unseen
        changed = [_without_options(lines[at], shown) for at in _with_context(lines, fresh)]
        return changed or [_redrawn(lines[at]) for at in sorted(redrawn)], gone


def _reordered(before: Sequence[Hashable], after: Sequence[Hashable]) -> set[Hashable]:
    """The stretch of lines that stayed on the page, but not in their order."""
    kept = set(before) & set(after)
    old, new = ([key for key in keys if key in kept] for keys in (before, after))
    differ = [at for at, key in enumerate(new) if key != old[at]]
    return set(new[differ[0] : differ[-1] + 1]) if differ else set()


def _redrawn(line: Line) -> Line:
    return replace(line, state=", ".join(filter(None, [line.state, "looks different now"])))


def _without_options(line: Line, shown: Set[tuple[str, str]]) -> Line:
    """A select's options are not listed again with each choice."""
    is_known = line.role == "select" and (line.ref, line.state) in shown
    return replace(line, state="") if is_known else line


def _keys(lines: Iterable[Line]) -> Iterable[Hashable]:
    counts: Counter[Hashable] = Counter()
    for line in lines:
        content = (line.ref, line.name, line.value, line.state, line.whole)
        counts[content] += 1
        yield content, counts[content]


def _link(line: Line) -> tuple[str, str]:
    return line.name, line.href


def _in_view(lines: dict[Hashable, Line]) -> set[Hashable]:
    return {key for key, line in lines.items() if line.where is Whereabouts.VIEW}


def _with_context(lines: Sequence[Line], chosen: Sequence[int]) -> Iterable[int]:
    """A new row keeps the cells that happen to equal the old row's, and a figure its caption."""
    last = -1
    for at in chosen:
        if last >= 0 and at - last <= 3 and not any(line.ref for line in lines[last + 1 : at]):
            yield from range(last + 1, at)
        elif at - 1 > last and _is_short_text(lines[at], 20) and _is_short_text(lines[at - 1], 40):
            yield at - 1
        yield at
        last = at


def _is_short_text(line: Line, limit: int) -> bool:
    return not line.ref and len(line.name) <= limit


def matching(
    lines: Sequence[Line], wanted: str, wholes: Mapping[str, str] | None = None
) -> tuple[Line, ...]:
    """The lines that hold the phrase, or else all of its words, each with its neighbours."""
    if wholes:
        lines = [replace(line, whole=wholes.get(line.ref, line.whole)) for line in lines]
    phrase = fold_loosely(wanted)
    words = set(phrase.split())
    texts = [
        f"{line.role} {fold_loosely(line.name)} "
        + fold_loosely(f"{line.value} {line.state} {line.whole}")
        if line.ref
        else fold_loosely(line.name)
        for line in lines
    ]
    hits = {at for at, text in enumerate(texts) if phrase in text}
    hits = hits or {at for at, text in enumerate(texts) if all(word in text for word in words)}
    hits = hits or _runs_holding(words, texts)
    shown = sorted({at for hit in hits for at in range(max(hit - 1, 0), min(hit + 3, len(lines)))})
    found: list[Line] = []
    for previous, at in zip([None, *shown], shown, strict=False):
        if previous is not None and at > previous + 1:
            found.append(GAP)
        line = lines[at]
        if at not in hits and len(line.name) > _CONTEXT_CHARS:
            line = replace(line, name=line.name[:_CONTEXT_CHARS] + "…")
        found.append(_excerpt(line, phrase) if at in hits and line.whole else line)
    return tuple(found)


def _excerpt(line: Line, phrase: str) -> Line:
    """With the parts of its long value, or those of its options, that match."""
    parts = [part for row in line.whole.split("\n") for part in wrap(row, 2 * _CONTEXT_CHARS)]
    counts = [
        (phrase in text, sum(word in text for word in phrase.split()))
        for text in map(fold_loosely, parts)
    ]
    best = max(counts, default=(False, 0))
    if not best[1]:
        return line
    found = [part for part, count in zip(parts, counts, strict=True) if count == best]
    shown = [
        p
        for p, size in zip(found, accumulate(map(len, found)), strict=True)
        if size < _EXCERPT_CHARS
    ]
    more = [f"{len(found) - len(shown)} more"] * (len(shown) < len(found))
    if line.role == "select":
        quoted = [f'"{option}"' if "|" in option else option for option in shown]
        return replace(line, state=f"matching options: {' | '.join(quoted + more)}")
    return replace(line, value=f"… {' … '.join(shown + more)} …")


def _runs_holding(words: set[str], texts: Sequence[str]) -> set[int]:
    """A link in a sentence splits it into three lines."""
    hits: set[int] = set()
    for at in range(len(texts)):
        run = " ".join(texts[at : at + 3])
        if all(word in run for word in words):
            hits.update(range(at, min(at + 3, len(texts))))
    return hits


def control_numbered(lines: Sequence[Line], number: str) -> Line | None:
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


def control_named(lines: Sequence[Line], name: str, *, field: bool) -> Line | None:
    """The one control with this name. A field may also be named by its first words."""
    wanted, controls = fold_loosely(name), _controls(lines, field)
    found = [line for line in controls if line.name == name]
    found = found or [line for line in controls if _answers_to(line, wanted)]
    if not found:
        wanted = _bare_name(name)
        found = [line for line in controls if _answers_to(line, wanted)]
        found = [line for line in found if line.role in fold_loosely(name).split()] or found
    if field and not found:
        found = [line for line in controls if fold_loosely(line.name).startswith(f"{wanted} ")]
    found = [line for line in found if line.where is not Whereabouts.BEHIND] or found
    if len({line.href if _leads_away(line) else line.ref for line in found}) > 1:
        raise BadInput(
            f"{len(found)} elements are named {name[:60]!r}. Pass the ref of one: "
            f"{_candidates(lines, found)}"
        )
    return view_first(found)[0] if found else None


def no_such_control(lines: Sequence[Line], name: str, *, field: bool) -> BadInput:
    wanted, controls = _bare_name(name), _controls(lines, field)
    words = {word for word in wanted.split() if len(word) > 3}
    near = [line for line in controls if wanted in fold_loosely(line.name)]
    near = near or [
        line for line in controls if words.intersection(fold_loosely(line.name).split())
    ]
    near = near or (controls if field else [])  # a page has few fields, often poorly named
    advice = (
        f"Did you mean: {_candidates(lines, near)}"
        if near
        else "Call browser_snapshot and pass a ref such as e12."
    )
    return BadInput(f"No {'field' if field else 'element'} is named {name[:60]!r}. {advice}")


def _controls(lines: Sequence[Line], field: bool) -> list[Line]:
    return [line for line in lines if line.ref and not (field and line.role in _UNTYPABLE)]


def _bare_name(description: str) -> str:
    """The name in a description such as "the Search button"."""
    found = _DESCRIPTION.fullmatch(fold_loosely(description)[:200])
    return found[1] if found else ""


def _answers_to(line: Line, wanted: str) -> bool:
    return wanted in (fold_loosely(line.name), fold_loosely(f"{line.role} {line.name}"))


def _leads_away(line: Line) -> bool:
    return bool(line.href) and not line.href.startswith(("#", "javascript:"))


def _candidates(lines: Sequence[Line], found: Sequence[Line]) -> str:
    """Each with the line before it, which is what tells ten "Add" buttons apart."""
    before = {line.ref: previous.name for previous, line in pairwise(lines)}
    return "; ".join(
        line.label + (f' after "{before[line.ref][:40]}"' if line.ref in before else "")
        for line in view_first(found)[:_CANDIDATES_SHOWN]
    )
