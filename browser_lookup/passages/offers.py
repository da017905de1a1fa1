"""Candidates to what may be quoted: a piece with its context, or a list or table as a whole."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from browser_lookup.document.blocks import Code, Entry, ItemList, Section, Table
from browser_lookup.passages.context import introduction, with_context, with_governors
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.ranking import Candidate

_SMALL_SERIES = 200
_LONGEST_MEMBER = 400
"""On average. A list of longer items is an article in the form of a list."""


class Offer(NamedTuple):
    page: int
    piece: int
    """The one for whose sake it is made."""
    pieces: frozenset[int]
    odds: float
    members: Sequence[range] = ()
    """The rest of a list, a table or a recipe that is wanted whole, in order."""


def offers(ranking: Sequence[Candidate], pages: Sequence[MatchedPage]) -> Iterator[Offer]:
    wanted: defaultdict[tuple[int, int], list[Candidate]] = defaultdict(list)
    for candidate in ranking:
        number, index, odds = candidate
        if (recipe := pages[number].recipe) and index == recipe.ingredients.start:
            lines = tuple(range(line, line + 1) for line in (*recipe.ingredients, *recipe.steps))
            yield Offer(
                number, index, frozenset(with_governors(pages[number].cut, index)), odds, lines
            )
        elif (series := _series_meant(pages[number], index)) is not None:
            wanted[number, series].append(candidate)
        else:
            yield Offer(number, index, frozenset(with_context(pages[number].cut, index)), odds)
    for (number, series), candidates in wanted.items():
        cut = pages[number].cut
        best = max(candidates, key=lambda candidate: candidate.odds)
        pieces = with_context(cut, cut.within(series).start) | with_context(cut, best.piece)
        members = tuple(filter(None, map(cut.within, cut.positions.inside(series))))
        yield Offer(number, best.piece, frozenset(pieces), sum(c.odds for c in candidates), members)


def rest_of(page: MatchedPage, index: int) -> Iterator[int]:
    """What makes a piece more whole, the most needed first.

    That is its paragraph; the code that shows how; then its entry, or its section if the question
    names that.
    """
    cut = page.cut
    node = cut.pieces[index].node
    own = cut.within(node)
    yield from range(index + 1, own.stop)
    yield from range(index - 1, own.start - 1, -1)
    younger = cut.positions.younger(node)
    if younger is not None and isinstance(cut.positions.nodes[younger], Code):
        yield from cut.within(younger)
    holder = cut.positions.nearest(node, Section | Entry)
    if holder is not None and (
        isinstance(cut.positions.nodes[holder], Entry) or page.labelled[holder] & ~page.titled
    ):
        yield from cut.within(holder)


def _series_meant(page: MatchedPage, index: int) -> int | None:
    """The list or table that this piece stands for.

    It does when it introduces one, or is a member that holds no more of the question than what
    stands over all the members.
    """
    cut, positions = page.cut, page.cut.positions
    node = cut.pieces[index].node
    younger = positions.younger(node)
    if younger is not None and index in introduction(cut, younger) and _is_series(page, younger):
        return younger
    for number in positions.above(node):
        if isinstance(positions.nodes[number], Section | Entry):
            break
        if _is_series(page, number):
            led = (page.held[piece] for piece in introduction(cut, number))
            over = reduce(or_, led, page.framed[index] | page.titled)
            is_small = positions.size(number) <= _SMALL_SERIES
            return number if is_small or not page.held[index] & ~over else None
    return None


def _is_series(page: MatchedPage, number: int) -> bool:
    positions = page.cut.positions
    node = positions.nodes[number]
    if not isinstance(node, ItemList | Table) or not page.cut.within(number):
        return False
    members = node.items if isinstance(node, ItemList) else node.rows
    return positions.size(number) <= _LONGEST_MEMBER * len(members)
