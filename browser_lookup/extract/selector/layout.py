"""Cut a page into runs of text, and record the boxes (block-level elements) around them."""

from dataclasses import dataclass, field

from browser_lookup.extract.tree import squeeze
from browser_lookup.extract.visible import BLOCK_TAGS, DATA, FURNITURE, Visible, word_set


@dataclass(slots=True)
class Box:
    element: Visible
    tag: str
    parent: int
    """Index of the enclosing box. The root names itself."""
    names: str
    """Its class, id, role and the like."""
    start: int
    """It holds the runs from `start` up to `end`."""
    end: int = 0
    images: int = 0
    is_data_table: bool = False


@dataclass(slots=True)
class Run:
    """Text with no box inside it: a paragraph, a heading, a table row, a whole menu."""

    box: int = 0
    text: str = ""
    names: list[str] = field(default_factory=list)
    """The tags and classes of its inline elements."""
    link_chars: int = 0
    links: int = 0
    local_links: int = 0
    """Links to a place in the same page."""
    pieces: list[tuple[Visible, int, Visible | None]] = field(default_factory=list)
    """Where the text is: an element, the place among its children, and the link around it."""


@dataclass(frozen=True, slots=True)
class Layout:
    """Both lists are in page order, and every box holds some text."""

    boxes: list[Box]
    runs: list[Run]

    @property
    def is_bare(self) -> bool:
        """A line or two that cannot be the site's own, as in an app's shell. All of it stays."""
        return (
            len(self.runs) <= 2
            and not any(run.links for run in self.runs)
            and FURNITURE.isdisjoint(box.tag for box in self.boxes)
        )


_PHRASING_TAGS = word_set(
    """a abbr b bdi big br button cite code del em font i img ins kbd label mark picture q s
    samp small source span strike strong sub sup time tt u var"""
)
_NAMING_ATTRIBUTES = word_set("class id role itemprop itemtype data-testid rel")
_MAX_NAME_CHARS = 200
_MAX_NAMED_INLINES = 4
_MAX_MENU_DEPTH = 40  # each list is searched for links, so this bounds the times that one is seen
MENU_LABEL_CHARS = 30
_NOT_IN_MENUS = word_set("img p pre table h1 h2 h3")


def lay_out(tree: Visible) -> Layout:
    cutter = _Cutter()
    cutter.add_box(tree, None)
    return Layout(cutter.boxes, cutter.runs)


class _Cutter:
    def __init__(self) -> None:
        self.boxes: list[Box] = []
        self.runs: list[Run] = []
        self._open: list[int] = []
        self._run: Run | None = None
        self._texts: list[str] = []

    def add_box(self, element: Visible, link: Visible | None) -> None:
        self._end_run()
        tag, boxes = element.tag, self.boxes
        box = Box(element, tag, self._open[-1] if boxes else 0, _names_of(element), len(self.runs))
        box.is_data_table = DATA in element.attributes
        is_row = tag == "tr" and any(boxes[index].is_data_table for index in self._open[-2:])
        self._open.append(len(boxes))
        boxes.append(box)
        if not (tag in ("pre", "ul", "nav") and self._add_whole(element)):
            self._add_children(element, box, link, is_row)
            self._end_run()
        self._open.pop()
        box.end = len(self.runs)
        if self._open:
            boxes[box.parent].images += box.images
            if box.end == box.start:
                boxes.pop()

    def _add_children(self, holder: Visible, box: Box, link: Visible | None, is_row: bool) -> None:
        for place, child in enumerate(holder.children):
            if isinstance(child, str):
                run = self._run
                if child and not child.isspace():
                    run = self._run = run or Run()
                    if link is not None:
                        run.link_chars += len(squeeze(child))
                if run:
                    run.pieces.append((holder, place, link))
                    self._texts.append(child)
            elif (tag := child.tag) == "img":
                box.images += 1
            elif is_row or not (tag in BLOCK_TAGS or _acts_as_box(child, holder, place)):
                self._add_inline(child)
                self._add_children(child, box, link or (child if tag == "a" else None), is_row)
            elif child.children:
                self.add_box(child, link)
            else:
                self._end_run()

    def _add_inline(self, element: Visible) -> None:
        run, tag = self._run or Run(), element.tag
        self._run = run
        if tag == "br" or tag in BLOCK_TAGS:
            self._texts.append(" ")
            return
        if len(run.names) < _MAX_NAMED_INLINES:
            run.names.append(tag + _names_of(element))
        if tag == "a":
            run.links += 1
            run.local_links += element.get("href").startswith("#")

    def _add_whole(self, element: Visible) -> bool:
        """Code and menus are kept or left as one."""
        if element.tag == "pre":
            run = Run(self._open[-1], element.text())
        elif len(self._open) < _MAX_MENU_DEPTH and (links := _menu_links(element)):
            text = " | ".join(label for label, _ in links)
            run = Run(self._open[-1], text, link_chars=len(text), links=len(links))
            run.local_links = run.links * links[-1][1].get("href").startswith("#")
        else:
            return False
        if run.text:
            self.runs.append(run)
        return True

    def _end_run(self) -> None:
        if run := self._run:
            run.box, run.text = self._open[-1], squeeze("".join(self._texts))
            if run.text:
                self.runs.append(run)
            self._run = None
            self._texts.clear()


def _acts_as_box(element: Visible, holder: Visible, place: int) -> bool:
    """As custom elements mostly do."""
    if element.tag in _PHRASING_TAGS or not element.elements():
        return False
    return not any(isinstance(c, str) and c.strip() for c in holder.children[place + 1 : place + 2])


def _menu_links(menu: Visible) -> list[tuple[str, Visible]]:
    """The labels and links of a list that holds short links and no other text."""
    links = []
    waiting = menu.children[::-1]
    while waiting:
        part = waiting.pop()
        if isinstance(part, str):
            if part.strip():
                return []
        elif part.tag in _NOT_IN_MENUS:
            return []
        elif part.tag != "a":
            waiting += part.children[::-1]
        elif part.elements() and part.has(*_NOT_IN_MENUS):
            return []
        elif label := part.text():
            links.append((label, part))
    is_short = sum(len(label) for label, _ in links) <= MENU_LABEL_CHARS * len(links)
    return links if len(links) >= 3 and is_short else []


def _names_of(element: Visible) -> str:
    names = ""
    for attribute, value in element.attributes.items():
        if attribute in _NAMING_ATTRIBUTES and value:
            names += " " + value[:_MAX_NAME_CHARS]
    return names
