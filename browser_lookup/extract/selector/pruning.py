"""Parts a page's tree into its main content and its margins."""

from itertools import compress

import numpy as np

from browser_lookup.extract.metadata import Hints
from browser_lookup.extract.selector.copies import shorten_quotations
from browser_lookup.extract.selector.features import describe
from browser_lookup.extract.selector.forest import Forest, shipped_forest
from browser_lookup.extract.selector.layout import Layout
from browser_lookup.extract.selector.measures import Flags, Measures
from browser_lookup.extract.selector.selection import choose
from browser_lookup.extract.visible import BLOCK_TAGS, Child, Visible


def take_margins(layout: Layout, title: str, hints: Hints, forest: Forest | None) -> Visible:
    page, forest = Measures(layout, title), forest or shipped_forest()
    keep = choose(page, forest.chances(describe(page, hints, forest.lexicon)), hints.stated)
    shorten_quotations(page, keep)
    return prune(page, keep)


def prune(page: Measures, keep: Flags) -> Visible:
    """Moves the runs that were not chosen out of the page's tree, into the one that it returns."""
    has_kept = page.in_boxes(keep) > 0
    moved: dict[int, Child] = {}
    for place in np.flatnonzero(~keep & has_kept[page.box]).tolist():
        moved[place] = paragraph = Visible("p")
        for holder, index, link in page.runs[place].pieces:
            text, holder.children[index] = holder.children[index], ""
            if holder.tag not in BLOCK_TAGS:  # such as a struck price, or a power
                text = Visible(holder.tag, holder.attributes, [text])
            paragraph.children.append(Visible("a", link.attributes, [text]) if link else text)
    for place in np.flatnonzero(~keep).tolist():
        if links := page.runs[place].menu:  # as one line, it is far cheaper to build and to store
            menu = page.boxes[page.box[place]].element
            line = [part for link in links for part in (" | ", _bare(link))]
            menu.tag, menu.children = "p", line[1:] if page.first[place] == place else []
    for box in compress(page.boxes, (~has_kept & has_kept[page.parent]).tolist()):
        element = box.element
        moved[box.start] = Visible(element.tag, element.attributes, element.children)
        element.clear()
    return Visible("body", {}, [moved[place] for place in sorted(moved)])


def _bare(link: Visible) -> Visible:
    return Visible("a", link.attributes, [link.text()])
