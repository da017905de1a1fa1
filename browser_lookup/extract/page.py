"""The steps from a page's tree to its content."""

from dataclasses import replace
from itertools import compress

from browser_lookup.document.content import Content
from browser_lookup.extract.blocks import cut_into_blocks
from browser_lookup.extract.copies import shorten_quotations
from browser_lookup.extract.features import describe
from browser_lookup.extract.links import Resolver, labelled_links
from browser_lookup.extract.markdown import to_markdown
from browser_lookup.extract.measures import Flags, Measures
from browser_lookup.extract.metadata import first_heading, read_metadata
from browser_lookup.extract.model import shipped_model
from browser_lookup.extract.selection import choose
from browser_lookup.extract.tree import Element, blank, parse
from browser_lookup.extract.visible import keep_visible


def extract(html: str, url: str, *, links: bool = False) -> Content:
    """A page's main content. With `links`, link targets are kept and the other links listed."""
    return extract_tree(parse(html), url, links=links)


def extract_tree(root: Element, url: str, *, links: bool = False) -> Content:
    """Like `extract`, for a tree from `parse`. This takes the tree apart, so inspect it first."""
    metadata, hints = read_metadata(root)
    resolver = Resolver.for_page(root, url) if links else None
    keep_visible(root)
    if not metadata.title:
        metadata = replace(metadata, title=first_heading(root))
    listed = labelled_links(root, resolver) if resolver else None
    layout = cut_into_blocks(root)
    remainder = ""
    if layout.blocks:
        page, model = Measures(layout), shipped_model()
        keep = choose(page, model.chances(describe(page, hints, model.lexicon)))
        left_out = (block.text for block in compress(page.blocks, (~keep).tolist()))
        remainder = "\n\n".join(dict.fromkeys(left_out))
        shorten_quotations(page, keep)
        prune(page, keep)
    return Content.of_markdown(to_markdown(root, resolver, listed), metadata, remainder)


def fragment_to_markdown(html: str, url: str, *, links: bool = False) -> str:
    """All the visible text of a piece of HTML, such as a feed entry, with nothing selected."""
    root = parse(html)
    keep_visible(root)
    return to_markdown(root, Resolver(url, url) if links else None)


def prune(page: Measures, keep: Flags) -> None:
    """Take the blocks that were not chosen out of the tree."""
    has_kept = page.in_boxes(keep) > 0
    for block in compress(page.blocks, (~keep & has_kept[page.box]).tolist()):
        for element, in_tail in block.pieces:
            setattr(element, "tail" if in_tail else "text", None)
    for box in compress(page.boxes, (~has_kept & has_kept[page.parent]).tolist()):
        blank(box.element)
