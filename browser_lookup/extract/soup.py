"""Build the least BeautifulSoup tree that markdownify needs, from a stream of text and marks.

markdownify's time goes by the node, so wrappers, paragraphs and whitespace get no nodes, and nor
does a heading, item or emphasis around plain text. A tag is made only when text arrives inside it,
which leaves no empty bullets or `****`, and puts emphasis that spans blocks inside each of them.
"""

import re
from dataclasses import dataclass, field

from bs4.element import NavigableString, Tag

from browser_lookup.extract.converter import EMPHASIS_SIGNS, emphasise, write_item
from browser_lookup.extract.tree import HEADINGS, squeeze

_LOOKS_LIKE_MARKUP = re.compile(r"#{1,6}(?: |$)|```|~~~")


class Gap:
    """What separates two pieces of text. The widest that was asked for wins."""

    NONE, SPACE, ITEM, LINE, PARAGRAPH = range(5)  # not an Enum, whose members are slow to look up


_GAPS = ("", " ", "\n", "\n", "\n\n")
_GAPS_ON_ONE_LINE = ("", " ", "; ", " ", " ")


@dataclass(slots=True, eq=False)
class Mark:
    """A tag that the text to come belongs in."""

    name: str
    attributes: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class _Node:
    mark: Mark
    children: list[NavigableString | Tag] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    """What follows the children."""

    def add(self, tag: Tag) -> None:
        self._flush()
        self.children.append(tag)

    def finish(self) -> str | Tag:
        name = self.mark.name
        if not self.children:
            if name in EMPHASIS_SIGNS:
                return emphasise("".join(self.text), name)
            if name == "li":
                return write_item("".join(self.text), self.mark.attributes["bullet"])
            if name in HEADINGS:
                return "#" * int(name[1]) + " " + squeeze("".join(self.text))
            if name == "body":
                return "".join(self.text)
        self._flush()
        tag = Tag(name=name, attrs=self.mark.attributes)
        for child in self.children:
            tag.append(child)
        return tag

    def _flush(self) -> None:
        if self.text:
            self.children.append(NavigableString("".join(self.text)))
            self.text.clear()


class SoupBuilder:
    def __init__(self, *, one_line: bool = False) -> None:
        self.blocks: list[Mark] = []
        self.inlines: list[Mark] = []
        self.one_line = one_line
        self.gap = Gap.NONE
        self.last_character = ""
        self._gaps = _GAPS_ON_ONE_LINE if one_line else _GAPS
        self._nodes = [_Node(Mark("body"))]
        self._open: list[Mark] = []
        """The marks of the nodes after the first."""
        self._spent: set[Mark] = set()

    def separate(self, gap: int) -> None:
        if gap > self.gap:
            self.gap = gap

    def add_text(self, text: str) -> None:
        """Add running text, in which any whitespace is one space."""
        if not self.gap and text[0].isspace():
            self.gap = Gap.SPACE
        if words := squeeze(text):
            starts_line = self.gap > Gap.SPACE or not self.last_character
            if starts_line and not self.inlines and _LOOKS_LIKE_MARKUP.match(words):
                words = words if self.one_line else "\\" + words
            self.add_verbatim(words)
            if text[-1].isspace():
                self.gap = Gap.SPACE

    def add_block(self, text: str, mark: Mark | None = None) -> None:
        """Add a code block or a table, as it is and outside any emphasis."""
        inlines, self.inlines = self.inlines, [mark] if mark else []
        self.gap = Gap.PARAGRAPH
        self.add_verbatim(text)
        self.inlines, self.gap = inlines, Gap.PARAGRAPH

    def add_verbatim(self, text: str) -> None:
        to_open = self._close_unwanted() if self._open or self.blocks or self.inlines else ()
        starts_own_line = to_open and to_open[0].name == "li"
        if self.gap and self.last_character and not starts_own_line:
            self._nodes[-1].text.append(self._gaps[self.gap])
        for mark in to_open:
            self._open.append(mark)
            self._nodes.append(_Node(mark))
        self._nodes[-1].text.append(text)
        self.gap, self.last_character = Gap.NONE, text[-1]

    def finish(self) -> str | Tag:
        """Markdown already, if the text has nothing in it for markdownify to do."""
        while self._open:
            self._close()
        return self._nodes[0].finish()

    def _close_unwanted(self) -> list[Mark]:
        """Returns the marks that are wanted but not yet open."""
        wanted, may_stay = self.blocks, len(self.blocks)
        if self.inlines:
            if self.gap > Gap.SPACE:
                # A link around a whole card is written once, on the card's first line.
                self._spent.update(mark for mark in self._open if mark.name == "a")
            wanted = wanted + [mark for mark in self.inlines if mark not in self._spent]
            may_stay = may_stay if self.gap > Gap.SPACE else len(wanted)
        while len(self._open) > may_stay or self._open != wanted[: len(self._open)]:
            self._close()
        return wanted[len(self._open) :]

    def _close(self) -> None:
        self._open.pop()
        done = self._nodes.pop().finish()
        if isinstance(done, str):
            self._nodes[-1].text.append(done)
        else:
            self._nodes[-1].add(done)
