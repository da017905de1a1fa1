"""How likely each piece is to hold the answer.

A score adds up log-odds: how much of the question is found in ever wider circles around the piece,
how early it stands in its page and the page in the results, and whether it holds the kind of thing
that was asked for. benchmarks/recall.py measures the effect of any change.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from operator import or_
from typing import NamedTuple

from browser_lookup.passages.answers import answer_score, figure_score, is_clutter
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question, Wanted, names

# What a circle adds when it holds the whole question.
_PIECE = 3.0
_WITH_HEADINGS = 3.0
_WITH_NEXT = 2.5
_WITH_PREVIOUS = 2.0
_PARAGRAPH = 2.5
_WITH_ALL_NEAR = 2.0
_PAGE = 2.0

_POSITION = 0.5
_SEARCH_RANK = 0.8
_SECTION = 4.0
_MARGIN = 1.5
_OWN_PAGE = 2.0
_MINOR_TERM = 0.3
_LONGEST_PARAGRAPH = 10
_TOP = 3
_FADING = 0.92
"""How much of a match's score an explanation passes on to each piece that continues it."""


class Candidate(NamedTuple):
    page: int
    piece: int
    odds: float
    """Comparable only within one ranking."""


class _Shares(dict[int, float]):
    """From a mask of terms to their share of the question, with rare terms weighing more."""

    def __init__(self, question: Question, pages: Sequence[MatchedPage]) -> None:
        masks = Counter(chain.from_iterable(map(or_, page.held, page.framed) for page in pages))
        anywhere = reduce(or_, (page.everywhere for page in pages), 0) & ~question.ignored
        total = masks.total()
        self._weights = {}
        for bit in (1 << number for number in range(len(question.terms))):
            if bit & anywhere:
                holders = sum(count for mask, count in masks.items() if mask & bit)
                rarity = math.sqrt(math.log((total + 2) / (holders + 0.5)))
                self._weights[bit] = rarity * (_MINOR_TERM if bit & question.minor else 1)
        self._whole = sum(self._weights.values()) or 1

    def __missing__(self, mask: int) -> float:
        held = sum(weight for bit, weight in self._weights.items() if mask & bit)
        return self.setdefault(mask, held / self._whole)


def rank(
    question: Question, pages: Sequence[MatchedPage], room: int, favour: Sequence[float] = ()
) -> list[Candidate]:
    """More than enough candidates to fill `room` characters, in no particular order.

    `pages` are in the order of the search results, and `favour` multiplies each page's odds.
    """
    shares = _Shares(question, pages)
    scores = _side_scores if question.subject else _scores
    scored: list[tuple[float, int, int]] = []
    tops = []
    for number, page in enumerate(pages):
        prior = _PAGE * shares[page.everywhere] - _SEARCH_RANK * math.log1p(number)
        prior += math.log(favour[number]) if favour else 0
        its_own = [
            (prior + score, number, index) for index, score in scores(question, page, shares)
        ]
        scored += its_own
        tops += its_own[:_TOP]
    # Only these are worth reading closely. Tops stand in for a page that matches nowhere.
    shortlist = dict.fromkeys(heapq.nlargest(120 + room // 50, scored) + tops)
    return [
        Candidate(number, index, math.exp(score + answer_score(question, pages[number], index)))
        for score, number, index in shortlist
        if not is_clutter(question, pages[number], index)
    ]


def _scores(question: Question, page: MatchedPage, shares: _Shares) -> Iterator[tuple[int, float]]:
    padded = [0, *page.held, 0]
    explains = question.wanted is Wanted.EXPLANATION
    headings, section_start, score = None, 0, 0.0
    for index, paragraph in enumerate(_paragraph_masks(page)):
        if page.pieces[index].headings != headings:
            headings, section_start, score = page.pieces[index].headings, index, 0.0
        before, held, after = padded[index : index + 3]
        own = held | page.framed[index] | page.titled
        score = max(
            _PIECE * shares[held] ** 0.75
            + _WITH_HEADINGS * shares[own]
            + _WITH_NEXT * shares[own | after]
            + _WITH_PREVIOUS * shares[own | before]
            + _PARAGRAPH * shares[own | paragraph]
            + _WITH_ALL_NEAR * shares[own | before | after | paragraph],
            _FADING * score if explains else 0,
        )
        standing = -_POSITION * math.log1p(index) - _MARGIN * (index >= page.main_pieces)
        # A heading that matches where the title does not marks the section to read, from its start.
        if headed := page.framed[index] & ~page.titled:
            standing += _SECTION * shares[headed] / (1 + index - section_start) ** 0.25
        yield index, score + standing


def _side_scores(
    question: Question, page: MatchedPage, shares: _Shares
) -> Iterator[tuple[int, float]]:
    """The pieces about one side of a comparison. Its figures seldom use the question's words."""
    own_page = names(page.titled, question.subject) and not names(page.titled, question.rivals)
    for index, score in _scores(question, page, shares):
        own = page.held[index] | page.framed[index]
        if own_page or names(own, question.subject):
            yield index, score + _OWN_PAGE * own_page + figure_score(question, page.pieces[index])


def _paragraph_masks(page: MatchedPage) -> list[int]:
    masks = list(page.held)
    start = 0
    for end, piece in enumerate([*page.pieces[1:], None], 1):
        if piece and piece.block == page.pieces[start].block and end - start < _LONGEST_PARAGRAPH:
            continue
        # One row of a table says nothing about the next.
        if end - start > 1 and not page.pieces[start].opening:
            masks[start:end] = [reduce(or_, masks[start:end])] * (end - start)
        start = end
    return masks
