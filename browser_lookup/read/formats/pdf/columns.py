"""A page's strands in reading order, as frames: stretches that are read from top to bottom.

A gap that runs down the page parts either columns of text or those of a table. Text is drawn a
column at a time and a table a row at a time; where a program did otherwise, the text must tell.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from browser_lookup.read.formats.pdf.strands import Line, Strand, drawn_together, lines_of
from browser_lookup.read.formats.rows import is_figure
from browser_lookup.text.sentences import ends_sentence, whole_sentences

_MOST_GUTTERS = 12
_DEEPEST = 12
_TALLEST_ROW = 12
_TEXT_WIDTH = 11
"""The narrowest column of prose, in ems."""


def frames(lines: list[Line], depth: int = 0) -> Iterator[list[Line]]:
    for gutter, start, end in sorted(_gaps(lines), key=lambda gap: gap[1] - gap[2]):
        if depth < _DEEPEST and (block := _side_by_side(lines[start:end], gutter)):
            start, end = start + block.start, start + block.stop
            if _is_one_row(lines, start, end):
                continue
            left, right = _sides(lines[start:end], gutter)
            # What was drawn between the two ends the left column, though it juts into the gap.
            between = range(max(s.order for s in left), min(s.order for s in right))
            below = [strand for line in lines[end:] for strand in line]
            left += [strand for strand in below if strand.order in between]
            below = [strand for strand in below if strand.order not in between]
            for part in (lines[:start], *map(lines_of, (left, right, below))):
                yield from frames(part, depth + 1)
            return
    if lines:
        yield lines


def _gaps(lines: list[Line]) -> Iterator[tuple[float, int, int]]:
    """Each stretch of lines that leaves room just before an edge at which text starts."""
    strands = sorted((strand for line in lines for strand in line), key=lambda strand: strand.order)
    if len(strands) < 3:
        return
    size = median(strand.size for strand in strands)
    earliest = min(strand.left for strand in strands) + 5 * size
    edges = Counter(round(strand.left) for strand in strands if strand.left > earliest)
    edges.update(  # a column's first line follows the last of the column before
        round(strand.left)
        for before, strand in pairwise(strands)
        if strand.base < before.base - size and strand.left > max(before.right, earliest)
    )
    for edge, _ in (each for each in edges.most_common(_MOST_GUTTERS) if each[1] > 1):
        near, far = edge - 0.6 * size, edge - 1.5
        is_clear = [not any(s.left < far and s.right > near for s in line) for line in lines]
        start = 0
        for clear, group in groupby(is_clear):
            end = start + len(list(group))
            if clear and end - start > 1:
                yield near, start, end
            start = end


def _is_one_row(lines: list[Line], start: int, end: int) -> bool:
    """Two tall cells look like columns, but have the table's other rows beside them."""
    return end - start <= _TALLEST_ROW and any(
        len(lines[number]) > 1 and abs(lines[number][0].base - edge[0].base) < 4.5 * edge[0].size
        for edge, near in (
            (lines[start], range(start - 3, start)),
            (lines[end - 1], range(end, end + 3)),
        )
        for number in near
        if 0 <= number < len(lines)
    )


def _sides(lines: list[Line], gutter: float) -> tuple[list[Strand], list[Strand]]:
    strands = [strand for line in lines for strand in line]
    return [s for s in strands if s.left < gutter], [s for s in strands if s.left >= gutter]


def _side_by_side(lines: list[Line], gutter: float) -> range | None:
    """Which of the lines are two columns of text."""
    blocks = [
        block
        for block in drawn_together(lines)
        if any(lines[n][0].left < gutter for n in block)
        and any(lines[n][-1].left >= gutter for n in block)
    ]
    tallest = max(blocks, key=len, default=range(0))
    left, right = _sides(lines[tallest.start : tallest.stop], gutter)
    is_dominant = len(blocks) < 3 or len(tallest) > 0.6 * sum(map(len, blocks))
    is_text = _is_prose(left) and _is_prose(right)
    if len(tallest) > 2 and (is_dominant or (is_text and min(len(left), len(right)) >= 8)):
        drawn = sorted([(s.order, False) for s in left] + [(s.order, True) for s in right])
        changes_of_side = sum(a[1] != b[1] for a, b in pairwise(drawn))
        if changes_of_side <= 2 + min(len(left), len(right)) // (4 if is_text else 12):
            return tallest if is_text or _stand_alone(left, right) else None
    has_tall_rows = not is_dominant and 5 * sum(len(block) > 1 for block in blocks) > len(blocks)
    return None if has_tall_rows else _running_on(lines, gutter)


def _stand_alone(left: list[Strand], right: list[Strand]) -> bool:
    """Not so if each line on one side has its partner on the other, as in a table."""
    counts = [len(lines_of(side)) for side in (left, right, left + right)]
    if min(counts[:2]) < 2 and not _is_prose(left):
        return False
    paired = counts[0] + counts[1] - counts[2]
    is_narrow = any(
        median(strand.width / strand.size for strand in side) < 6
        or 2 * sum(is_figure(strand.text) for strand in side) > len(side)
        for side in (left, right)
    )
    are_tables = all(_is_drawn_by_rows(side) for side in (left, right))
    is_paired = paired >= 0.9 * min(counts[:2]) and (is_narrow or counts[0] == counts[1] == paired)
    return are_tables or not is_paired


def _is_drawn_by_rows(side: list[Strand]) -> bool:
    steps = list(pairwise(sorted(side, key=lambda strand: strand.order)))
    return sum(b.left > a.right for a, b in steps) > max(1, len(steps) / 5)


def _is_prose(side: list[Strand]) -> bool:
    """Most of it is long lines, each of which reaches the edge of its column."""
    long = [strand for strand in side if strand.width > _TEXT_WIDTH * strand.size]
    if len(long) < 2:
        return False
    width = median(strand.width for strand in long)
    full = sum(strand.width for strand in long if 0.8 * width < strand.width < 1.25 * width)
    return full > 0.55 * sum(strand.width for strand in side)


def _running_on(lines: list[Line], gutter: float) -> range | None:
    """Where prose runs on down both sides, whatever the order in which it was drawn."""
    on_the_right = [number for number, line in enumerate(lines) if line[-1].left >= gutter]
    if not on_the_right:
        return None
    start, end = on_the_right[0], on_the_right[-1] + 1
    size = lines[start][0].size
    start -= start > 0 and lines[start][0].base - lines[start - 1][0].base < size
    while end < len(lines) and lines[end][0].base - lines[end - 1][0].base < 1.7 * size:
        end += 1
    sides = _sides(lines[start:end], gutter)
    return range(start, end) if all(_is_prose(side) and _runs_on(side) for side in sides) else None


def _runs_on(side: list[Strand]) -> bool:
    """Cells start with a capital or a number, or end alike; lines of prose break anywhere."""
    texts = [strand.text for strand in side if strand.width > _TEXT_WIDTH * strand.size]
    ended = sum(map(ends_sentence, texts))
    if any(text.lower() != text.upper() for text in texts):
        return 3 * sum(text[0].islower() for text in texts) > len(texts) >= 2 * ended
    return any(len([*whole_sentences(text)]) > 1 for text in texts) and len(texts) >= 2 * ended
