"""What can be measured about a piece. training/ranking.py fits how much each signal counts."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import chain, pairwise
from operator import or_

from browser_lookup.document.blocks import Entry, Row
from browser_lookup.passages.answers import is_of_kind, new_names
from browser_lookup.passages.comparing import own_price
from browser_lookup.passages.context import introduction
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question, Wanted
from browser_lookup.text.numbers import has_price
from browser_lookup.text.terms import terms

Signals = dict[str, float]

_MINOR_TERM = 0.3


class Shares(dict[int, float]):
    """From a mask of terms to their share of the question, with rare terms weighing more."""

    def __init__(self, question: Question, pages: Sequence[MatchedPage]) -> None:
        masks = Counter(chain.from_iterable(page.held for page in pages))
        anywhere = reduce(or_, (page.everywhere for page in pages), 0) & ~question.ignored
        total = masks.total()
        self._weights = {}
        for bit in (1 << number for number in range(len(question.terms))):
            if bit & anywhere:
                holders = sum(count for mask, count in masks.items() if mask & bit)
                rarity = math.log((total + 2) / (holders + 0.5))
                self._weights[bit] = rarity * (_MINOR_TERM if bit & question.minor else 1)
        self._whole = sum(self._weights.values()) or 1

    def __missing__(self, mask: int) -> float:
        held = sum(weight for bit, weight in self._weights.items() if mask & bit)
        return self.setdefault(mask, held / self._whole)


class Gauge:
    """Measures the pieces of one page, the `rank`th of the search results from 0."""

    def __init__(self, question: Question, page: MatchedPage, rank: int, shares: Shares) -> None:
        self._question, self._page, self._rank, self._shares = question, page, rank, shares
        self._cut, self._positions = page.cut, page.cut.positions
        wants_price = question.wanted is Wanted.PRICE or question.compares
        self._own_price = own_price(page.cut) if wants_price else None
        self.key_pieces = {self._own_price, page.recipe and page.recipe.ingredients.start}
        """Those that may answer without holding any of the question."""

    def promise(self, index: int) -> float:
        """A quick guess, which decides what is worth measuring."""
        page, shares = self._page, self._shares
        near = reduce(or_, page.held[max(index - 1, 0) : index + 2])
        piece = self._cut.pieces[index]
        opens = not piece.start and self._positions.elders[piece.node] is None
        return (
            shares[page.held[index] | page.framed[index]]
            + shares[near | page.framed[index] | page.titled]
            + 0.15 * opens
            - 0.02 * math.log1p(index)
            - 0.05 * math.log1p(self._rank)
        )

    def signals(self, index: int) -> Signals:
        return self._words(index) | self._place(index) | self._kind(index)

    def _words(self, index: int) -> Signals:
        page, shares, cut = self._page, self._shares, self._cut
        piece, held = cut.pieces[index], page.held[index]
        own = held | page.framed[index] | page.titled
        above = list(self._positions.above(piece.node))
        label = next((page.labelled[n] for n in above if self._positions.texts[n]), 0)
        led = (page.held[i] for n in (piece.node, *above) for i in introduction(cut, n))
        return {
            "piece": shares[held],
            "piece, root": math.sqrt(shares[held]),
            "piece beyond title": shares[held & ~page.titled],
            "with headings": shares[own],
            "label": shares[label & ~page.titled],
            "introduction": shares[reduce(or_, led, 0) & ~page.titled],
            "with previous": shares[own | page.held[max(index - 1, 0)]],
            "with all near": shares[reduce(or_, page.held[max(index - 3, 0) : index + 4], own)],
            "word pairs": self._pairs_in(piece.text) if held.bit_count() > 1 else 0,
            "page": shares[page.everywhere],
            "title": shares[page.titled],
            "page's best": page.best_share,
        }

    def _place(self, index: int) -> Signals:
        cut, page, piece = self._cut, self._page, self._cut.pieces[index]
        signals = {
            "search rank": math.log1p(self._rank),
            "position": math.log1p(index),
            "opens paragraph": not piece.start,
            "length": math.log(20 + len(piece.text.encode(errors="replace"))),
            "row": isinstance(self._positions.nodes[piece.node], Row),
        }
        entry = self._positions.nearest(piece.node, Entry)
        if entry is None or entry == piece.node:
            return signals
        opens = index == cut.within(entry).start
        return signals | {
            "entry": 1,
            "entry, for a fact": self._question.asks_fact,
            "opens entry": opens,
            "opens entry, matching": opens * self._shares[page.held[index] | page.labelled[entry]],
            "entry's position": math.log1p(index),
            "entry's size": opens * math.log(len(cut.within(entry))),
        }

    def _kind(self, index: int) -> Signals:
        question, text = self._question, self._cut.pieces[index].text
        signals: Signals = {"kind asked for": bool(is_of_kind(question, text))}
        if question.wanted is Wanted.NAME:
            signals["names"] = math.log1p(new_names(question, text))
        if question.wanted is Wanted.PRICE:
            signals |= {"price": has_price(text), "own price": index == self._own_price}
        if self._page.recipe and index == self._page.recipe.ingredients.start:
            # The more of the question the title holds, the more it is about the dish as a whole.
            signals["recipe"] = self._shares[self._page.titled | question.about_making] ** 2
        return signals

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(self._question.terms))

    def _pairs_in(self, text: str) -> float:
        question = self._question
        said = terms(text, question.language)
        near = chain(pairwise(said), zip(said, said[2:], strict=False))
        return len(self._pairs.intersection(near)) / len(self._pairs)
