"""The tree of what a page shows. It is ours to change, and quicker to walk than the parser's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from browser_lookup.extract.tree import squeeze


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
LISTS = word_set("ul ol menu dir")
FURNITURE = word_set("header footer nav aside")
# Blocks that HTML has no tags for. Like <details>, each may have a `LABEL` among its children.
NOTE, FOOTNOTE, COMMENT = "<note>", "<footnote>", "<comment>"
LABEL = "summary"
STRUCK = "<struck>"
"""The attribute of an element that a style strikes out."""
DATA = "<data>"
"""The attribute of a table that holds data, and is no mere layout."""
SPOKEN = "<spoken>"
"""An icon's name, or other words that only a screen reader gets."""
BLOCK_TAGS = (HEADINGS | LISTS | {NOTE, FOOTNOTE, COMMENT}) | word_set(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hgroup hr html legend li main nav noscript p pre search
    section summary table tbody td tfoot th thead tr"""
)

Child: TypeAlias = "Visible | str"


@dataclass(slots=True, eq=False)
class Visible:
    """An element. The tree is shallow enough to walk by recursion."""

    tag: str
    attributes: Mapping[str, str | None] = field(default_factory=dict)
    children: list[Child] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute) or ""

    def number(self, attribute: str, default: int) -> int:
        value = self.get(attribute).strip()
        return int(value) if value.isdecimal() and len(value) < 10 else default

    def classes(self) -> list[str]:
        return self.get("class").lower().split()

    def elements(self) -> list["Visible"]:
        return [child for child in self.children if not isinstance(child, str)]

    def parts(self) -> list[Child]:
        """The children, less the spaces between them."""
        return [child for child in self.children if not isinstance(child, str) or child.strip()]

    def descendants(self) -> Iterator[Child]:
        waiting = self.children[::-1]
        while waiting:
            yield (child := waiting.pop())
            if not isinstance(child, str):
                waiting += child.children[::-1]

    def find(self, *tags: str) -> Iterator["Visible"]:
        return (c for c in self.descendants() if not isinstance(c, str) and c.tag in tags)

    def has(self, *tags: str) -> bool:
        return any(self.find(*tags))

    def raw_text(self) -> str:
        return "".join([c if isinstance(c, str) else c.raw_text() for c in self.children])

    def text(self) -> str:
        """On one line."""
        return squeeze(self.raw_text())

    def clear(self) -> None:
        """Takes away its content and meaning. It still parts the text on either side."""
        self.attributes, self.children = {}, []
        if self.tag not in ("td", "th"):  # a cell must go on holding its column's place
            self.tag = "div" if self.tag in BLOCK_TAGS else "span"


def is_blank(child: Child) -> bool:
    return not child.strip() if isinstance(child, str) else all(map(is_blank, child.children))
