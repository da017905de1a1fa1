"""Cut a page into blocks of text, and record the boxes (block-level elements) around them."""

from dataclasses import dataclass, field

from lxml import etree

from browser_lookup.extract.tables import is_data_table
from browser_lookup.extract.tree import BLOCK_TAGS, Element, raw_text, squeeze, text_of, word_set


@dataclass(slots=True)
class Box:
    element: Element
    tag: str
    parent: int
    """Index of the enclosing box. The root names itself."""
    names: str
    """Its class, id, role and the like."""
    start: int
    """It holds the blocks from `start` up to `end`."""
    end: int = 0
    images: int = 0
    is_data_table: bool = False


@dataclass(slots=True)
class Block:
    """A run of text with no box inside it: a paragraph, a heading, a table row, a whole menu."""

    box: int = 0
    text: str = ""
    names: list[str] = field(default_factory=list)
    """The tags and classes of its inline elements."""
    link_chars: int = 0
    links: int = 0
    local_links: int = 0
    """Links to a place in the same page."""
    pieces: list[tuple[Element, bool]] = field(default_factory=list)
    """Where the text is: an element, and whether in its tail."""


@dataclass(frozen=True, slots=True)
class Layout:
    """Both lists are in page order, and every box holds some text."""

    boxes: list[Box]
    blocks: list[Block]


_PHRASING_TAGS = word_set(
    """a abbr b bdi big br button cite code del em font i img ins kbd label mark picture q s
    samp small source span strike strong sub sup time tt u var"""
)
_NAMING_ATTRIBUTES = frozenset(
    {"class", "id", "role", "itemprop", "itemtype", "data-testid", "rel"}
)
_MAX_NAME_CHARS = 200
_MAX_NAMED_INLINES = 4
_MAX_MENU_DEPTH = 40  # each list is searched for links, so this bounds the times that one is seen
_MENU_LABEL_CHARS = 30


def cut_into_blocks(root: Element) -> Layout:
    return _Cutter().cut(root)


class _Cutter:
    def __init__(self) -> None:
        self._boxes: list[Box] = []
        self._blocks: list[Block] = []
        self._open: list[int] = []
        self._block: Block | None = None
        self._texts: list[str] = []
        self._in_row = False

    def cut(self, root: Element) -> Layout:
        """Every element passes through this loop, so it calls as little as it can."""
        box = self._open_box(root, "html")
        link = None
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "start":
                tag, text = str(element.tag), element.text
                if tag == "img":
                    box.images += 1
                elif self._in_row or not (tag in BLOCK_TAGS or _acts_as_box(element, tag)):
                    self._add_inline(element, tag)
                    if link is None and tag == "a":
                        link = element
                elif not text and not len(element):
                    self._end_block()
                elif element is not root:
                    box = self._open_box(element, tag)
                    if tag in ("pre", "ul", "nav") and self._add_whole(element, tag):
                        walk.skip_subtree()
                        continue
            else:
                if element is box.element:
                    box = self._close_box(box)
                elif element is link:
                    link = None
                text = element.tail if self._open else None
            if not text:
                continue
            if not text.isspace():
                block = self._block = self._block or Block()
                block.pieces.append((element, event == "end"))
                if link is not None:
                    block.link_chars += len(squeeze(text))
            if self._block:
                self._texts.append(text)
        return Layout(self._boxes, self._blocks)

    def _open_box(self, element: Element, tag: str) -> Box:
        if self._block:
            self._end_block()
        parent = self._open[-1] if self._open else 0
        box = Box(element, tag, parent, _names_of(element), len(self._blocks))
        if tag == "table":
            box.is_data_table = is_data_table(element)
        elif tag == "tr":
            self._in_row = any(self._boxes[index].is_data_table for index in self._open[-2:])
        self._open.append(len(self._boxes))
        self._boxes.append(box)
        return box

    def _close_box(self, box: Box) -> Box:
        """Returns the box around it."""
        if self._block:
            self._end_block()
        self._in_row = False
        self._open.pop()
        box.end = len(self._blocks)
        parent = self._boxes[box.parent]
        if parent is not box:
            parent.images += box.images
            if box.end == box.start:
                self._boxes.pop()
        return parent

    def _add_inline(self, element: Element, tag: str) -> None:
        block = self._block = self._block or Block()
        if tag == "br" or tag in BLOCK_TAGS:
            self._texts.append(" ")
            return
        if len(block.names) < _MAX_NAMED_INLINES:
            block.names.append(tag + _names_of(element))
        if tag == "a":
            block.links += 1
            block.local_links += element.get("href", "").startswith("#")

    def _add_whole(self, element: Element, tag: str) -> bool:
        """Code and menus are kept or left as one, which spares a visit to each of their parts."""
        if tag == "pre":
            block = Block(self._open[-1], text_of(element))
        elif len(self._open) < _MAX_MENU_DEPTH and (labels := _menu_labels(element)):
            text = " | ".join(labels)
            block = Block(self._open[-1], text, link_chars=len(text), links=len(labels))
            *_, last = element.iter("a")
            block.local_links = block.links * last.get("href", "").startswith("#")
        else:
            return False
        if block.text:
            self._blocks.append(block)
        return True

    def _end_block(self) -> None:
        if (block := self._block) and block.pieces:
            block.box, block.text = self._open[-1], squeeze("".join(self._texts))
            self._blocks.append(block)
        self._block = None
        self._texts.clear()


def _acts_as_box(element: Element, tag: str) -> bool:
    """As custom elements mostly do."""
    return tag not in _PHRASING_TAGS and len(element) > 0 and not (element.tail or "").strip()


def _menu_labels(element: Element) -> list[str]:
    """The labels of a list that holds short links and no other text."""
    if next(element.iter("img", "p", "pre", "table", "h1", "h2", "h3"), None) is not None:
        return []
    labels = []
    for link in element.iter("a"):
        if len(link) and next(link.iterdescendants("a"), None) is not None:
            return []
        if label := text_of(link) if len(link) else squeeze(link.text or ""):
            labels.append(label)
    linked = "".join(labels)
    if len(labels) < 3 or len(linked) > _MENU_LABEL_CHARS * len(labels):
        return []
    return labels if linked.replace(" ", "") == "".join(raw_text(element).split()) else []


def _names_of(element: Element) -> str:
    names = ""
    for attribute, value in element.items():
        if attribute in _NAMING_ATTRIBUTES:
            names += " " + value[:_MAX_NAME_CHARS]
    return names
