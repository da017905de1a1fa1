"""The links of a page's margins, for a reader who asked for links."""

from collections.abc import Iterator

from browser_lookup.document.blocks import (
    Blocks,
    Item,
    ItemList,
    Paragraph,
    Section,
    own_texts,
    walk,
)
from browser_lookup.document.content import Content
from browser_lookup.document.inline import Mark, Style, Text

_LONGEST_LABEL = 100


def with_other_links(content: Content) -> Blocks:
    """The main content, and after it a list of the links that it lacks."""
    known = {target for target, _ in _links(content.blocks)}
    labels: dict[str, str] = {}
    for target, label in _links(content.margins):
        if target not in known and not labels.get(target):
            labels[target] = " ".join(label.split())[:_LONGEST_LABEL]
    items = tuple(_item(label or target, target) for target, label in labels.items())
    listed = Section(Text("Other links on this page"), 2, (ItemList(items),))
    return (*content.blocks, listed) if items else content.blocks


def _links(blocks: Blocks) -> Iterator[tuple[str, str]]:
    for text in (text for node in walk(blocks) for text in own_texts(node)):
        for mark in text.marks:
            if mark.style is Style.LINK:
                yield mark.target, text.plain[mark.start : mark.end] or mark.label


def _item(label: str, target: str) -> Item:
    return Item((Paragraph(Text(label, (Mark(0, len(label), Style.LINK, target),))),))
