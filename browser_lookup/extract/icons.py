"""What an icon says."""

import re
from itertools import islice

from browser_lookup.extract.tree import Element, opening_of, squeeze
from browser_lookup.extract.visible import SPOKEN, Visible, word_set

TICK, CROSS = "✓", "✗"
ICON_FONT_CLASSES = word_set(
    "material-icons material-icons-outlined material-symbols-outlined material-symbols-rounded"
)
"""These fonts draw an icon for its name."""

_SIGN = re.compile(
    r"(?:icons?|fa|bi|lucide|mdi|octicon|ti|ri|feather|pi|ion|svg|#)[-_]*"
    r"(?:(?:circle|square)-)?(?:(check(?:mark)?|tick|done|yes|ok)|times|xmark|cross|close|cancel|x|no)"
    r"(?![a-z]|-(?!circle|square|mark|icon|fill|line|lg|sm|solid|outline|alt|[0-9]))"
)
_DRAWING = re.compile(r"\b(?:icon|chevron|arrow|logo)\b", re.IGNORECASE)
_MAX_NAME_CHARS = 60


def icon_of(icon: Visible, source: Element | None = None) -> Visible | None:
    """By the name that it is given, or else by that of its drawing if that is a tick or a cross."""
    if not (source or icon.tag in ("i", "span", "td") or icon.get("role") == "img"):
        return None
    name = icon.get("aria-label") or icon.get("title")
    drawing = f"icon-{icon.get('class')} icon-{icon.get('data-icon')}"
    if source and icon.tag != "svg":
        drawing = "icon-" + opening_of(source, _MAX_NAME_CHARS)
    elif source:
        for part in islice(source.iter(), 2):
            if part.tag == "title":
                name = name or part.text()
            elif part.tag == "use":
                drawing += f" {part.attrs.get('href') or part.attrs.get('xlink:href')}"
    is_named = 0 < len(name) <= _MAX_NAME_CHARS and icon.get("aria-hidden") != "true"
    if is_named and not _DRAWING.search(name):
        return Visible(SPOKEN, {}, [squeeze(name)])
    if sign := _SIGN.search(drawing.lower()):
        return Visible(SPOKEN, {}, [TICK if sign[1] else CROSS])
    return None
