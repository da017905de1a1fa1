"""A page's characters, gathered into strands.

PDFium's own line breaks and its order of right-to-left text are often wrong, so neither is used.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, groupby, islice, pairwise, repeat
from operator import neg, sub
from typing import Any

from pypdfium2.raw import FPDF_PAGEOBJ_TEXT, FPDFPage_CountObjects

from browser_lookup.read.formats.pdf import pdfium
from browser_lookup.read.formats.pdf.direction import (
    RIGHT_TO_LEFT,
    cluster_in_order,
    in_reading_order,
    reads_leftward,
)
from browser_lookup.read.formats.pdf.fonts import Fonts
from browser_lookup.read.formats.pdf.orientation import Orientation
from browser_lookup.read.formats.pdf.strands import STRAND_GAP, WORD_GAP, Strand, Word, joined

_WORD = re.compile(r"[^\s\0]+")
# What TeX draws apart from its letter, and the combining form of each.
_COMBINING = (
    "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
)
_ACCENTS = dict(zip("`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛", _COMBINING, strict=True))
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_DOTTED = str.maketrans("ıȷ", "ij")
# PDFium gives a hyphen at the end of a line as U+0002 or U+FFFE.
_HYPHEN_MARKS = re.compile("[\x02\ufffe]")
_UNREADABLE = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\uffff]")
_SHAPED = re.compile("[\u0900-\u109f\u1780-\u17ff]")
"""Scripts of South and South-East Asia, in which a cluster of letters takes several glyphs."""
_SAME_NUMBER = re.compile(rb"(.{8})\1*+", re.DOTALL)
"""A run of equal values in an array of doubles."""
_ALPHABETIC_PAIR = re.compile("[!-\u052f]{2}")
_SMALL_PIECE = 20
"""In characters."""
_SAMPLES = 15


class Glyphs:
    def __init__(self, page: Any) -> None:
        self._owner = text_page = page.get_textpage()  # the address is valid only while this lives
        self._page = pdfium.pointer(text_page)
        length = max(text_page.count_chars(), 0)
        text = text_page.get_text_range() if length else ""
        if len(text) != length:  # it leaves some out, and joins surrogates
            codes = map(pdfium.code_point, repeat(self._page), range(length))
            text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
        fonts = Fonts(self._page, text)
        self._style = fonts.style
        self._text = _UNREADABLE.sub("\0", _HYPHEN_MARKS.sub("-", fonts.decoded()))
        self._origins = xs, ys = pdfium.origins(self._page, length)
        self._upright, turns = self._directions()
        self.orientation = Orientation(turns, reads_leftward(text))
        along, self._heights = (ys, xs) if turns % 2 else (xs, ys)
        self._lefts: Sequence[float] = list(map(neg, along)) if turns >= 2 else along
        self._downward = -1 if turns in (0, 3) else 1
        self.turned: list[Strand] = []
        """Text that runs across the page's lines, such as a stamp or an axis's label."""

    def strands(self) -> list[Strand]:
        letters = self._with_accents() if _ACCENT.search(self._text) else None
        is_mixed = bool(RIGHT_TO_LEFT.search(self._text))
        is_shaped = is_mixed or bool(_SHAPED.search(self._text))
        strands: list[Strand] = []
        turned: list[int] = []
        cuts = {0, *(level.end() // 8 for level in _SAME_NUMBER.finditer(self._heights))}
        cuts.update(() if is_shaped else self._unwritten_spaces())
        levels = list(pairwise(sorted(cuts)))
        found = [list(_WORD.finditer(self._text, start, end)) for start, end in levels]
        words = self._words(list(chain(*found)), letters)
        for (start, end), matches in zip(levels, found, strict=True):
            level = list(islice(words, len(matches)))
            if not matches:
                turned += range(start, end) if turned[-1:] == [start - 1] else ()
            elif self._style(matches[0].start()).turns != self._upright:
                turned += range(start, end)
            elif is_shaped:
                self._add_clusters(strands, start, end)
            else:
                strands += self._by_word(level, matches)
        self.turned = self._turned(turned)
        if is_mixed:
            return in_reading_order(strands, self.orientation.is_mirrored)
        return joined(strands)

    def _unwritten_spaces(self) -> Iterator[int]:
        """PDFium misses those that a converter of PostScript makes by spacing out two letters.

        Such a page is drawn in many small pieces, which spares measuring every other page.
        """
        text, pieces = self._text, FPDFPage_CountObjects(self._owner.page)
        if pieces * _SMALL_PIECE < len(text):
            return
        gaps = list(map(sub, self._lefts[1:], self._rights(range(len(text)))))
        for at in (at for at, gap in enumerate(gaps) if gap > 1):
            is_spaced_out = min(gaps[max(at - 1, 0) : at + 2]) > gaps[at] / 2
            is_pair = _ALPHABETIC_PAIR.match(text, at) and not is_spaced_out
            if is_pair and gaps[at] > 1.4 * WORD_GAP * self._style(at).size:
                yield at + 1

    def _directions(self) -> tuple[int, int]:
        """How most glyphs are turned, and how the lines run: downwards in vertical writing."""
        text, (xs, ys) = self._text, self._origins
        places = range(0, len(text), len(text) // _SAMPLES + 1)
        samples = [found.start() for at in places if (found := _WORD.search(text, at))]
        votes = Counter(self._style(at).turns for at in samples)
        upright = votes.most_common(1)[0][0] if votes else 0
        pairs = [at for at in samples if "\u3000" < min(text[at : at + 2].ljust(2)) < "\ud7ff"]
        falling = sum(ys[at] - ys[at + 1] > 4 * abs(xs[at] - xs[at + 1]) for at in pairs)
        return upright, 3 if upright == 0 and 2 * falling > len(samples) else upright

    def _base(self, at: int) -> float:
        return self._downward * self._heights[at]

    def _rights(self, characters: Sequence[int]) -> list[float]:
        turns = self.orientation.turns
        sides = pdfium.box_sides(self._page, characters, (2, 1, 0, 3)[turns])
        return list(map(neg, sides)) if turns >= 2 else sides

    def _words(self, matches: list[re.Match[str]], letters: list[str] | None) -> Iterator[Word]:
        """A whole page's at once, which is quicker."""
        lefts = map(self._lefts.__getitem__, map(re.Match.start, matches))
        rights = self._rights([end - 1 for end in map(re.Match.end, matches)])
        texts = (
            ("".join(letters[word.start() : word.end()]) or " " for word in matches)
            if letters
            else map(re.Match.group, matches)
        )
        return zip(lefts, rights, texts, strict=True)

    def _by_word(self, level: list[Word], matches: list[re.Match[str]]) -> list[Strand]:
        """PDFium's spaces are sound, since it knows the glyphs' true widths."""
        first = matches[0].start()
        size = self._style(first).size
        widest, overlap, narrowest = STRAND_GAP * size, -0.4 * size, WORD_GAP * size
        strands: list[Strand] = []
        words = level[:1]
        for number in range(1, len(level)):
            word = level[number]
            gap = word[0] - words[-1][1]
            if not overlap < gap < widest:
                strands.append(self._strand(words, first, matches[number - 1].end() - 1))
                words, first = [], matches[number].start()
            elif gap < narrowest and self._text[matches[number].start() - 1] != " ":
                left, _, opening = words.pop()
                word = (left, word[1], opening + word[2])
            words.append(word)
        return [*strands, self._strand(words, first, matches[-1].end() - 1)]

    def _add_clusters(self, strands: list[Strand], start: int, end: int) -> None:
        """One strand for each run of characters that share an origin."""
        text = self._text
        shown = [at for at in range(start, end) if _WORD.match(text[at])]
        rights = dict(zip(shown, self._rights(shown), strict=True))
        for left, group in groupby(shown, self._lefts.__getitem__):
            places = list(group)
            letters, edges = "".join(text[at] for at in places), {rights[at] for at in places}
            right = max(left, *edges)
            if RIGHT_TO_LEFT.search(letters):
                letters = cluster_in_order(letters, is_ligature=len(edges) == 1)
            elif len(edges) > 1:
                # PDFium measures only a cluster's first glyph, and may give it again for the next.
                ink = pdfium.box_sides(self._page, places[:1], 0)[0]
                twins = (
                    strand
                    for strand in strands[-3:]
                    if strand.text == letters
                    and abs(strand.base - self._base(places[0])) < strand.size / 2
                )
                if any(
                    s.left - s.size / 2 < ink < max(s.right - s.size / 4, min(s.right, left - 1))
                    for s in twins
                ):
                    continue
                right = self._cluster_end(places[0], right)
            strands.append(self._strand([(left, right, letters)], places[0], places[0]))

    def _cluster_end(self, at: int, right: float) -> float:
        """Its other glyphs, and any space, are the next objects, to which no character belongs."""
        for drawn in self._unclaimed.get(pdfium.text_object(self._page, at), ()):
            start, _, end, _ = self.orientation.box(*pdfium.bounds(drawn))
            if start > self._lefts[at] + 2.5 * self._style(at).size:
                break
            if end - start < 0.1:
                return start
            right = max(right, end)
        return right

    @cached_property
    def _unclaimed(self) -> dict[int, list[int]]:
        shown = (at for at, letter in enumerate(self._text) if not letter.isspace())
        claimed = {pdfium.text_object(self._page, at) for at in shown}
        following: dict[int, list[int]] = {}
        others: list[int] = []
        objects = pdfium.objects_of(self._owner.page)
        for drawn, kind in zip(objects, pdfium.object_types(objects), strict=True):
            if drawn in claimed:
                others = following[drawn] = []
            elif kind == FPDF_PAGEOBJ_TEXT:
                others.append(drawn)
        return following

    def _strand(self, words: list[Word], first: int, last: int) -> Strand:
        opening, ending = self._style(first), self._style(last)
        return Strand(
            words,
            words[0][0],
            words[-1][1],
            self._base(first),
            ending.size if len(words[0][2]) == 1 else max(opening.size, ending.size),
            first,
            opening.is_bold and ending.is_bold,
            opening.is_monospaced and ending.is_monospaced,
        )

    def _with_accents(self) -> list[str] | None:
        """The characters, with each accent that stands over a letter made part of it."""
        text, letters, marks = self._text, list(self._text), list(self._text)
        for at in (found.start() for found in _ACCENT.finditer(text)):
            near = [n for n in range(max(at - 3, 0), min(at + 4, len(text))) if text[n].isalpha()]
            near = [n for n in near if text[n] not in _ACCENTS]
            right, *rights = self._rights([at, *near])
            middle = (self._lefts[at] + right) / 2
            for place, edge in zip(near, rights, strict=True):
                is_level = abs(self._base(place) - self._base(at)) < 0.5 * self._style(at).size
                if is_level and self._lefts[place] < middle < edge:
                    letter = letters[place].translate(_DOTTED) + _ACCENTS[text[at]]
                    letters[place] = unicodedata.normalize("NFC", letter)
                    for gone in range(min(at, place + 1), max(at + 1, place)):
                        marks[gone] = "\0" if gone == at or text[gone].isspace() else marks[gone]
                    if text[at - 1 : at] == " " and place > at:
                        marks[place - 1] = " " if self._is_spaced(at - 2, place) else "\0"
                    break
        self._text = "".join(marks)
        return None if self._text == text else letters

    def _is_spaced(self, before: int, after: int) -> bool:
        gap = self._lefts[after] - self._rights([max(before, 0)])[0]
        return abs(gap) > WORD_GAP * self._style(after).size

    def _turned(self, characters: list[int]) -> list[Strand]:
        """Each line of it becomes one narrow strand, at the place where it starts."""
        strands: list[Strand] = []
        for at in characters:
            letter = self._text[at].replace("\0", "")
            left, base = self.orientation.point(self._origins[0][at], self._origins[1][at])
            if strands and (letter.isspace() or self._carries_on(strands[-1], at)):
                start, end, text = strands[-1].words[0]
                strands[-1].words[0] = (start, end, text + letter.strip("\r\n"))
            elif letter.strip():
                size = self._style(at).size
                strands.append(Strand([(left, left + 1, letter)], left, left + 1, base, size, at))
        return strands

    def _carries_on(self, strand: Strand, at: int) -> bool:
        xs, ys = self._origins
        before = next(n for n in range(at - 1, -1, -1) if not self._text[n].isspace())
        return math.hypot(xs[at] - xs[before], ys[at] - ys[before]) < 1.8 * strand.size
