"""Parts a page's tree into its main content and its margins."""

from itertools import compress

import numpy as np

from browser_lookup.extract.metadata import Hints
from browser_lookup.extract.selector.copies import shorten_quotations
from browser_lookup.extract.selector.features import describe
from browser_lookup.extract.selector.forest import Forest, shipped_forest
from browser_lookup.extract.selector.layout import MENU_LABEL_CHARS, Layout
from browser_lookup.extract.selector.measures import Flags, Measures
from browser_lookup.extract.selector.selection import choose
from browser_lookup.extract.visible import BLOCK_TAGS, COMMENT, Child, Visible, word_set

_MENU_TAGS = word_set("ul ol nav div section header footer aside")


def take_margins(
    layout: Layout, title: str, hints: Hints, forest: Forest | None, *, links: bool
) -> Visible:
    page, forest = Measures(layout, title), forest or shipped_forest()
    keep = choose(page, forest.chances(describe(page, hints, forest.lexicon)), hints.stated)
    shorten_quotations(page, keep)
    _flatten_menus(page, keep, links=links)
    return prune(page, keep)


def _flatten_menus(page: Measures, keep: Flags, *, links: bool) -> None:
    """As one line, a menu that is left out is far cheaper to build, to store and to rank."""
    count = page.in_boxes(np.array([run.links for run in page.runs]))
    is_other = keep | (page.linked < 0.9) | page.priced | page.within(COMMENT)
    is_menu = page.tagged(_MENU_TAGS) & (page.in_boxes(is_other) == 0) & (count >= 3)
    is_menu &= page.in_boxes(page.size) <= MENU_LABEL_CHARS * count
    for box in compress(page.boxes, (is_menu & (page.along_path(is_menu * 1) == 1)).tolist()):
        parts: list[Child] = [run.text for run in page.runs[box.start : box.end]]
        if links:
            parts = list(map(_bare, box.element.find("a")))
        box.element.tag = "p"
        box.element.children = [piece for part in parts for piece in (" | ", part)][1:]


def _bare(link: Visible) -> Visible:
    return Visible("a", link.attributes, [label]) if (label := link.text()) else link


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
    for box in compress(page.boxes, (~has_kept & has_kept[page.parent]).tolist()):
        element = box.element
        moved[box.start] = Visible(element.tag, element.attributes, element.children)
        element.clear()
    return Visible("body", {}, [moved[place] for place in sorted(moved)])
