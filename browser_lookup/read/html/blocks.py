"""Cut a page into blocks of text, and record the boxes (block-level elements) around them."""

from dataclasses import dataclass, field

from lxml import etree

from browser_lookup.read.html.tables import is_data_table
from browser_lookup.read.html.tree import BLOCK_TAGS, Element, raw_text, word_set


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
    """A run of text with no box inside it: a paragraph, a heading, a table row, a menu item."""

    box: int = 0
    text: str = ""
    names: str = ""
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


def cut_into_blocks(root: Element) -> Layout:
    cutter = _Cutter()
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            cutter.leave(element)
        elif not cutter.enter(element):
            walk.skip_subtree()
    return Layout(cutter.boxes, cutter.blocks)


class _Cutter:
    def __init__(self) -> None:
        self.boxes: list[Box] = []
        self.blocks: list[Block] = []
        self._open: list[int] = []
        self._block = Block()
        self._texts: list[str] = []
        self._names: list[str] = []
        self._links: list[Element] = []
        self._row: Element | None = None

    def enter(self, element: Element) -> bool:
        """Returns whether to go on into the element's children."""
        tag = str(element.tag)
        if self._row is None and (
            tag in BLOCK_TAGS
            or (tag not in _PHRASING_TAGS and len(element) and not (element.tail or "").strip())
        ):
            self._open_box(element, tag)
            if tag == "pre":
                self._add(raw_text(element), element, False)
                return False
        elif tag == "img":
            self.boxes[self._open[-1]].images += 1
        else:
            if len(self._names) < 8:
                self._names.append(f"{tag} {_names_of(element)}")
            if tag == "a":
                self._links.append(element)
                self._block.links += 1
                self._block.local_links += element.get("href", "").startswith("#")
            elif tag == "br" or tag in BLOCK_TAGS:
                self._texts.append(" ")
        if text := element.text:
            self._add(text, element, False)
        return True

    def leave(self, element: Element) -> None:
        box = self.boxes[self._open[-1]]
        if box.element is element:
            self._end_block()
            self._row = None
            self._open.pop()
            box.end = len(self.blocks)
            if not self._open:
                return
            self.boxes[box.parent].images += box.images
            if box.end == box.start:
                self.boxes.pop()
        elif self._links and self._links[-1] is element:
            self._links.pop()
        if text := element.tail:
            self._add(text, element, True)

    def _open_box(self, element: Element, tag: str) -> None:
        self._end_block()
        parent = self._open[-1] if self._open else 0
        box = Box(element, tag, parent, _names_of(element), len(self.blocks))
        if tag == "table":
            box.is_data_table = is_data_table(element)
        elif tag == "tr" and any(self.boxes[index].is_data_table for index in self._open[-2:]):
            self._row = element
        self._open.append(len(self.boxes))
        self.boxes.append(box)

    def _add(self, text: str, element: Element, in_tail: bool) -> None:
        if not text.isspace():
            self._block.pieces.append((element, in_tail))
            if self._links:
                self._block.link_chars += len(" ".join(text.split()))
        self._texts.append(text)

    def _end_block(self) -> None:
        block = self._block
        if block.pieces and (text := " ".join("".join(self._texts).split())):
            block.box, block.text, block.names = self._open[-1], text, " ".join(self._names)
            self.blocks.append(block)
            self._block = Block()
        else:
            block.links = block.local_links = 0
        self._texts.clear()
        self._names.clear()


def _names_of(element: Element) -> str:
    names = ""
    for attribute, value in element.items():
        if attribute in _NAMING_ATTRIBUTES:
            names += " " + value[:_MAX_NAME_CHARS]
    return names
