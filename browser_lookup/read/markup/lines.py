"""A page's text as the lines that walls and shells are judged by."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from browser_lookup.document.blocks import (
    Code,
    Item,
    Node,
    Row,
    Section,
    children,
    own_text,
    walk,
)
from browser_lookup.text.numbers import has_price

_A_LABEL = 60
"""Characters."""


class PageLine(NamedTuple):
    text: str
    level: int = 0
    """A heading's; 0 for any other line."""
    is_listed: bool = False
    """In a list or a table."""
    is_code: bool = False

    @property
    def is_long(self) -> bool:
        return len(self.text) > _A_LABEL

    @property
    def is_statement(self) -> bool:
        """Not a heading or a label, but a long line, a sentence, a price, or a row of figures."""
        if self.level or "©" in self.text:
            return False
        has_figure = self.is_listed and any(map(str.isdecimal, self.text))
        return self.is_long or self.text.endswith((".", "。")) or has_figure or has_price(self.text)


def lines_of(nodes: tuple[Node, ...], *, is_listed: bool = False) -> Iterator[PageLine]:
    for node in nodes:
        listed = is_listed or isinstance(node, Item | Row)
        level = node.level if isinstance(node, Section) else 0
        for text in filter(None, map(str.strip, own_text(node).splitlines())):
            yield PageLine(text, level, listed, isinstance(node, Code))
        if inner := children(node):
            yield from lines_of(inner, is_listed=listed)


def size_of(lines: list[PageLine]) -> int:
    """In UTF-8 bytes, which say about as much in every script."""
    return sum(len(line.text.encode()) + 1 for line in lines)


def has_more_than(characters: int, nodes: tuple[Node, ...]) -> bool:
    """Quick for a long page."""
    totals = accumulate(len(own_text(node)) for node in walk(nodes))
    return any(total > characters for total in totals)
