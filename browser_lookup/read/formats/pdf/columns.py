"""A page's pieces in reading order, as frames: stretches that are read from top to bottom.

A gap that runs down the page parts either columns of text or those of a table. Text is drawn a
column at a time and a table a row at a time; where a program did otherwise, the text must tell.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from statistics import median

from browser_lookup.read.formats.pdf.pieces import Line, Piece, lines_of
from browser_lookup.read.formats.rows import is_figure

_MOST_GUTTERS = 12
_DEEPEST = 12
_TEXT_WIDTH = 11
"""The narrowest column of prose, in ems."""


def frames(lines: list[Line], depth: int = 0) -> Iterator[list[Line]]:
    for gutter, start, end in sorted(_gaps(lines), key=lambda gap: gap[1] - gap[2]):
        if depth < _DEEPEST and (block := _side_by_side(lines[start:end], gutter)):
            start, end = start + block.start, start + block.stop
            left, right = map(lines_of, _sides(lines[start:end], gutter))
            for part in (lines[:start], left, right, lines[end:]):
                yield from frames(part, depth + 1)
            return
    if lines:
        yield lines


def _gaps(lines: list[Line]) -> Iterator[tuple[float, int, int]]:
    """Each stretch of lines that leaves room just before an edge at which text starts."""
    pieces = sorted((piece for line in lines for piece in line), key=lambda piece: piece.order)
    if len(pieces) < 3:
        return
    size = median(piece.size for piece in pieces)
    earliest = min(piece.left for piece in pieces) + 5 * size
    edges = Counter(round(piece.left) for piece in pieces if piece.left > earliest)
    edges.update(  # a column's first line follows the last of the column before
        round(piece.left)
        for before, piece in pairwise(pieces)
        if piece.base < before.base - size and piece.left > max(before.right, earliest)
    )
    for edge, _ in (each for each in edges.most_common(_MOST_GUTTERS) if each[1] > 1):
        near, far = edge - 0.6 * size, edge - 1.5
        is_clear = [not any(p.left < far and p.right > near for p in line) for line in lines]
        start = 0
        for clear, group in groupby(is_clear):
            end = start + len(list(group))
            if clear and end - start > 1:
                yield near, start, end
            start = end


def _sides(lines: list[Line], gutter: float) -> tuple[list[Piece], list[Piece]]:
    pieces = [piece for line in lines for piece in line]
    return [p for p in pieces if p.left < gutter], [p for p in pieces if p.left >= gutter]


def _side_by_side(lines: list[Line], gutter: float) -> range | None:
    """Which of the lines are two columns of text."""
    blocks = [
        block
        for block in _drawn_together(lines)
        if any(lines[n][0].left < gutter for n in block)
        and any(lines[n][-1].left >= gutter for n in block)
    ]
    if not blocks:
        return None
    tallest = max(blocks, key=len)
    left, right = _sides(lines[tallest.start : tallest.stop], gutter)
    is_dominant = len(blocks) < 3 or len(tallest) > 0.6 * sum(map(len, blocks))
    is_text = _is_prose(left) and _is_prose(right)
    is_tall = is_dominant or (is_text and min(len(left), len(right)) >= 8)
    if len(tallest) > 2 and is_tall and (is_text or _stand_alone(left, right)):
        return tallest
    stretches = _drawn_row_by_row(lines, gutter, blocks)
    return max(stretches, key=len, default=None)


def _drawn_together(lines: list[Line]) -> Iterator[range]:
    """Cuts wherever all that is above was drawn before all that is below."""
    latest = accumulate((max(piece.order for piece in line) for line in lines), max)
    earliest = list(accumulate((min(piece.order for piece in line) for line in lines[::-1]), min))
    pairs = zip(latest, earliest[-2::-1], strict=False)
    cuts = [number for number, (above, below) in enumerate(pairs, 1) if above <= below]
    return (range(start, end) for start, end in pairwise((0, *cuts, len(lines))))


def _stand_alone(left: list[Piece], right: list[Piece]) -> bool:
    """Not so if each line on one side has its partner on the other, as in a table."""
    counts = [len(lines_of(side)) for side in (left, right, left + right)]
    if min(counts[:2]) < 2 and not _is_prose(left):
        return False
    paired = counts[0] + counts[1] - counts[2]
    is_narrow = any(
        median(piece.width / piece.size for piece in side) < 6
        or 2 * sum(is_figure(piece.text) for piece in side) > len(side)
        for side in (left, right)
    )
    are_tables = all(_is_drawn_by_rows(side) for side in (left, right))
    is_paired = paired >= 0.9 * min(counts[:2]) and (is_narrow or counts[0] == counts[1] == paired)
    if is_paired and not are_tables:
        return False
    drawn = sorted([(p.order, False) for p in left] + [(p.order, True) for p in right])
    return sum(a[1] != b[1] for a, b in pairwise(drawn)) <= 2 + min(counts[:2]) // 10


def _is_drawn_by_rows(side: list[Piece]) -> bool:
    steps = list(pairwise(sorted(side, key=lambda piece: piece.order)))
    return sum(b.left > a.right for a, b in steps) > max(1, len(steps) / 5)


def _is_prose(side: list[Piece]) -> bool:
    """Most of it is long lines, each of which reaches the edge of its column."""
    long = [piece for piece in side if piece.width > _TEXT_WIDTH * piece.size]
    if len(long) < 2:
        return False
    width = median(piece.width for piece in long)
    full = sum(piece.width for piece in long if 0.8 * width < piece.width < 1.25 * width)
    return full > 0.55 * sum(piece.width for piece in side)


def _drawn_row_by_row(lines: list[Line], gutter: float, blocks: list[range]) -> Iterator[range]:
    """Where prose runs on down both sides, although they were drawn a line of each in turn."""
    if len(blocks) < 2 or sum(len(block) == 1 for block in blocks) < 0.8 * len(blocks):
        return
    end = blocks[-1].stop
    size = lines[end - 1][0].size
    while end < len(lines) and lines[end][0].base - lines[end - 1][0].base < 1.7 * size:
        end += 1
    sides = _sides(lines[blocks[0].start : end], gutter)
    if all(_is_prose(side) and _runs_on(side) for side in sides):
        yield range(blocks[0].start, end)


def _runs_on(side: list[Piece]) -> bool:
    """Cells start with a capital or a number, or end alike; lines of prose break anywhere."""
    texts = [piece.text for piece in side if piece.width > _TEXT_WIDTH * piece.size]
    ended = sum(text[-1] in ".。" for text in texts)
    if any(text.lower() != text.upper() for text in texts):
        return 3 * sum(text[0].islower() for text in texts) > len(texts) >= 2 * ended
    return any(mark in text[:-1] for text in texts for mark in ".。।") and len(texts) >= 2 * ended
