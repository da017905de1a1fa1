"""Turn a visible tree into the blocks of a document."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, islice

from browser_lookup.document.blocks import (
    MAX_NESTING,
    Block,
    Blocks,
    Code,
    Comment,
    Entry,
    Item,
    ItemList,
    Note,
    Panel,
    Paragraph,
    Quotation,
    Section,
    Table,
)
from browser_lookup.document.inline import EMPHASES, Text
from browser_lookup.document.nesting import nest_sections
from browser_lookup.extract.code import code_of, is_code_block, language_of
from browser_lookup.extract.lines import LineReader
from browser_lookup.extract.links import Resolve
from browser_lookup.extract.phrases import Phrase, Stylings
from browser_lookup.extract.tables import read_table
from browser_lookup.extract.visible import (
    COMMENT,
    DATA,
    FOOTNOTE,
    HEADINGS,
    LABEL,
    LISTS,
    NOTE,
    Child,
    Visible,
)

_MAX_DEPTH = MAX_NESTING - 9  # leaves room for a list's item, six sections, a table and its row
_LABELLED = frozenset({"details", NOTE, FOOTNOTE, COMMENT})
_WRAPPERS = frozenset({"div", "p"})


def build_blocks(tree: Visible, resolve: Resolve, *, sections: bool = True) -> Blocks:
    """Without `sections`, as for scraps from all over a page, a heading rules nothing after it."""
    return _Builder(resolve, sections).blocks_of(tree.children, (), _Flow(depth=0))


@dataclass(slots=True)
class _Flow:
    """The blocks inside one container. The last may still be growing."""

    depth: int
    blocks: list[Block] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    """Of the sections that are open."""
    items: list[Item] = field(default_factory=list)
    terms: list[Text] = field(default_factory=list)
    description: list[Block] | None = None
    entry_anchors: list[str] = field(default_factory=list)

    def inner(self, levels: int = 1) -> "_Flow":
        return _Flow(self.depth + len(self.levels) + levels)

    def add(self, block: Block) -> None:
        if self.items or self.terms:
            self.close_group()
        self.blocks.append(block)

    def close_group(self) -> None:
        if self.items:
            self.blocks.append(ItemList(tuple(self.items)))
            self.items.clear()
        if self.terms:
            description, anchors = tuple(self.description or ()), tuple(self.entry_anchors)
            self.blocks.append(Entry(tuple(self.terms), description, anchors=anchors))
            self.terms, self.description, self.entry_anchors = [], None, []


class _Builder(LineReader):
    def __init__(self, resolve: Resolve, sections: bool) -> None:
        super().__init__(resolve)
        self._sections = sections
        self._flow = _Flow(depth=0)
        self._around: list[Visible] = []
        self._numbers: Iterator[int] | None = None

    def blocks_of(self, children: Iterable[Child], stylings: Stylings, flow: _Flow) -> Blocks:
        outer, self._flow = self._flow, flow
        self.read_all(children, stylings)
        self._end_paragraph()
        flow.close_group()
        self._flow = outer
        return nest_sections(flow.blocks) if flow.levels else tuple(flow.blocks)

    def read_break(self) -> None:
        if self.phrase.gap == "\n":
            self._end_paragraph()
        else:
            self.phrase.separate("\n")

    def read_block(self, box: Visible, stylings: Stylings) -> None:
        if self.phrase.is_begun:
            self._end_paragraph()
        if "id" in box.attributes:
            self.note_anchor(box)
        if not box.children and box.tag in _WRAPPERS:
            return
        tag, flow = box.tag, self._flow
        self._around.append(box)
        if is_code_block(box):
            self._read_code(box)
        elif tag in _WRAPPERS:
            self.read_all(box.children, stylings)
            self._end_paragraph()
        elif tag in HEADINGS and self._sections:
            self._read_heading(box, stylings)
        elif DATA in box.attributes:
            anchors = self.take_anchors()
            if table := read_table(box, self, anchors):
                flow.add(table)
        elif tag in LISTS:
            self._read_list(box, stylings)
        elif tag == "dt":
            self._read_term(box, stylings)
        elif flow.depth + len(flow.levels) > _MAX_DEPTH or not self._read_container(box, stylings):
            self.read_all(box.children, stylings)
            self._end_paragraph()
            if tag == "dl":
                flow.close_group()
        self._around.pop()

    def _read_container(self, box: Visible, stylings: Stylings) -> bool:
        tag, flow = box.tag, self._flow
        if tag == "li":
            self._read_item(box, stylings)
        elif tag == "dd" and flow.terms:
            flow.entry_anchors += self.take_anchors()
            flow.description = flow.description or []
            flow.description += self.blocks_of(box.children, stylings, flow.inner())
        elif tag == "blockquote":
            anchors = self.take_anchors()
            match self.blocks_of(box.children, stylings, flow.inner()):
                case (Code() | Table() as indented,):
                    flow.add(replace(indented, anchors=anchors + indented.anchors))
                case blocks if blocks:
                    flow.add(Quotation(blocks, anchors=anchors))
        elif tag in _LABELLED:
            self._read_labelled(box, stylings)
        else:
            return False
        return True

    def _end_paragraph(self) -> None:
        if self.phrase.is_begun:
            text = self.phrase.finish()
            self._flow.add(Paragraph(text, anchors=self.take_anchors() if text else ()))
            self.phrase = Phrase()
            self.spend_link(text)

    def _read_code(self, box: Visible) -> None:
        for part in box.descendants():
            if not isinstance(part, str):
                self.note_anchor(part)
        if source := code_of(box):
            language = language_of(box, self._around[-3:-1])
            self._flow.add(Code(source, language, anchors=self.take_anchors()))

    def _read_heading(self, box: Visible, stylings: Stylings) -> None:
        if text := self.line_of(box, stylings):
            flow, level = self._flow, int(box.tag[1])
            flow.levels = [*(above for above in flow.levels if above < level), level]
            flow.add(Section(text.without(*EMPHASES), level, anchors=self.take_anchors()))

    def _read_list(self, box: Visible, stylings: Stylings) -> None:
        self._flow.close_group()
        outer, self._numbers = self._numbers, _numbers_of(box)
        self.read_all(_with_sublists_in_items(box), stylings)
        self._end_paragraph()
        self._flow.close_group()
        self._numbers = outer

    def _read_item(self, box: Visible, stylings: Stylings) -> None:
        flow, anchors = self._flow, self.take_anchors()
        number = next(self._numbers) if self._numbers else None
        if number is not None and (stated := box.number("value", number)) != number:
            number, self._numbers = stated, count(stated + 1)
        if not (blocks := self.blocks_of(box.children, stylings, flow.inner(2))):
            self.anchors[:0] = anchors
        elif _is_card(box, numbered=number is not None):
            flow.add(Panel(Text(), blocks, anchors=anchors))
        else:
            if flow.terms:
                flow.close_group()
            flow.items.append(Item(blocks, number, anchors=anchors))

    def _read_term(self, box: Visible, stylings: Stylings) -> None:
        flow = self._flow
        if flow.items or flow.description is not None:
            flow.close_group()
        if term := self.line_of(box, stylings):
            flow.terms.append(term)
            flow.entry_anchors += self.take_anchors()

    def _read_labelled(self, box: Visible, stylings: Stylings) -> None:
        title = next((part for part in box.elements() if part.tag == LABEL), None)
        label = self.line_of(title, stylings) if title else Text()
        anchors = self.take_anchors()
        rest = (child for child in box.children if child is not title)
        blocks = self.blocks_of(rest, stylings, self._flow.inner())
        if not blocks:
            if label:
                self._flow.add(Paragraph(label, anchors=anchors))
        elif box.tag == "details":
            self._flow.add(Panel(label, blocks, anchors=anchors))
        elif box.tag == COMMENT:
            self._flow.add(Comment(label, blocks, anchors=anchors))
        else:
            self._flow.add(Note(label, blocks, box.tag == FOOTNOTE, anchors=anchors))


def _with_sublists_in_items(box: Visible) -> list[Child]:
    """Editors often put a sublist after its item instead of inside it."""
    children: list[Child] = []
    item = None
    for child in box.children:
        if isinstance(child, str):
            item = None if child.strip() else item
        elif item and child.tag in LISTS:
            item.children.append(child)
            continue
        else:
            item = child if child.tag == "li" else None
        children.append(child)
    return children


def _numbers_of(box: Visible) -> Iterator[int] | None:
    if box.tag != "ol":
        return None
    if "reversed" in box.attributes:
        return count(box.number("start", len(box.elements())), -1)
    return count(box.number("start", 1))


def _is_card(item: Visible, *, numbered: bool) -> bool:
    """Posts and product tiles are often list items in name only, and read better unindented."""
    tags = [part.tag for part in islice(item.descendants(), 200) if not isinstance(part, str)]
    if numbered and "pre" in tags:
        return False
    signs = {"article"} if numbered else {"article", "h2", "h3", "h4"}
    return not signs.isdisjoint(tags) or tags.count("div") > 4
