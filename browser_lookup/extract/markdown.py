"""Write an lxml tree as Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from lxml import etree

from browser_lookup.extract.code import code_of, is_code_block, language_of
from browser_lookup.extract.converter import Converter
from browser_lookup.extract.links import Resolver, write_link
from browser_lookup.extract.soup import Gap, Mark, SoupBuilder
from browser_lookup.extract.tables import is_data_table, write_table
from browser_lookup.extract.tree import BLOCK_TAGS, HEADINGS, Element, squeeze

# Lists and quotations nested deeper than this are written flat, since markdownify recurses.
_MAX_OPEN_BLOCKS = 40

_STRONG, _EMPHASIS = Mark("strong"), Mark("em")  # shared, so that neighbouring runs merge
_EMPHASES = {"b": _STRONG, "strong": _STRONG, "i": _EMPHASIS, "em": _EMPHASIS}
_INLINE_NAMES = {"del": "del", "s": "del", "strike": "del", "sup": "sup"} | dict.fromkeys(
    ("code", "kbd", "samp", "tt"), "code"
)
_BRACKETS = {"q": "“”", "rt": "()"}
_LISTS = frozenset({"ul", "ol", "menu", "dir"})
_PLAIN_BLOCKS = BLOCK_TAGS - _LISTS - HEADINGS - {"li", "dd", "dt", "blockquote"}
_CONTROLS = frozenset({"a", "button", "label", "time"})
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\xad\u200b\u2060\ufeff]")


def to_markdown(
    root: Element, resolver: Resolver | None = None, listed: Mapping[str, str] | None = None
) -> str:
    """Link targets are written only with a `resolver`.

    Of the `listed` links (labels by target), those that the text lacks are added after it.
    """
    converter = Converter()
    markdown = _Writer(converter, resolver).write(root)
    others = [
        f"- {write_link(label, target)}"
        for target, label in (listed or {}).items()
        if target not in converter.targets
    ]
    if others:
        markdown += "\n\n## Other links on this page\n\n" + "\n".join(others)
    return _UNSEEN.sub("", markdown).strip()


@dataclass(slots=True)
class _Numbering:
    next: int
    step: int


@dataclass(slots=True)
class _Writer:
    converter: Converter
    resolver: Resolver | None
    soup: SoupBuilder = field(default_factory=SoupBuilder)
    lists: list[_Numbering | None] = field(default_factory=list)
    just_ended: Element | None = None
    """The inline element that ended last, if no text has come since."""

    def write(self, root: Element) -> str:
        soup = self.soup
        open_marks: list[tuple[int, int]] = []
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            tag = str(element.tag)
            if event == "start":
                open_marks.append((len(soup.blocks), len(soup.inlines)))
                if tag in ("pre", "code", "table") and self._write_whole(element, tag):
                    walk.skip_subtree()
                    continue
                if tag in _PLAIN_BLOCKS:
                    soup.gap = Gap.PARAGRAPH
                elif tag in BLOCK_TAGS:
                    self._start_block(element, tag)
                else:
                    self._start_inline(element, tag)
                text = element.text
            else:
                blocks, inlines = open_marks.pop()
                if tag in _PLAIN_BLOCKS:
                    soup.gap = Gap.PARAGRAPH
                else:
                    del soup.blocks[blocks:], soup.inlines[inlines:]
                    self._end(element, tag)
                text = element.tail if open_marks else None
            if text:
                if not (soup.gap and text.isspace()):
                    soup.add_text(text)
                self.just_ended = None
        return self.converter.write(soup.finish())

    def _write_whole(self, element: Element, tag: str) -> bool:
        """Write a code block or a data table in one piece. False for anything else."""
        if self.soup.one_line:
            return False
        if tag == "pre" or is_code_block(element):
            if (code := code_of(element)).strip():
                self.soup.add_block(code, Mark("pre", {"language": language_of(element)}))
            return True
        if tag == "table" and is_data_table(element):
            captions = map(self._write_cell, element.iterchildren("caption"))
            for part in filter(None, [*captions, write_table(element, self._write_cell)]):
                self.soup.add_block(part)
            return True
        return False

    def _write_cell(self, cell: Element) -> str:
        if not len(cell):
            return squeeze(cell.text or "")
        return _Writer(self.converter, self.resolver, SoupBuilder(one_line=True)).write(cell)

    def _start_block(self, element: Element, tag: str) -> None:
        soup = self.soup
        soup.separate(self._gap_around(tag, starting=True))
        mark = None
        has_room = len(soup.blocks) < _MAX_OPEN_BLOCKS
        if tag in _LISTS:
            self.lists.append(_numbering_of(element))
            mark = Mark("ul")
        elif tag == "li":
            bullet = self._next_bullet(element)
            if has_room and not _is_card(element, numbered=bullet != "-"):
                mark = Mark("li", {"bullet": bullet})
        elif tag in HEADINGS or tag == "blockquote":
            mark = Mark(tag)
        if mark and has_room and not soup.one_line and not self._in_heading():
            soup.blocks.append(mark)

    def _start_inline(self, element: Element, tag: str) -> None:
        soup = self.soup
        if tag == "br":
            soup.separate(Gap.PARAGRAPH if soup.gap >= Gap.LINE else Gap.LINE)
            return
        if not soup.gap and self._stands_apart(element):
            soup.separate(Gap.SPACE)
        if tag == "img":
            self._write_image(element)
        elif tag in _BRACKETS:
            soup.add_verbatim(_BRACKETS[tag][0])
        elif (mark := self._inline_mark(element, tag)) and not any(
            active.name in (mark.name, "code") for active in soup.inlines
        ):
            soup.inlines.append(mark)

    def _end(self, element: Element, tag: str) -> None:
        if tag in BLOCK_TAGS:
            if tag in _LISTS:
                self.lists.pop()
            self.soup.separate(self._gap_around(tag, starting=False))
        else:
            if tag in _BRACKETS:
                self.soup.add_verbatim(_BRACKETS[tag][1])
            self.just_ended = element

    def _gap_around(self, tag: str, *, starting: bool) -> int:
        if tag == "li" or (tag in _LISTS and starting and self.lists):
            return Gap.ITEM
        if tag == ("dd" if starting else "dt"):
            return Gap.LINE
        if tag in _LISTS and self.soup.one_line:
            return Gap.SPACE
        return Gap.PARAGRAPH

    def _inline_mark(self, element: Element, tag: str) -> Mark | None:
        if tag in _EMPHASES:
            return None if self._in_heading() else _EMPHASES[tag]
        if tag in _INLINE_NAMES:
            return Mark(_INLINE_NAMES[tag])
        if tag == "a" and self.resolver and (target := self.resolver.target(element.get("href"))):
            return Mark("a", {"href": target})
        return None

    def _in_heading(self) -> bool:
        return bool(self.soup.blocks) and self.soup.blocks[-1].name in HEADINGS

    def _next_bullet(self, item: Element) -> str:
        numbering = self.lists[-1] if self.lists else None
        if numbering is None:
            return "-"
        number = _integer(item.get("value"), numbering.next)
        numbering.next = number + numbering.step
        return f"{number}."

    def _stands_apart(self, element: Element) -> bool:
        """Whether styling, not a space, parts this from the element before: "Price" "$5"."""
        previous, last = self.just_ended, self.soup.last_character
        if previous is None or not (last.isalnum() or last in ":%)"):
            return False
        if element.tag in _CONTROLS and previous.tag in _CONTROLS:
            return True
        first = (element.text or " ")[0]
        starts_afresh = (
            first.isdigit() or first in "$€£¥" or (first.isupper() and not last.isupper())
        )
        return (
            starts_afresh
            and element.tag not in ("sub", "sup")
            and element.get("class") != previous.get("class")
            and not any(mark.name == "code" for mark in self.soup.inlines)
        )

    def _write_image(self, image: Element) -> None:
        """An image is worth tokens when it stands for text: an emoji, or a tick in a table."""
        alt = squeeze(image.get("alt", ""))
        if not alt:
            return
        if self.soup.one_line or (len(alt) < 8 and not any(map(str.isalnum, alt))):
            self.soup.add_text(f" {alt} " if alt[0].isalnum() else alt)
        elif self.resolver and any(mark.name == "a" for mark in self.soup.inlines):
            self.soup.add_text(f" {alt} ")
        elif self.resolver and (
            source := self.resolver.target(image.get("data-src") or image.get("src"))
        ):
            self.soup.add_verbatim("!" + write_link(alt, source))


def _numbering_of(element: Element) -> _Numbering | None:
    if element.tag != "ol":
        return None
    if "reversed" in element.attrib:
        return _Numbering(_integer(element.get("start"), len(element.findall("li"))), -1)
    return _Numbering(_integer(element.get("start"), 1), 1)


def _integer(value: str | None, default: int) -> int:
    value = (value or "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else default


def _is_card(item: Element, *, numbered: bool) -> bool:
    """Posts and product tiles are often list items in name only, and read better unindented."""
    if not len(item) or (numbered and item.find(".//pre") is not None):
        return False
    signs = ("article",) if numbered else ("article", "h2", "h3", "h4")
    return any(True for _ in item.iter(*signs)) or any(True for _ in islice(item.iter("div"), 4, 5))
