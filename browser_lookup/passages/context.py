"""The other pieces without which a piece would mislead, by structure and adjacency alone.

Headings, names, labels, captions and header rows need no rule: they belong to the nodes above a
piece, and those are always quoted.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from browser_lookup.document.blocks import (
    Code,
    Comment,
    Entry,
    Item,
    ItemList,
    Note,
    Panel,
    Paragraph,
    Quotation,
    Row,
    Section,
    Table,
    Verbatim,
)
from browser_lookup.passages.pieces import CutPage, refers_back
from browser_lookup.text.sentences import ends_sentence

_RECORD = re.compile(r'[^:\n]*\[\d+\](?:: "|$)')
"""A path that ends in an index, before any fields that name the record."""
_SMALL_WHOLE, _FEW = 240, 5
_MOST_WARNINGS = 2
_LONGEST_CALLOUTS = 1200
_LABEL = 60
_REMARK = 160
_INTRODUCED = (ItemList, Table, Code, Quotation)
_OPENED = (Entry, Item, Panel, Note, Comment, Quotation)
"""The first words inside one of these say what the rest is about."""


def with_context(page: CutPage, index: int) -> set[int]:
    """A piece and the remarks beside it, with what governs them."""
    return with_governors(page, index, *_beside(page, index))


def with_governors(page: CutPage, *indexes: int) -> set[int]:
    needed: set[int] = set()
    waiting = list(indexes)
    while waiting:
        if (piece := waiting.pop()) not in needed:
            needed.add(piece)
            waiting += _governors(page, piece)
    return needed


def introduction(page: CutPage, node: int) -> range:
    """The last piece of what leads in to a list, a table, code or a quotation."""
    positions = page.positions
    elder = positions.elders[node]
    if elder is not None and _are_callouts(page, node):
        return page.within(elder)[-1:]
    if elder is None or not isinstance(positions.nodes[elder], Paragraph):
        return range(0)
    if isinstance(positions.nodes[node], _INTRODUCED) or leads_on(positions.texts[elder]):
        return page.within(elder)[-1:]
    return range(0)


def wider_warnings(page: CutPage, index: int) -> set[int]:
    """The first warning of each section above a piece, such as one on a whole module."""
    above = page.positions.above(page.pieces[index].node)
    return with_governors(page, *(page.warnings[n][0] for n in above if n in page.warnings))


def whole_record(page: CutPage, index: int, longest: int) -> set[int]:
    """The member of a JSON array that holds a piece, if it is no longer than that."""
    positions = page.positions
    for number in positions.above(page.pieces[index].node):
        if isinstance(positions.nodes[number], Entry) and _RECORD.match(positions.texts[number]):
            return set(page.within(number) if positions.size(number) <= longest else ())
    return set()


def start_of(page: CutPage, node: int) -> int:
    """The node from which to read this one: its introduction, if it has one."""
    return next((page.pieces[index].node for index in introduction(page, node)), node)


def leads_on(text: str) -> bool:
    return text.rstrip().endswith((":", "：", "?", "？"))


def _governors(page: CutPage, index: int) -> Iterator[int]:
    positions, piece = page.positions, page.pieces[index]
    if piece.head is not None:
        own = page.within(piece.node)
        yield own[bisect_left(own, piece.head, key=lambda other: page.pieces[other].start)]
    if piece.node in positions.group_rows:
        yield from page.within(positions.group_rows[piece.node])[:1]
    needs_only_names = isinstance(positions.nodes[piece.node], Verbatim)
    for number in (piece.node, *positions.above(piece.node)):
        node = positions.nodes[number]
        if isinstance(node, _INTRODUCED):
            yield from introduction(page, number)
        # Of a class that holds a method, the name is enough; so it is of a data file's records.
        if isinstance(node, _OPENED) and not (isinstance(node, Entry) and needs_only_names):
            yield from page.within(number)[:1]
        needs_only_names = needs_only_names or isinstance(node, Entry)


def _beside(page: CutPage, index: int) -> Iterator[int]:
    positions, piece = page.positions, page.pieces[index]
    if (holder := positions.nearest(piece.node, Entry | Section)) is not None:
        yield from page.warnings.get(holder, [])[:_MOST_WARNINGS]
    yield from _with_body(page, index)
    for number in (piece.node, *positions.above(piece.node)):
        node, inside = positions.nodes[number], page.within(number)
        if isinstance(node, Section):
            return
        if (
            isinstance(node, _OPENED)
            and positions.size(number) <= _SMALL_WHOLE
            and len(inside) <= _FEW
        ):
            yield from inside
        if isinstance(node, Row | Item | Entry | Comment):
            continue  # their siblings are their equals
        if index == inside[0] or not isinstance(node, Paragraph):
            yield from _before(page, number)
        if index < page.main_pieces.stop:  # in the margins, what comes next is something else
            yield from _after(page, number, is_near=index == inside[-1])


def _before(page: CutPage, number: int) -> range:
    positions = page.positions
    node, elder = positions.nodes[number], positions.elders[number]
    if elder is None:
        return range(0)
    qualifies = isinstance(node, Note) and not node.is_footnote
    if isinstance(positions.nodes[elder], Code) and refers_back(positions.texts[number]):
        return _opening(page, elder)
    if isinstance(positions.nodes[elder], Paragraph | Code) and (
        qualifies or _is_label(page, elder)
    ):
        return page.within(elder)[-1:]
    return introduction(page, number)


def _after(page: CutPage, number: int, *, is_near: bool) -> range:
    positions = page.positions
    node, younger = positions.nodes[number], positions.younger(number)
    if younger is None:
        return range(0)
    following, text = positions.nodes[younger], positions.texts[younger]
    last_words = page.pieces[page.within(number)[-1]].text
    if isinstance(following, Note):
        applies = not following.is_footnote and not isinstance(node, Note)
    elif isinstance(node, Paragraph | Quotation | Note) and leads_on(last_words):
        applies = is_near and not isinstance(following, Section | Entry)
    elif _are_callouts(page, younger):
        return page.within(younger)
    elif isinstance(following, _INTRODUCED):
        applies = _is_label(page, number)
    elif isinstance(following, Paragraph) and not _introduces(page, younger):
        if isinstance(node, Paragraph):
            return _verdict(page, number, younger) if is_near else range(0)
        applies = len(text) <= _REMARK and isinstance(node, Code | Quotation)
    else:
        applies = False
    return _opening(page, younger) if applies else range(0)


def _opening(page: CutPage, number: int) -> range:
    inside = page.within(number)
    return _with_body(page, inside[0]) if inside else inside


def _with_body(page: CutPage, index: int) -> range:
    """A line of code such as `def main():` says nothing without what is indented under it."""
    piece, following = page.pieces[index], page.pieces[index + 1 : index + 2]
    is_code = isinstance(page.positions.nodes[piece.node], Code | Verbatim)
    opens = is_code and any((p.node, p.head) == (piece.node, piece.start) for p in following)
    return range(index, index + 1 + opens)


def _are_callouts(page: CutPage, number: int) -> bool:
    """A numbered list straight after code explains its lines."""
    positions = page.positions
    node, elder = positions.nodes[number], positions.elders[number]
    return (
        isinstance(node, ItemList)
        and any(item.number == 1 for item in node.items[:1])
        and elder is not None
        and isinstance(positions.nodes[elder], Code)
        and positions.size(number) <= _LONGEST_CALLOUTS
    )


def _verdict(page: CutPage, number: int, younger: int) -> range:
    """The one or two labels after a paragraph, such as "Rating" and "False"."""
    if not _is_label(page, younger):
        return range(0)
    positions, first = page.positions, page.within(younger)
    elder, second = positions.elders[number], positions.younger(younger)
    if second is None or ": " in positions.texts[younger] or _is_label(page, number):
        return first
    if _is_label(page, second):
        return range(first.start, page.within(second).stop)
    # Where labels and paragraphs alternate, each label belongs to what follows it.
    return range(0) if elder is not None and _is_label(page, elder) else first


def _introduces(page: CutPage, number: int) -> bool:
    positions = page.positions
    younger = positions.younger(number)
    return younger is not None and bool(introduction(page, younger))


def _is_label(page: CutPage, number: int) -> bool:
    """A line such as a verdict, a speaker or a date, which is not about anything by itself."""
    text = page.positions.texts[number]
    is_short = isinstance(page.positions.nodes[number], Paragraph) and len(text) <= _LABEL
    return is_short and (not ends_sentence(text) or ": " in text or text.count(" ") < 3)
