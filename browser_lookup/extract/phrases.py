"""Collects running text piece by piece, and settles its spaces and marks."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from browser_lookup.document.inline import Mark, Style, Text

UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\u2060\ufeff\ufffe\uffff]")
CELL_BREAK = "<break>"
"""A line's end in a table's cell, which parts two items unless a sentence runs on over it."""
_GAPS = ("", " ", CELL_BREAK, "; ", "\n")


@dataclass(slots=True, eq=False)
class Styling:
    """Neighbouring pieces of text share a mark if they share the very same styling."""

    style: Style
    target: str = ""


Stylings: TypeAlias = tuple[Styling, ...]
"""All that lie over a piece of text, outermost first."""


class Phrase:
    """A mark opens only when text arrives, so none is empty or holds a space at its edge."""

    __slots__ = ("_length", "_marks", "_open", "_parts", "_stylings", "gap", "is_begun")

    def __init__(self) -> None:
        self.gap = ""
        self.is_begun = False
        self._parts: list[str] = []
        self._length = 0
        self._stylings: Stylings = ()
        self._open: list[tuple[int, int]] = []
        """For each of the stylings, where it starts and its place among the marks."""
        self._marks: list[Mark | None] = []

    @property
    def last_character(self) -> str:
        return self._parts[-1][-1] if self._parts else ""

    def ends_in(self, style: Style) -> Styling | None:
        """The innermost over the last text, if it has this style and no space has followed."""
        last = self._stylings[-1] if self._stylings and not self.gap else None
        return last if last and last.style is style else None

    def separate(self, gap: str) -> None:
        """The widest gap that was asked for wins."""
        if _GAPS.index(gap) > _GAPS.index(self.gap):
            self.gap = gap

    def add(self, text: str, stylings: Stylings) -> None:
        words = text.strip()
        if "  " in words or not words.isprintable():
            words = " ".join(UNSEEN.sub("", words).split())
        if not self.gap and text[:1].isspace():
            self.gap = " "
        if not words:
            return
        opening = () if stylings is self._stylings else stylings[self._close_all_but(stylings) :]
        if self.gap == CELL_BREAK:
            last = self.last_character
            runs_on = words[0].islower() or words[0] in "(/" or not (last.isalnum() or last in ")%")
            self.gap = " " if runs_on else "; "
        if self.gap and self._parts:
            self._parts.append(self.gap)
            self._length += len(self.gap)
        for _ in opening:
            self._open.append((self._length, len(self._marks)))
            self._marks.append(None)
        self._stylings, self.is_begun = stylings, True
        self._parts.append(words)
        self._length += len(words)
        self.gap = " " if text[-1].isspace() else ""

    def add_wordless(self, styling: Styling, label: str) -> None:
        """A picture, or a link that shows no text."""
        self.is_begun = True
        self._marks.append(Mark(self._length, self._length, styling.style, styling.target, label))

    def finish(self) -> Text:
        if not self._marks:
            return Text("".join(self._parts))
        self._close_all_but(())
        return Text("".join(self._parts), tuple(filter(None, self._marks)))

    def _close_all_but(self, wanted: Stylings) -> int:
        while self._stylings != wanted[: len(self._stylings)]:
            styling, self._stylings = self._stylings[-1], self._stylings[:-1]
            start, place = self._open.pop()
            self._marks[place] = Mark(start, self._length, styling.style, styling.target)
        return len(self._stylings)
