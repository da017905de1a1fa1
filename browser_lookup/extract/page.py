"""The steps from a page's tree to its content."""

from dataclasses import replace
from itertools import compress

import numpy as np

from browser_lookup.document.blocks import Blocks
from browser_lookup.document.content import Content
from browser_lookup.extract.building import build_blocks
from browser_lookup.extract.idioms import restate
from browser_lookup.extract.links import Resolver
from browser_lookup.extract.metadata import first_heading, read_metadata
from browser_lookup.extract.selector.copies import shorten_quotations
from browser_lookup.extract.selector.features import describe
from browser_lookup.extract.selector.forest import Forest, shipped_forest
from browser_lookup.extract.selector.layout import lay_out
from browser_lookup.extract.selector.measures import Flags, Measures
from browser_lookup.extract.selector.selection import choose
from browser_lookup.extract.showing import visible_tree
from browser_lookup.extract.stated import unshown
from browser_lookup.extract.tree import Element, parse
from browser_lookup.extract.visible import BLOCK_TAGS, Child, Visible


def extract(
    root: Element, url: str, *, rendered: bool = False, forest: Forest | None = None
) -> Content:
    """A page's main content and its margins. `rendered` says that a browser made the HTML."""
    metadata, hints = read_metadata(root)
    tree, margins = visible_tree(root, rendered=rendered), Visible("body")
    restate(tree)
    metadata = replace(metadata, title=metadata.title or first_heading(tree))
    if (layout := lay_out(tree)).runs:
        page, forest = Measures(layout, metadata.title), forest or shipped_forest()
        keep = choose(page, forest.chances(describe(page, hints, forest.lexicon)), hints.stated)
        shorten_quotations(page, keep)
        margins = prune(page, keep)
    resolver = Resolver.for_page(root, url)
    left_out = tuple(dict.fromkeys(build_blocks(margins, resolver, sections=False)))
    blocks = build_blocks(tree, resolver)
    return Content(blocks + unshown(hints.stated, blocks, left_out), metadata, left_out)


def to_blocks(html: str, url: str = "") -> Blocks:
    """All that a piece of HTML shows, such as a feed's entry or a converted file."""
    root = parse(html)
    restate(tree := visible_tree(root))
    return build_blocks(tree, Resolver.for_page(root, url))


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
