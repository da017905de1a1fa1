"""Right-to-left text: from the order in which glyphs stand to the order in which they are read."""

import re
import unicodedata
from dataclasses import replace
from itertools import compress

from browser_lookup.read.formats.pdf.strands import Strand, Word, joined, lines_of

_LEFTWARD = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LEFTWARD}]")
_RIGHTWARD = re.compile(rf"[^\W\d_{_LEFTWARD}]")
# Over one letter for each glyph: R and L for the two directions, 9 for a digit, % for a number's
# sign, a point for what may part its digits, a space for the rest. After Unicode's Annex 9.
_NUMBER = r"%?9+(?:[.]9+)*%?"
_RIGHTWARD_RUN = re.compile(rf"L(?:[^R]*[L9])?%?|{_NUMBER}")
_LEFTWARD_RUN = re.compile(r"R(?:[^L]*R)?")
_ALEF_LAM = re.compile("[آأإا]ل")
_OPENING = re.compile(r"(?<!\S)[)\]](?=\w)")
_CLOSING = re.compile(r"(?<=[^\s(\[])[(\[](?![\w(\[])")
_OTHER_BRACKET = dict(zip("()[]", ")(][", strict=True))


def reads_leftward(text: str) -> bool:
    leftward = len(RIGHT_TO_LEFT.findall(text))
    return leftward > 0 and leftward > len(_RIGHTWARD.findall(text))


def cluster_in_order(letters: str, *, is_ligature: bool) -> str:
    """PDFium turns the letters of a ligature round, and at times those of other clusters."""
    is_turned = is_ligature or unicodedata.combining(letters[0]) or _ALEF_LAM.fullmatch(letters)
    return letters[::-1] if is_turned else letters


def in_reading_order(glyphs: list[Strand], is_mirrored: bool) -> list[Strand]:
    """Joins single glyphs into strands."""
    glyphs = _with_marks(glyphs)
    # One character stands for each glyph meanwhile, so that a ligature is turned round as one.
    names: dict[str, str] = {}
    for glyph in glyphs:
        left, right, text = glyph.words[0]
        if len(text) > 1:
            glyph.words = [(left, right, names.setdefault(text, chr(0x100000 + len(names))))]
    spelling = {name: text for text, name in names.items()}
    strands = []
    for line in lines_of(glyphs):
        orders = [(glyph.left, glyph.order) for glyph in line]
        for strand in joined(line):
            strand.order = min(
                order for left, order in orders if strand.left <= left <= strand.right
            )
            strands.append(strand)
    strands = joined(sorted(strands, key=lambda strand: strand.order))
    return [_reordered(strand, spelling, is_mirrored) for strand in strands]


def _with_marks(glyphs: list[Strand]) -> list[Strand]:
    """A vowel mark that is drawn apart joins the nearest of the letters drawn around it."""
    is_mark = [all(map(unicodedata.combining, glyph.text)) for glyph in glyphs]
    for at, mark in compress(enumerate(glyphs), is_mark):
        near = [
            glyphs[n] for n in range(max(at - 12, 0), min(at + 13, len(glyphs))) if not is_mark[n]
        ]
        if near:
            letter = min(
                near,
                key=lambda g: (
                    abs(g.left + g.right - mark.left - mark.right) + abs(g.base - mark.base)
                ),
            )
            letter.words = [(letter.left, letter.right, letter.text + mark.text)]
    return [glyph for glyph, marked in zip(glyphs, is_mark, strict=True) if not marked]


def _reordered(strand: Strand, spelling: dict[str, str], is_mirrored: bool) -> Strand:
    glyphs = [spelling.get(name, name) for name in strand.text]
    text = "".join(glyphs)
    if RIGHT_TO_LEFT.search(text) or (is_mirrored and not _RIGHTWARD.search(text)):
        if is_mirrored or reads_leftward(text):
            glyphs = _leftward(glyphs)
        else:
            for run in _LEFTWARD_RUN.finditer("".join(map(_kind, glyphs))):
                glyphs[run.start() : run.end()] = _leftward(glyphs[run.start() : run.end()])
        # Files disagree on whether a bracket is stored as it looks or as it is meant.
        text = "".join(glyphs)
        for misplaced in (_OPENING, _CLOSING):
            text = misplaced.sub(lambda bracket: _OTHER_BRACKET[bracket[0]], text)
    places = [(left, right) for left, right, _ in strand.words]
    if is_mirrored:
        places = [(-right, -left) for left, right in reversed(places)]
    words: list[Word] = [
        (*place, word) for place, word in zip(places, text.split(" "), strict=False)
    ]
    if text.count(" ") >= len(places):
        words = [(places[0][0], places[-1][1], text)]
    return replace(strand, words=words, left=places[0][0], right=places[-1][1])


def _leftward(glyphs: list[str]) -> list[str]:
    for run in _RIGHTWARD_RUN.finditer("".join(map(_kind, glyphs))):
        glyphs[run.start() : run.end()] = glyphs[run.start() : run.end()][::-1]
    return glyphs[::-1]


def _kind(glyph: str) -> str:
    if RIGHT_TO_LEFT.search(glyph):
        return "R"
    kinds = {"L": "L", "EN": "9", "AN": "9", "ET": "%", "CS": ".", "ES": "."}
    return kinds.get(unicodedata.bidirectional(glyph[0]), " ")
