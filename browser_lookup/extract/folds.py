"""Parts that a page folds away until their tab or accordion heading is chosen."""

import re
from collections.abc import Mapping
from functools import cached_property

from browser_lookup.extract.tree import Element
from browser_lookup.extract.visible import Visible

# For names in lower case.
TAB_PANEL = re.compile(r"tab(?:item|(?<![a-z]tab)(?:s|bed)?[-_]*(?:pane|content|block|body))")
_ACCORDION = re.compile(r"accordion|collaps|\bfaq|toggle[-_]*content")
_AFTER_BUTTON = "button:is([class*=accordion], [class*=collapsible]) + :is(div, template)"
_TOGGLES = ("tab", "pill", "list", "collapse")
_CONTROLS = (
    "[aria-controls], [role=tab], [data-toggle], [data-bs-toggle], [class*=tab] a[href^='#']"
)


def opened_by(control: Mapping[str, str | None]) -> str:
    """The id of what a tab or an accordion's heading opens, but not of a menu or a dialog."""
    value = control.get
    toggle = value("data-bs-toggle") or value("data-toggle")
    if (value("aria-haspopup") or "false") != "false" or (toggle and toggle not in _TOGGLES):
        return ""
    if name := value("aria-controls"):
        return name if value("role") == "tab" or toggle or "aria-expanded" in control else ""
    target = value("data-bs-target") or value("data-target") or value("href") or ""
    return target[1:] if target.startswith("#") else ""


class Folds:
    def __init__(self, root: Element) -> None:
        self._root = root

    @cached_property
    def _ids(self) -> set[str]:
        return {opened_by(control.attributes) for control in self._root.css(_CONTROLS)}

    @cached_property
    def _after_buttons(self) -> set[int]:
        # What a browser found hidden, it has wrapped in a <template>.
        return {
            inner.mem_id
            for box in self._root.css(_AFTER_BUTTON)
            for inner in (box.template_fragments()[0].iter() if box.tag == "template" else [box])
        }

    def has(self, element: Element, box: Visible) -> bool:
        role, names = box.get("role").lower(), box.get("class").lower()
        if box.tag not in ("div", "section", "dd", "p") or role not in ("", "region"):
            return role == "tabpanel"
        return bool(
            (role and "aria-labelledby" in box.attributes)
            or (box.get("id") and box.get("id") in self._ids)
            or element.mem_id in self._after_buttons
            or (box.tag != "p" and (TAB_PANEL.search(names) or _ACCORDION.search(names)))
        )
