"""What is where in a document. An offset counts the characters of its text, without markup."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import UnionType
from typing import cast

from browser_lookup.document.blocks import (
    Blocks,
    Code,
    Comment,
    Entry,
    Item,
    ItemList,
    Node,
    Note,
    Panel,
    Paragraph,
    Row,
    Section,
    Table,
    Verbatim,
    children,
    own_text,
)
from browser_lookup.document.inline import Text

TOP = -1
"""The parent of the outermost blocks."""
LEAVES = (Paragraph, Code, Verbatim, Row)


class Positions:
    """A tree's nodes, numbered in reading order. Each list is indexed by that number."""

    def __init__(self, blocks: Blocks) -> None:
        self.nodes: list[Node] = []
        self.texts: list[str] = []
        self.parents: list[int] = []
        self.elders: list[int | None] = []
        """The sibling just before."""
        self.after: list[int] = []
        """The first node that is not inside this one."""
        self.starts = [0]
        """One longer than the others, so that `starts[after[n]]` is where node n ends."""
        self.group_rows: dict[int, int] = {}
        """For a row, the group row that it is or stands under."""
        self._add(blocks, TOP)
        self.length = max(self.starts[-1] - 1, 0)

    def _add(self, nodes: Sequence[Node], parent: int) -> None:
        elder = group = None
        for node in nodes:
            number, text = len(self.nodes), own_text(node)
            self.nodes.append(node)
            self.texts.append(text)
            self.parents.append(parent)
            self.elders.append(elder)
            self.after.append(0)
            # One more for the line's end, which also gives a lone picture a place.
            self.starts.append(self.starts[-1] + len(text) + bool(text or isinstance(node, LEAVES)))
            group = number if isinstance(node, Row) and node.is_group else group
            if group is not None:
                self.group_rows[number] = group
            self._add(children(node), number)
            self.after[number], elder = len(self.nodes), number

    def at(self, offset: int) -> int:
        """The node whose own text holds this offset."""
        return bisect_right(self.starts, offset) - 1

    def above(self, number: int) -> Iterator[int]:
        """The nodes that hold this one, from the innermost out."""
        while (number := self.parents[number]) != TOP:
            yield number

    def nearest(self, number: int, kind: type | UnionType) -> int | None:
        """This node, or else the innermost that holds it, if it is of this kind."""
        while number != TOP and not isinstance(self.nodes[number], kind):
            number = self.parents[number]
        return None if number == TOP else number

    def inside(self, number: int) -> Iterator[int]:
        """A node's children, or for TOP the outermost blocks."""
        child, end = number + 1, len(self.nodes) if number == TOP else self.after[number]
        while child < end:
            yield child
            child = self.after[child]

    def younger(self, number: int) -> int | None:
        """The sibling just after."""
        following = self.after[number]
        is_sibling = following < len(self.nodes) and self.elders[following] == number
        return following if is_sibling else None

    def size(self, number: int) -> int:
        return self.starts[self.after[number]] - self.starts[number]


def with_children(node: Node, nodes: Sequence[Node]) -> Node:
    match node:
        case Paragraph() | Code() | Verbatim() | Row():
            return node
        case Table():
            return replace(node, rows=cast("tuple[Row, ...]", tuple(nodes)))
        case ItemList():
            return replace(node, items=cast("tuple[Item, ...]", tuple(nodes)))
    return replace(node, blocks=cast("Blocks", tuple(nodes)))


def as_holder(node: Node) -> Node:
    """For showing only some of its children, whose page may lie far after its own."""
    has_own_pages = any(child.page for child in children(node)[:1])
    return replace(node, page=0) if has_own_pages and not isinstance(node, Item) else node


def with_part(node: Node, start: int, end: int) -> Node:
    """The node with only this much of its `own_text`. A label that is cut loses its marks."""
    whole = own_text(node)
    if start <= 0 and end >= len(whole):
        return node
    part = Text(whole[start:end])
    match node:
        case Paragraph():
            text = node.text.part(start, start + len(part.plain.rstrip()))
            return replace(node, text=text, page=node.page_at(start), turn=0)
        case Code() | Verbatim():
            return replace(node, source=part.plain.removesuffix("\n"))
        case Row():
            return replace(node, cells=tuple(_cells_between(node, start, end)))
        case Table():
            return replace(node, caption=part, header=())
        case Section():
            return replace(node, heading=part)
        case Entry():
            return replace(node, terms=(part,))
        case Panel() | Note():
            return replace(node, label=part)
        case Comment():
            return replace(node, author=part)
    return node


def _cells_between(row: Row, start: int, end: int) -> Iterator[Text]:
    """Earlier cells stay as empty ones, so that the rest keep their columns."""
    for cell in row.cells:
        if end <= 0:
            return
        yield cell.part(max(start, 0), end)
        start, end = (edge - len(cell.plain) - len(" | ") for edge in (start, end))
