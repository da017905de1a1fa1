"""Puts each tab's or accordion's content under its label, as in a <details>."""

import re
from itertools import islice

from browser_lookup.extract.folds import TAB_PANEL, opened_by
from browser_lookup.extract.idioms.index import Index
from browser_lookup.extract.visible import HEADINGS, Visible, is_blank

_TAB_STRIP = re.compile(r"(?<![a-z])tab(?!le)|pills", re.IGNORECASE)
_CODE_GROUP = re.compile("code-group(?![-_])")
_TOGGLE_ATTRIBUTES = {"aria-controls", "data-toggle", "data-bs-toggle"}
_MAX_SETS = 300  # each is sought among its siblings
_MAX_LABEL_CHARS = 200
_MAX_TAB_CHARS = 60


def restate_tabs(index: Index) -> None:
    labels: dict[Visible, Visible] = {}
    for control in index.controls:
        panel = index.ids.get(opened_by(control.attributes))
        if panel and _is_tab_or_toggle(control, index):
            labels.setdefault(panel, control)
    panels = [
        *index.with_role("tabpanel"),
        *index.classed(TAB_PANEL),
        *index.tagged_like(TAB_PANEL),
    ]
    for group in index.classed(_CODE_GROUP):
        panels += (part for last in group.elements()[-1:] for part in last.elements())
    sets: dict[Visible, list[Visible]] = {}
    for panel in dict.fromkeys(panels):
        if named := index.ids.get(panel.get("aria-labelledby")):
            labels.setdefault(panel, named)
        sets.setdefault(index.parents[panel], []).append(panel)
    for holder, alike in islice(sets.items(), _MAX_SETS):
        if len(alike) > 1 and labels.keys().isdisjoint(alike):
            members = set(alike)
            in_order = [part for part in holder.elements() if part in members]
            labels.update(zip(in_order, _strip_before(in_order, index), strict=False))
    for label, panel in {label: panel for panel, label in reversed(labels.items())}.items():
        if (
            panel.tag in ("div", "section", "p", "span", "article") or "-" in panel.tag
        ) and _may_move(label, panel, index):
            panel.tag = "details"
            index.make_label(panel, label)


def _is_tab_or_toggle(control: Visible, index: Index) -> bool:
    if control.get("role") == "tab" or control.attributes.keys() & _TOGGLE_ATTRIBUTES:
        return True
    return any(_TAB_STRIP.search(box.get("class")) for box in islice(index.ancestors(control), 2))


def _may_move(label: Visible, panel: Visible, index: Index) -> bool:
    """A heading stays one, and already rules what follows it."""
    around = list(index.ancestors(label))
    return (
        0 < len(label.text()) < _MAX_LABEL_CHARS
        and not is_blank(panel)
        and panel not in around
        and label not in index.ancestors(panel)
        and (
            label.get("role") == "tab"
            or not (label.has(*HEADINGS) or any(e.tag in HEADINGS for e in (label, *around[:2])))
        )
    )


def _strip_before(panels: list[Visible], index: Index) -> list[Visible]:
    """The tabs of panels that name none: as many labels, just before them or one before each."""
    holder = index.parents[panels[0]]
    parts = holder.elements()
    if len(own := [part for part in parts if part.tag.endswith(("label", "-tab"))]) == len(panels):
        return own
    start = panels[0]
    for _ in range(3):
        before = [part for part in parts[: parts.index(start)] if not is_blank(part)]
        if before:
            return _tabs_in(before[-1], len(panels))
        if (start := holder) not in index.parents:
            break
        parts = (holder := index.parents[start]).elements()
    return []


def _tabs_in(strip: Visible, count: int) -> list[Visible]:
    tabs = [strip]
    while len(tabs) == 1:
        tabs = [part for part in tabs[0].elements() if not is_blank(part)]
    is_strip = len(tabs) == count and all(len(tab.text()) <= _MAX_TAB_CHARS for tab in tabs)
    return tabs if is_strip else []
