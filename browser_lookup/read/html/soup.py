"""Build the least BeautifulSoup tree that markdownify needs, from a stream of text and marks.

markdownify's time goes by the node, so wrappers, paragraphs and whitespace get no nodes: they are
settled here. A tag is made only when text arrives inside it, which leaves no empty bullets or
`****`, and puts emphasis that spans several blocks inside each of them.
"""

import re
from dataclasses import dataclass, field
from enum import IntEnum

from bs4.element import NavigableString, Tag

_LOOKS_LIKE_MARKUP = re.compile(r"#{1,6}(?: |$)|```|~~~")


class Gap(IntEnum):
    """What separates two pieces of text. The widest that was asked for wins."""

    NONE = 0
    SPACE = 1
    ITEM = 2
    LINE = 3
    PARAGRAPH = 4


_GAPS = ("", " ", "\n", "\n", "\n\n")
_GAPS_ON_ONE_LINE = ("", " ", "; ", " ", " ")


@dataclass(slots=True, eq=False)
class Mark:
    """A tag that the text to come belongs in."""

    name: str
    attributes: dict[str, str] = field(default_factory=dict)


class SoupBuilder:
    def __init__(self, *, one_line: bool = False) -> None:
        self.blocks: list[Mark] = []
        self.inlines: list[Mark] = []
        self.one_line = one_line
        self.gap = Gap.NONE
        self.last_character = ""
        self._root = Tag(name="body")
        self._open: list[tuple[Mark, Tag]] = []
        self._text: list[str] = []
        self._spent: set[Mark] = set()

    def separate(self, gap: Gap) -> None:
        if gap > self.gap:
            self.gap = gap

    def add_text(self, text: str) -> None:
        """Add running text, in which any whitespace is one space."""
        if text[0].isspace():
            self.separate(Gap.SPACE)
        if words := " ".join(text.split()):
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
        if self.gap > Gap.SPACE and self._open:
            # A link around a whole card is written once, on the card's first line.
            self._spent.update(mark for mark, _ in self._open if mark.name == "a")
        wanted = self.blocks + [mark for mark in self.inlines if mark not in self._spent]
        may_stay = len(self.blocks) if self.gap > Gap.SPACE else len(wanted)
        shared = 0
        for (mark, _), wanted_mark in zip(self._open, wanted[:may_stay], strict=False):
            if mark is not wanted_mark:
                break
            shared += 1
        if shared < len(self._open):
            self._flush()
            del self._open[shared:]
        if self.gap and self.last_character:
            self._text.append((_GAPS_ON_ONE_LINE if self.one_line else _GAPS)[self.gap])
        for mark in wanted[shared:]:
            self._flush()
            tag = Tag(name=mark.name, attrs=mark.attributes)
            self._innermost().append(tag)
            self._open.append((mark, tag))
        self._text.append(text)
        self.gap, self.last_character = Gap.NONE, text[-1]

    def finish(self) -> Tag:
        self._flush()
        return self._root

    def _innermost(self) -> Tag:
        return self._open[-1][1] if self._open else self._root

    def _flush(self) -> None:
        if self._text:
            self._innermost().append(NavigableString("".join(self._text)))
            self._text.clear()
