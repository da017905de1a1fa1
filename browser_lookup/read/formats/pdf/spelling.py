"""Joins lines into running text, and tells a real hyphen from one that only broke a word."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from browser_lookup.read.formats.pdf.strands import Strand, text_of

_HYPHENS = "-\u2010"
_SOFT_HYPHEN = "\xad"
_PUNCTUATION = ".,;:!?()[]\"'“”‘’«»"
_HEAD = re.compile(r"[^\W_]{1,40}$")
_TAIL = re.compile(r"[^\W\d_]+")
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"
)
# Ligatures, Arabic letters in their joined shapes, and the radicals that fonts give for Han.
_SHAPES = re.compile("[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+")
_SURROGATES = re.compile("[\ud800-\udfff]+")
_LEADER = re.compile(r"(?: ?[.·]){5,}+")
_BLANK = re.compile(r"_{4,}")


def tidy(text: str) -> str:
    if not text.isascii():
        text = _SURROGATES.sub(_paired, text).replace(_SOFT_HYPHEN, "-").replace("\u2010", "-")
        text = _SHAPES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    if ".." in text or ". . ." in text:
        text = _LEADER.sub(" …", text)
    return _BLANK.sub("___", text) if "____" in text else text


def _paired(found: re.Match[str]) -> str:
    return found[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


class Speller:
    """The document itself is the dictionary."""

    def __init__(self, strands: Iterable[Strand]) -> None:
        self._strands = list(strands)

    def join(self, lines: list[Strand]) -> str:
        texts = [line.text for line in lines]
        for number, (above, below) in enumerate(pairwise(lines)):
            is_level = above.base == below.base and above.left < below.left
            texts[number] = self._ended(texts[number], texts[number + 1], is_level)
        return tidy("".join(texts)).strip()

    def _ended(self, line: str, following: str, is_level: bool) -> str:
        if is_level:
            return f"{line} "
        if line[-1] in _HYPHENS + _SOFT_HYPHEN and line[-2:-1].strip():
            return line[:-1] if self._only_breaks(line, following) else line
        if "가" <= line[-1] <= "힣":  # Korean has spaces, yet may break anywhere
            word = line.rpartition(" ")[2] + following.partition(" ")[0]
            return line if word.strip(_PUNCTUATION) in self._words else f"{line} "
        if line[-1] in ".=_" and "://" in line.rpartition(" ")[2] and following[0].islower():
            return line  # an address is broken after its punctuation
        is_unspaced = _UNSPACED.match(line[-1]) and _UNSPACED.match(following)
        return line if is_unspaced or (line[-1] in "/—–" and line[-2:-1].strip()) else f"{line} "

    def _only_breaks(self, line: str, following: str) -> bool:
        if not (halves := _halves(line, following)):
            return False
        if (known := self._verdict(*halves)) is not None:
            return known
        head, tail = halves
        if line[-1] != "-" or self._hyphenates:
            return not (min(len(head), len(tail)) > 3 and {head, tail} <= self._words)
        if self._hyphenates is None:
            from browser_lookup.text.terms import terms

            return len(terms(head + tail)[0]) <= len(head) + 1  # the rest is only an ending
        return False

    def _verdict(self, head: str, tail: str) -> bool | None:
        if head + tail in self._words:
            return True
        return False if f"{head}-{tail}" in self._words else None

    @cached_property
    def _words(self) -> set[str]:
        """Without the halves of broken words."""
        found: set[str] = set()
        is_broken = False
        for strand in self._strands:
            found.update(map(text_of, strand.words[is_broken:]))
            is_broken = strand.words[-1][2][-1] in _HYPHENS
        return {tidy(word).strip(_PUNCTUATION).lower() for word in found}

    @cached_property
    def _hyphenates(self) -> bool | None:
        """Whether this document breaks words at all. None when it does not show."""
        ends = ((a.words[-1][2], b.words[0][2]) for a, b in pairwise(self._strands))
        broken = (_halves(end, start) for end, start in ends if end[-1] in _HYPHENS)
        verdicts = [self._verdict(*halves) for halves in broken if halves]
        whole, compound = verdicts.count(True), verdicts.count(False)
        return 2 * whole > compound if whole or compound else None


def _halves(line: str, following: str) -> tuple[str, str] | None:
    """None where the hyphen must be real: before a capital, or beside a digit."""
    head, tail = _HEAD.search(tidy(line[-41:-1])), _TAIL.match(tidy(following[:40]))
    if not (head and tail and head[0].isalpha() and len(head[0]) > 1):
        return None
    if head[0].isupper() != tail[0][0].isupper() or (
        tail[0][0].isupper() and not tail[0].isupper()
    ):
        return None
    return head[0].lower(), tail[0].lower()
