"""Text with its place on the page.

Distances are in points, x along the lines and y down the page as it is read. So a turned page
and a right-to-left one, which is mirrored, look to the later steps like any other.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from operator import attrgetter, itemgetter
from typing import TypeAlias

from browser_lookup.text.raised import raised

Word: TypeAlias = tuple[float, float, str]
"""Its left edge, its right edge and its characters."""
text_of = itemgetter(2)

# Gaps, as shares of the font's size.
WORD_GAP = 0.14
STRAND_GAP = 0.8

BULLET = r"[•‣∙·⁃\u25a0-\u25ff\u2794-\u27bf\ue000-\uf8ff]"
"""Points, Unicode's geometric shapes and arrow dingbats, and whatever a symbol font draws."""
MARKER = re.compile(rf"{BULLET}|[–—*✓-]|\(?(?:\d{{1,3}}|[a-z]|[ivx]{{1,4}})[.)]|\[\d+\]")
"""What stands before an item of a list."""


@dataclass(slots=True, eq=False)
class Strand:
    """Words on one baseline, with no more than a space between them."""

    words: list[Word]
    left: float
    right: float
    base: float
    size: float
    order: int
    """When it was drawn. Most programs draw in reading order, which is good evidence."""
    is_bold: bool = False
    is_monospaced: bool = False

    @property
    def text(self) -> str:
        return " ".join(map(text_of, self.words))

    @property
    def width(self) -> float:
        return self.right - self.left

    def cut(self, at: int) -> "tuple[Strand, Strand]":
        before, after = self.words[:at], self.words[at:]
        return (
            replace(self, words=before, right=before[-1][1]),
            replace(self, words=after, left=after[0][0]),
        )

    def leaves_no_room_for(self, following: "Strand", edge: float) -> bool:
        """Whether it was only the edge that sent the next word to another line."""
        left, right, _ = following.words[0]
        return self.right + min(right - left, 8 * self.size) + 0.6 * self.size > edge


Line: TypeAlias = list[Strand]
"""From left to right."""


@dataclass(slots=True)
class Ruling:
    """A drawn line: level at the height `at`, or upright at that distance from the left."""

    at: float
    start: float
    end: float


def lines_of(strands: Iterable[Strand]) -> list[Line]:
    lines: list[Line] = []
    for strand in sorted(strands, key=attrgetter("base")):
        if lines and strand.base - lines[-1][0].base < 0.4 * min(strand.size, lines[-1][0].size):
            lines[-1].append(strand)
        else:
            lines.append([strand])
    for line in lines:
        line.sort(key=attrgetter("left"))
    return lines


def drawn_together(lines: list[Line]) -> Iterator[range]:
    """Cuts wherever all that is above was drawn before all that is below."""
    orders = [[strand.order for strand in line] for line in lines]
    latest = accumulate(map(max, orders), max)
    earliest = list(accumulate(map(min, reversed(orders)), min))
    pairs = zip(latest, earliest[-2::-1], strict=False)
    cuts = [number for number, (above, below) in enumerate(pairs, 1) if above <= below]
    return (range(start, end) for start, end in pairwise((0, *cuts, len(lines))))


def joined(strands: Iterable[Strand]) -> list[Strand]:
    """Each strand that carries on from the one before it, raised, lowered or level, joins it."""
    whole: list[Strand] = []
    for strand in strands:
        if not (whole and _absorbs(whole[-1], strand)):
            whole.append(strand)
    return whole


def _absorbs(host: Strand, strand: Strand) -> bool:
    size = max(host.size, strand.size)
    gap, rise = strand.left - host.right, host.base - strand.base
    is_script, follows_script = strand.size < 0.9 * host.size, host.size < 0.9 * strand.size
    if not (
        -(1.5 if is_script else 0.4) * size < gap < STRAND_GAP * size
        and abs(rise) < (0.62 if is_script or follows_script else 0.3) * size
        and 2.4 * min(host.size, strand.size) > size
    ):
        return False
    words = strand.words
    # The A of LaTeX's logo is raised too, but no higher than the other capitals.
    is_capital = is_script and strand.text.isupper() and rise + 0.7 * strand.size < 0.74 * size
    if is_script and rise > 0.18 * size and not is_capital:
        words = [(strand.left, strand.right, raised(strand.text))]
    elif is_script and rise < -0.08 * size and host.words[-1][2][-1].isdigit():
        words = [(strand.left, strand.right, f"_{strand.text}")]  # or two numbers would be one
    elif follows_script and rise < -0.18 * size:  # a footnote's mark, or an isotope's mass
        host.words = [(host.left, host.right, raised(host.text))]
        gap = size if words[0][2][0].isdigit() else gap
    elif "^" in host.words[-1][2] and host.words[-1][2][-1].isdigit() and words[0][2][0].isdigit():
        gap = size
    if gap < WORD_GAP * size:
        left, _, start = host.words.pop()
        words = [(left, words[0][1], start + words[0][2]), *words[1:]]
    host.words += words
    if follows_script and (abs(rise) > 0.08 * size or strand.width > host.width):
        host.base, host.size = strand.base, strand.size
    if not is_script:
        host.is_bold = strand.is_bold and (host.is_bold or follows_script)
        host.is_monospaced &= strand.is_monospaced
    host.right = max(host.right, strand.right)
    return True
