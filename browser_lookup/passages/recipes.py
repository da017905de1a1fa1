"""A recipe is one whole, though a page writes it as several lists under several headings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from browser_lookup.document.blocks import Entry, Item, ItemList, Paragraph, Row, Section, Table
from browser_lookup.passages.pieces import CutPage

_AMOUNT_FIRST = re.compile(r"\W{0,3}(?:\d{1,4}(?![\d:]|\.\s)|[¼-¾⅐-⅞])")
_MEASURE = re.compile(
    r"[¼-¾⅐-⅞]|(?<![\d/])[1-3][/⁄][2348] [^\W\d]|(?<!\d)\d{1,3} ?(?:k?gr?|gram\w*|[mcd]?l|oz"
    r"|ounces?|lbs?|pounds?|cups?|tb?sps?|t\w+spoons?|[et]l|к?г|мл)\b",
    re.IGNORECASE,
)
_MARGIN_SHARE = 0.3
_LONGEST_LINE = 200
_SHORT_LINE = 80
_LEAST_SCORE = 1.5
_LEAST_MEASURED = 0.25
"""The share of its lines. A shop's page has weights and sizes too, but here and there."""
_STEPS_WITHIN = 25
"""Pieces after the last ingredient."""
_MOST_STEPS = 40


class Recipe(NamedTuple):
    ingredients: range
    steps: range


def find_recipe(page: CutPage) -> Recipe | None:
    """The fullest run of lines that give an amount, and the steps after it."""
    best, start, score, measures = (0.0, range(0)), 0, 0.0, 0
    for index, piece in enumerate(page.pieces):
        is_line = isinstance(page.positions.nodes[piece.node], Paragraph | Row | Entry)
        text = piece.text if is_line and len(piece.text) <= _LONGEST_LINE else ""
        is_counted, is_measured = bool(_AMOUNT_FIRST.match(text)), bool(_MEASURE.search(text))
        if is_counted or is_measured:
            # Contents lists start with numbers and nutrition tables have measures; few do both.
            score += 1 if is_counted and is_measured else 0.25
            measures += is_measured
            worth = score * (1 if index < page.main_pieces.stop else _MARGIN_SHARE)
            is_dense = measures >= max(2, _LEAST_MEASURED * (index + 1 - start))
            if is_dense and score >= _LEAST_SCORE and worth > best[0]:
                best = worth, range(start, index + 1)
        elif (score := score - (0.2 if 0 < len(text) <= _SHORT_LINE else 1.5)) <= 0:
            start, score, measures = index + 1, 0, 0
    if not best[1]:
        return None
    ingredients = _widened(page, best[1])
    return Recipe(ingredients, _steps(page, ingredients.stop))


def _widened(page: CutPage, run: range) -> range:
    """To the ends of its lists, and over the short lines around it: salt has no amount."""
    start, stop = _around(page, run[0]).start, _around(page, run[-1]).stop
    while stop < len(page.pieces) and _is_more(page, _around(page, stop), stop - 1):
        stop = _around(page, stop).stop
    while start and _is_more(page, _around(page, start - 1), start):
        start = _around(page, start - 1).start
    return range(start, stop)


def _is_more(page: CutPage, lines: Sequence[int], known: int) -> bool:
    """Short lines without a full stop, under the same heading as the known one or beside it."""
    texts = [page.pieces[index].text for index in lines]
    is_like = all(len(text) <= _SHORT_LINE and not text.endswith(".") for text in texts)
    positions = page.positions
    ours, theirs = (positions.nearest(page.pieces[i].node, Section) for i in (known, lines[0]))
    is_list = len(lines) > 1 and lines[0] > known
    return is_like and not _is_numbered(page, lines[0]) and (ours == theirs or is_list)


def _around(page: CutPage, index: int) -> range:
    series = page.positions.nearest(page.pieces[index].node, ItemList | Table)
    return range(index, index + 1) if series is None else page.within(series)


def _steps(page: CutPage, after: int) -> range:
    """The numbered lists that follow; or, where there are none, the next section."""
    near = range(after, min(after + _STEPS_WITHIN, len(page.pieces)))
    if not near:
        return near
    start = next((index for index in near if _is_numbered(page, index)), None)
    if start is None:
        section = page.positions.nearest(page.pieces[after].node, Section)
        stop = near.stop if section is None else page.within(section).stop
        return range(after, min(stop, after + _MOST_STEPS))
    stop = _around(page, start).stop
    while more := [i for i in range(stop, len(page.pieces))[:2] if _is_numbered(page, i)]:
        stop = _around(page, more[0]).stop
    return range(start, stop)


def _is_numbered(page: CutPage, index: int) -> bool:
    item = page.positions.nearest(page.pieces[index].node, Item)
    node = None if item is None else page.positions.nodes[item]
    return isinstance(node, Item) and node.number is not None
