"""Read inline markup as text with marks."""

from collections.abc import Iterable

from browser_lookup.document.inline import Style, Text
from browser_lookup.extract.links import Resolve
from browser_lookup.extract.phrases import CELL_BREAK, Phrase, Styling, Stylings
from browser_lookup.extract.tree import squeeze
from browser_lookup.extract.visible import BLOCK_TAGS, STRUCK, Child, Visible, is_blank
from browser_lookup.text.raised import raised

_STRONG, _EMPHASIS = Styling(Style.STRONG), Styling(Style.EMPHASIS)
_STYLINGS = {"b": _STRONG, "strong": _STRONG, "i": _EMPHASIS, "em": _EMPHASIS}
_CODE_TAGS = frozenset({"code", "kbd", "samp", "tt"})
_BRACKETS = {"q": "“”", "rt": "()"}
_CONTROLS = frozenset({"a", "button", "label", "time"})
_FRACTIONS = frozenset({"frac", "sfrac", "fraction", "num", "numerator"})
_MAX_LABEL_CHARS = 100


class LineReader:
    """Puts all on one line, as for a heading or a cell. A subclass may make blocks instead."""

    def __init__(self, resolve: Resolve, anchors: list[str] | None = None) -> None:
        self.phrase = Phrase()
        self.anchors = [] if anchors is None else anchors
        """The ids that wait for the next block with text."""
        self._resolve = resolve
        self._names_pictures = False
        self._break = " "
        self._just_ended: Visible | None = None
        """The inline element that ended last, if no text has come since."""
        self._spent_link = ""

    def line_of(self, box: Visible, stylings: Stylings = ()) -> Text:
        reader = LineReader(self._resolve, self.anchors)
        reader._names_pictures = box.tag in ("td", "th")
        reader._break = CELL_BREAK if box.tag == "td" else " "
        reader.note_anchor(box)
        reader.read_all(box.children, _struck(stylings) if STRUCK in box.attributes else stylings)
        text = reader.phrase.finish()
        self.spend_link(text)
        return text

    def note_anchor(self, element: Visible) -> None:
        attributes = element.attributes
        if name := attributes.get("id"):
            self.anchors.append(name)
        if element.tag == "a" and (name := attributes.get("name")):
            self.anchors.append(name)

    def take_anchors(self) -> tuple[str, ...]:
        if not self.anchors:
            return ()
        taken = tuple(dict.fromkeys(self.anchors))
        self.anchors.clear()
        return taken

    def spend_link(self, text: Text) -> None:
        """A link around a whole card is marked once, on the card's first line."""
        if text and text.marks:
            self._spent_link = text.marks[0].target

    def read_all(self, children: Iterable[Child], stylings: Stylings) -> None:
        for child in children:
            if isinstance(child, str):
                self.phrase.add(child, stylings)
                self._just_ended = None
                continue
            if stylings and self._spent_link and stylings[0].target == self._spent_link:
                stylings = stylings[1:]
            read = self.read_block if child.tag in BLOCK_TAGS else self._read_inline
            read(child, _struck(stylings) if STRUCK in child.attributes else stylings)

    def read_break(self) -> None:
        self.phrase.separate(self._break)

    def read_block(self, box: Visible, stylings: Stylings) -> None:
        self.note_anchor(box)
        is_next_item = box.tag == "li" and self.phrase.last_character != ":"
        self.phrase.separate("; " if is_next_item else self._break)
        self.read_all(box.children, stylings)
        self.phrase.separate(self._break)

    def _read_inline(self, element: Visible, stylings: Stylings) -> None:
        tag = element.tag
        if element.attributes:
            self.note_anchor(element)
        if tag == "br":
            return self.read_break()
        in_code = bool(stylings) and stylings[-1].style is Style.CODE
        if self._just_ended and not self.phrase.gap and not in_code:
            last = self.phrase.last_character
            self.phrase.separate(" " if _stands_apart(self._just_ended, last, element) else "")
        if element.attributes.get("class") in _FRACTIONS and self.phrase.last_character.isdigit():
            self.phrase.separate(" ")
        if tag == "img":
            self._read_image(element, stylings)
        elif tag == "a":
            self._read_link(element, stylings)
        elif tag == "sup":
            self.phrase.add(raised(element.text()), stylings)
        elif tag == "sub" and self.phrase.last_character.isdigit() and not self.phrase.gap:
            self.read_all(["_", *element.children], stylings)
        elif tag in _BRACKETS:
            self.read_all([_BRACKETS[tag][0], *element.children, _BRACKETS[tag][1]], stylings)
        elif tag in ("del", "s", "strike"):
            self.read_all(element.children, _struck(stylings))
        elif tag in _CODE_TAGS and not in_code:
            if self.phrase.ends_in(Style.CODE) and self.phrase.last_character in ";#$":
                self.phrase.separate(" ")  # after a statement or a prompt
            code = self.phrase.ends_in(Style.CODE) or Styling(Style.CODE)  # or backticks touch
            self.read_all(element.children, (*stylings, code))
        elif (styling := _STYLINGS.get(tag)) and styling not in stylings and not in_code:
            self.read_all(element.children, (*stylings, styling))
        else:
            self.read_all(element.children, stylings)
        self._just_ended = element
        return None

    def _read_link(self, link: Visible, stylings: Stylings) -> None:
        target = self._resolve(link.get("href"))
        if not target or any(styling.target for styling in stylings):
            self.read_all(link.children, stylings)
        elif self._names_pictures or not is_blank(link):
            self._spent_link = ""
            self.read_all(link.children, (Styling(Style.LINK, target), *stylings))
        else:
            alts = (image.get("alt") for image in link.find("img"))
            label = link.get("aria-label") or link.get("title") or next(alts, "")
            self.phrase.add_wordless(Styling(Style.LINK, target), squeeze(label)[:_MAX_LABEL_CHARS])

    def _read_image(self, image: Visible, stylings: Stylings) -> None:
        """It is worth tokens when it stands for text: an emoji, or a tick in a table."""
        alt = squeeze(image.get("alt"))
        if not alt:
            return
        if self._names_pictures or (len(alt) < 8 and not any(map(str.isalnum, alt))):
            self.phrase.add(f" {alt} " if alt[0].isalnum() else alt, stylings)
        elif not any(styling.target for styling in stylings) and (
            source := self._resolve(image.get("data-src") or image.get("src"))
        ):
            self.phrase.add_wordless(Styling(Style.IMAGE, source), alt)


def _struck(stylings: Stylings) -> Stylings:
    is_struck = any(styling.style is Style.STRUCK for styling in stylings)
    return stylings if is_struck else (Styling(Style.STRUCK), *stylings)


def _stands_apart(previous: Visible, last: str, element: Visible) -> bool:
    """Whether styling, not a space, parts two elements: "Price" "$5"."""
    if not last or not (last.isalnum() or last in ":%)"):
        return False
    if element.tag in _CONTROLS and previous.tag in _CONTROLS:
        return True
    opening = element.children[0] if element.children else ""
    first = opening[:1] if isinstance(opening, str) and opening else " "
    return (
        (first.isdigit() or first in "$€£¥" or (first.isupper() and not last.isupper()))
        and element.tag not in ("sub", "sup")
        and element.get("class") != previous.get("class")
    )
