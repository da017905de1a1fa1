"""From lines to paragraphs, headings, items and code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

from browser_lookup.read.formats.pdf.spelling import tidy
from browser_lookup.read.formats.pdf.strands import BULLET, MARKER, Line, Strand
from browser_lookup.text.sentences import ends_sentence

_LEADER = re.compile(r"(?:\. ?){4}")


@dataclass(slots=True, eq=False)
class Stanza:
    """Lines that belong together."""

    lines: list[Strand]
    page: int
    is_code: bool = False
    is_open: bool = False
    """Its last line is full, so it may go on in the next column or on the next page."""
    turn: int = 0
    """The first of its lines on the next page, if it has any there."""

    @property
    def size(self) -> float:
        return self.lines[0].size


def as_one(line: Line) -> Strand:
    if len(line) == 1:
        return line[0]
    widest = max(line, key=lambda strand: strand.width)
    words = [word for strand in line for word in strand.words]
    is_bold = all(strand.is_bold for strand in line)
    return replace(widest, words=words, left=line[0].left, right=line[-1].right, is_bold=is_bold)


def line_pitch(pages: list[list[Strand]]) -> float:
    """The usual distance between the lines of a paragraph, in ems."""
    pitches = [
        pitch
        for strands in pages
        for above, below in pairwise(strands)
        if above.width > 15 * above.size
        and 0.9 < (pitch := (below.base - above.base) / above.size) < 2.6
        and not is_closed(above)
    ]
    return median_low(pitches) if len(pitches) > 2 else 1.3


def stanzas(
    lines: list[Strand], page: int, edge: float, pitch: float, has_code: bool
) -> Iterator[Stanza]:
    """`edge` is the right one of the frame."""
    groups: list[list[Strand]] = []
    for line in lines:
        if groups and _stands_with(groups[-1][-1], line, pitch, has_code):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        if has_code and all(line.is_monospaced for line in group):
            yield Stanza(group, page, is_code=True)
            continue
        left, right = min(line.left for line in group), max(line.right for line in group)
        start = 0
        for number, below in enumerate(group[1:], 1):
            # A quotation or an abstract has an edge of its own; an address has none.
            is_inset = right - left > 0.6 * (edge - left) or below.words[0][2][0].islower()
            if _starts_anew(group[start:number], below, right if is_inset else edge):
                yield Stanza(group[start:number], page)
                start = number
        last = group[-1]
        is_full = last.right > edge - 6 * last.size and not _is_spread(last)
        yield Stanza(group[start:], page, is_open=is_full)


def is_closed(line: Strand) -> bool:
    """It ends a sentence, or what leads to a list, or one of its items."""
    last = line.words[-1][2][-1]
    return last in ":;" or (not last.isalnum() and ends_sentence(line.text))


def _is_spread(line: Strand) -> bool:
    """It reaches the edge by a row of dots or a wide gap, as a line of contents does."""
    words = line.words
    return bool(_LEADER.search(line.text[-30:])) or any(
        b[0] - a[1] > 5 * line.size for a, b in pairwise(words[-4:])
    )


def _stands_with(above: Strand, below: Strand, pitch: float, has_code: bool) -> bool:
    size = max(above.size, below.size)
    gap = (below.base - above.base) / size
    if has_code and above.is_monospaced and below.is_monospaced:
        return gap < 2.3 * pitch
    runs_on = below.words[0][2][0].islower() and not is_closed(above)
    is_alike = above.is_bold == below.is_bold or (runs_on and above.width > 15 * size)
    return is_alike and abs(above.size - below.size) < 0.12 * size and gap < max(1.2 * pitch, 1.45)


def _starts_anew(stanza: list[Strand], line: Strand, edge: float) -> bool:
    above, opening = stanza[-1], line.words[0][2]
    if _is_spread(above):
        return True
    if above.words[-1][2][1:].endswith("-") and opening[0].islower():
        return False
    is_centred = (
        abs(above.left + above.right - line.left - line.right) < 2 < abs(above.left - line.left)
    )
    if not above.leaves_no_room_for(line, edge + (above.left - edge) * 0.04):
        return not (is_centred and not ends_sentence(above.text))
    in_list = MARKER.fullmatch(stanza[0].words[0][2])
    is_marked = MARKER.fullmatch(opening) and len(line.words) > 1
    if is_marked and (in_list or is_closed(above) or re.fullmatch(BULLET, opening)):
        return True
    shift = (line.left - above.left) / line.size
    if is_centred or abs(shift) < 0.7 or (len(stanza) == 1 and (shift < 0 or in_list)):
        return False
    return (is_closed(above) or above.text[-1] in "”)") and not opening[0].islower()


def source_of(lines: list[Strand]) -> str:
    """With the indentation and blank lines that the positions show."""
    left = min(line.left for line in lines)
    step = median_low((w[1] - w[0]) / len(w[2]) for line in lines for w in line.words[:3]) or 1
    written = []
    for above, line in zip([lines[0], *lines], lines, strict=False):
        text = "\n" * (line.base - above.base > 1.8 * line.size)
        edge = left
        for number, (start, end, word) in enumerate(line.words):
            # LaTeX's listings set each token a little apart, to keep to their columns.
            gap = (start - edge) / step
            text += " " * min(max(round(gap), number > 0 and abs(gap) > 0.38), 80) + word
            edge = end
        written.append(tidy(text))
    return "\n".join(written)
