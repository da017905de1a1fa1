"""The steps from a page's tree to its content."""

from dataclasses import replace
from typing import TYPE_CHECKING

from browser_lookup.document.blocks import Blocks
from browser_lookup.document.content import Content
from browser_lookup.extract.building import build_blocks
from browser_lookup.extract.idioms import restate
from browser_lookup.extract.links import resolver_for
from browser_lookup.extract.metadata import first_heading, read_metadata
from browser_lookup.extract.selector.layout import lay_out
from browser_lookup.extract.showing import visible_tree
from browser_lookup.extract.stated import unshown
from browser_lookup.extract.tree import Element, parse
from browser_lookup.extract.visible import Visible

if TYPE_CHECKING:
    from browser_lookup.extract.selector.forest import Forest


def extract(
    root: Element,
    url: str,
    *,
    rendered: bool = False,
    links: bool = True,
    forest: "Forest | None" = None,
) -> Content:
    """A page's main content and its margins. `rendered` says that a browser made the HTML.

    Without `links`, the marks of links and pictures are not made, which saves much of the work.
    """
    metadata, hints = read_metadata(root)
    tree, margins = visible_tree(root, rendered=rendered), Visible("body")
    restate(tree)
    metadata = replace(metadata, title=metadata.title or first_heading(tree))
    if not (layout := lay_out(tree)).is_bare:
        from browser_lookup.extract.selector.pruning import take_margins  # loads numpy

        margins = take_margins(layout, metadata.title, hints, forest, links=links)
    resolve = resolver_for(root, url) if links else lambda _: ""
    left_out = tuple(dict.fromkeys(build_blocks(margins, resolve, sections=False)))
    blocks = build_blocks(tree, resolve)
    return Content(blocks + unshown(hints.stated, blocks, left_out), metadata, left_out)


def to_blocks(html: str, url: str = "") -> Blocks:
    """All that a piece of HTML shows, such as a feed's entry or a converted file."""
    root = parse(html)
    restate(tree := visible_tree(root))
    return build_blocks(tree, resolver_for(root, url))
