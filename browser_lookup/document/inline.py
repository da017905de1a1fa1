"""Running text: plain characters, and the marks that lie over them."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Style(StrEnum):
    """The values are HTML's tag names."""

    STRONG = "strong"
    EMPHASIS = "em"
    CODE = "code"
    STRUCK = "del"
    LINK = "a"
    IMAGE = "img"


EMPHASES = (Style.STRONG, Style.EMPHASIS)


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    style: Style
    target: str = ""
    """The absolute URL of a link or an image."""
    label: str = ""
    """For a mark over no text: a picture's description, or the name of a link that is an icon."""


@dataclass(frozen=True, slots=True)
class Text:
    plain: str = ""
    """Holds no Markdown. Spaces are settled, and a line break is one that the author meant."""
    marks: tuple[Mark, ...] = ()
    """In order of their start, outer ones first. They nest, and never cross."""

    def __bool__(self) -> bool:
        return bool(self.plain)

    def without(self, *styles: Style) -> "Text":
        if not self.marks:
            return self
        return Text(self.plain, tuple([mark for mark in self.marks if mark.style not in styles]))

    def part(self, start: int, end: int) -> "Text":
        marks = (
            replace(mark, start=max(mark.start, start) - start, end=min(mark.end, end) - start)
            for mark in self.marks
            if (mark.start < end and mark.end > start) or start <= mark.start == mark.end <= end
        )
        return Text(self.plain[start:end], tuple(marks))
