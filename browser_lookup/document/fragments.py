"""The place in a document that a URL's fragment names."""

import re
from urllib.parse import unquote

from browser_lookup.document.blocks import Paragraph, Section
from browser_lookup.document.positions import Positions
from browser_lookup.text.terms import fold_loosely

_PAGE = re.compile(r"(?:^|&)page=(\d{1,6})(?:&|$)", re.IGNORECASE)
_QUOTED = re.compile(r":~:text=(?:[^,&]*-,)?([^,&]+)")


def page_named(fragment: str) -> int | None:
    """As in `#page=6&zoom=100`."""
    return int(found[1]) if (found := _PAGE.search(fragment)) else None


def find_page(positions: Positions, page: int) -> int | None:
    """The offset of the first text on this PDF page, or after it if the page has none."""
    for node, start in zip(positions.nodes, positions.starts, strict=False):
        if node.page >= max(page, 1):
            return start
        if isinstance(node, Paragraph) and node.page_at(node.turn) == page > 0:
            return start + node.turn
    return None


def find_anchor(positions: Positions, fragment: str) -> int | None:
    """By id; else by a heading's words, from which Markdown's sites and people make fragments."""
    nodes, texts, name = positions.nodes, positions.texts, unquote(fragment)
    if quoted := _QUOTED.search(fragment):
        said = _bare(unquote(quoted[1]))
        found = [n for n, text in enumerate(texts) if said in _bare(text)]
    else:
        found = [n for n, node in enumerate(nodes) if {name, fragment} & {*node.anchors}] or [
            n
            for n, node in enumerate(nodes)
            if _bare(name) in map(_bare, (*node.anchors, *[texts[n]] * isinstance(node, Section)))
        ]
    return positions.starts[found[0]] if found else None


def _bare(text: str) -> str:
    return fold_loosely(text).replace(" ", "")
