"""Chosen pieces to a pruned copy of their page, with a mark wherever something is left out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from browser_lookup.document.blocks import (
    Blocks,
    Code,
    Entry,
    Item,
    ItemList,
    Node,
    Paragraph,
    Row,
    Section,
    Table,
    Verbatim,
    children,
    paragraph,
)
from browser_lookup.document.inline import Mark, Text
from browser_lookup.document.positions import TOP, as_holder, with_children, with_part
from browser_lookup.passages.context import start_of
from browser_lookup.passages.pieces import CutPage
from browser_lookup.text.sentences import cut_point
from browser_lookup.text.terms import fold_loosely

GAP = "…"
_LONGEST_NAME = 160
_LONGEST_HEADER = 1000

# A page's own footnote marks would read as our source numbers.
_FOOTNOTE_MARKS = re.compile(r"(?<=[.,;”。])(?:\[\d{1,3}\])+")

Span = tuple[int, int]


def quote(page: CutPage, chosen: Iterable[int], *, counts: bool = True) -> Blocks:
    """With `counts`, a list or table in part is followed by how much is missing, and where."""
    return cast("Blocks", tuple(_Pruning(page, chosen, counts).inside(TOP)))


def names_page(page: CutPage, node: Node) -> bool:
    """Whether it is a heading that only repeats the title, which stands over the quotation."""
    if not isinstance(node, Section):
        return False
    name, title = fold_loosely(node.heading.plain), fold_loosely(page.title)
    if node.level == 1 and title:
        return name in title or title in name
    return name in title and 2 * len(name) > len(title)


class _Pruning:
    def __init__(self, page: CutPage, chosen: Iterable[int], counts: bool) -> None:
        self._page, self._positions, self._counts = page, page.positions, counts
        self._spans: defaultdict[int, list[Span]] = defaultdict(list)
        self._kept: defaultdict[int, set[int]] = defaultdict(set)
        for piece in map(page.pieces.__getitem__, sorted(chosen)):
            spans, end = self._spans[piece.node], piece.start + len(piece.text)
            joins = spans and spans[-1][1] == piece.start
            spans.append((spans.pop()[0] if joins else piece.start, end))
            for number in (piece.node, *self._positions.above(piece.node)):
                self._kept[self._positions.parents[number]].add(number)

    def inside(self, parent: int) -> list[Node]:
        positions = self._positions
        holder = None if parent == TOP else positions.nodes[parent]
        is_series = isinstance(holder, ItemList | Table)
        nodes: list[Node] = []
        previous = None
        for number in sorted(self._kept[parent]):
            pruned = list(self._pruned(number))
            skips = positions.elders[number] != previous
            if skips and (is_series or (nodes and _needs_gap(nodes[-1], pruned[0]))):
                nodes.append(_gap_in(holder))
            nodes += pruned[nodes[-1:] == pruned[:1] == [paragraph(GAP)] :]
            previous = number
        goes_on = previous is not None and positions.younger(previous) is not None
        if goes_on and (is_series or not (holder is None or isinstance(holder, Section))):
            nodes += _closing_gap(holder, nodes.pop())
        return nodes

    def _pruned(self, number: int) -> Iterator[Node]:
        node, text = self._positions.nodes[number], self._positions.texts[number]
        spans = self._spans.get(number)
        if spans and isinstance(node, Paragraph):
            page = node.page_at(spans[0][0])
            yield replace(node, text=_excerpted(node.text, spans), page=page, turn=0)
        elif spans and isinstance(node, Code | Verbatim):
            for start, end in spans:
                yield from [paragraph(GAP)] * bool(text[:start].strip())
                yield with_part(node, start, start + len(text[start:end].rstrip("\n")))
            yield from [paragraph(GAP)] * bool(text[spans[-1][1] :].strip())
        elif spans and isinstance(node, Row):
            yield replace(node, cells=tuple(_cells(node, spans)))
        elif spans:
            yield with_part(node, spans[0][0], spans[-1][1])
        elif self._positions.parents[number] == TOP and names_page(self._page, node):
            yield from self.inside(number)
        else:
            yield with_children(as_holder(_shortened(node, text)), self.inside(number))
            if self._counts and isinstance(node, ItemList | Table):
                yield from self._count(number, node)

    def _count(self, number: int, node: ItemList | Table) -> Iterator[Node]:
        whole = len(children(node))
        if missing := whole - len(self._kept[number]):
            offset = self._page.offset(start_of(self._page, number))
            where = "" if offset is None else f"; all are at offset={offset}"
            kind = "rows" if isinstance(node, Table) else "items"
            yield paragraph(f"({missing} of {whole} {kind} left out{where})")


def longest_name(node: Node) -> int:
    """Of a heading or an entry's names that are only there for what they hold."""
    return _LONGEST_HEADER if isinstance(node, Entry) and node.holds_data else _LONGEST_NAME


def _shortened(node: Node, text: str) -> Node:
    longest = longest_name(node)
    if len(text) <= longest or not isinstance(node, Entry | Section):
        return node
    name = Text(text[: cut_point(text, longest)] + GAP)
    return replace(node, terms=(name,)) if isinstance(node, Entry) else replace(node, heading=name)


def _needs_gap(before: Node, after: Node) -> bool:
    """Lest the two seem to follow each other. A heading or a name starts afresh anyway."""
    return not (
        isinstance(after, Section | Entry)
        or _ends_in_gap(before)
        or (isinstance(after, Paragraph) and after.text.plain.startswith(GAP))
    )


def _ends_in_gap(node: Node) -> bool:
    """An entry is written without an indent, so a gap at its end serves what holds it too."""
    if isinstance(node, Entry):
        return any(map(_ends_in_gap, node.blocks[-1:]))
    return isinstance(node, Paragraph) and node.text.plain.endswith(GAP)


def _closing_gap(holder: Node | None, last: Node) -> list[Node]:
    """The last node quoted, and the sign that its holder has more."""
    if _ends_in_gap(last):
        return [last]
    if not isinstance(last, Paragraph):
        return [last, _gap_in(holder)]
    return [replace(last, text=replace(last.text, plain=f"{last.text.plain} {GAP}"))]


def _gap_in(holder: Node | None) -> Node:
    if isinstance(holder, Table):
        return Row((Text(GAP),))
    return Item((paragraph(GAP),)) if isinstance(holder, ItemList) else paragraph(GAP)


def _cells(row: Row, spans: Sequence[Span]) -> Iterator[Text]:
    begins = 0
    for cell in row.cells:
        length = len(cell.plain)
        own = ((max(start - begins, 0), min(end - begins, length)) for start, end in spans)
        yield _excerpted(cell, [(start, end) for start, end in own if start < end])
        begins += length + len(" | ")


def _excerpted(text: Text, spans: Sequence[Span]) -> Text:
    parts: list[Text] = []
    reached = 0
    for start, reached in spans:
        if start:
            parts.append(Text(f" {GAP} " if parts else f"{GAP} "))
        end = start + len(text.plain[start:reached].rstrip())
        for mark in _FOOTNOTE_MARKS.finditer(text.plain, start, end):
            if not any(m.start <= mark.start() < m.end for m in text.marks):
                parts.append(text.part(start, mark.start()))
                start = mark.end()
        parts.append(text.part(start, end))
    if text.plain[reached:].strip():
        parts.append(Text(f" {GAP}" if parts else GAP))
    return _joined(parts)


def _joined(parts: Iterable[Text]) -> Text:
    plain = ""
    marks: list[Mark] = []
    for part in parts:
        marks += (
            replace(m, start=m.start + len(plain), end=m.end + len(plain)) for m in part.marks
        )
        plain += part.plain
    return Text(plain, tuple(marks))
