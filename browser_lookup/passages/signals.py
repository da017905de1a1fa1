"""What can be measured about a piece. training/ranking.py fits how much each signal counts."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import chain, pairwise
from operator import or_

from browser_lookup.document.blocks import (
    Code,
    Comment,
    Entry,
    Item,
    Note,
    Paragraph,
    Row,
    Section,
    Verbatim,
)
from browser_lookup.passages.answers import has_new_number, is_of_kind, is_quantity, new_names
from browser_lookup.passages.comparing import own_price
from browser_lookup.passages.context import introduction
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question, Wanted
from browser_lookup.text.numbers import has_price
from browser_lookup.text.sentences import ends_sentence
from browser_lookup.text.terms import fold, terms

Signals = dict[str, float]

_MINOR_TERM = 0.3
_MOST_PIECES_OF_A_WHOLE = 12
_IDENTIFIER = re.compile(r"[\w-]+")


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
        self.own_price = own_price(page.cut)
        # How to do or make what the title names: the page's own lists are then the answer.
        self._asks_method = shares[page.titled] ** 2 * (question.wanted is Wanted.EXPLANATION)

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
            + (self._asks_method and self._asks_method * self._is_method(index))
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
        nearest = next((n for n in above if self._positions.texts[n]), None)
        label = 0 if nearest is None else page.labelled[nearest]
        led = (page.held[i] for n in (piece.node, *above) for i in introduction(cut, n))
        entry = self._positions.nearest(piece.node, Entry)
        whole = cut.within(piece.node if entry is None else entry)
        start = max(whole.start, index - _MOST_PIECES_OF_A_WHOLE // 2)
        around = page.held[start : min(whole.stop, start + _MOST_PIECES_OF_A_WHOLE)]
        before = page.held[index - 1] if index else 0
        after = page.held[index + 1] if index + 1 < len(page.held) else 0
        pairs = self._pairs_in(piece.text) if held.bit_count() > 1 else 0
        return {
            "piece": shares[held],
            "piece, root": math.sqrt(shares[held]),
            "piece beyond title": shares[held & ~page.titled],
            "with headings": shares[own],
            "label": shares[label & ~page.titled],
            "introduction": shares[reduce(or_, led, 0) & ~page.titled],
            "with previous": shares[own | before],
            "with next": shares[own | after],
            "with its whole": shares[reduce(or_, around, own)],
            "with all near": shares[reduce(or_, page.held[max(index - 3, 0) : index + 4], own)],
            "word pairs": pairs,
            "page": shares[page.everywhere],
            "title": shares[page.titled],
            "page's best": page.best_share,
        }

    def _place(self, index: int) -> Signals:
        cut, positions, page = self._cut, self._positions, self._page
        piece = cut.pieces[index]
        node = positions.nodes[piece.node]
        above = [positions.nodes[number] for number in positions.above(piece.node)]
        section = positions.nearest(piece.node, Section)
        depth = index - (0 if section is None else cut.within(section).start)
        signals = {
            "search rank": math.log1p(self._rank),
            "position": math.log1p(index),
            "position in section": math.log1p(depth),
            "opens paragraph": not piece.start,
            "length": math.log(20 + len(piece.text.encode(errors="replace"))),
            "margin": index >= cut.main_pieces.stop,
            "aside": any(
                isinstance(n, Comment) or (isinstance(n, Note) and n.is_footnote) for n in above
            ),
            "fragment": isinstance(node, Paragraph | Section) and not ends_sentence(piece.text),
            "code": isinstance(node, Code | Verbatim),
            "row": isinstance(node, Row),
            "item": any(isinstance(n, Item) for n in above),
        }
        if (entry := self._positions.nearest(piece.node, Entry)) is None:
            return signals
        opens = index == cut.within(entry).start
        name, mentions = self._names[entry]
        parts = [term for term in self._question.terms if len(term) > 2 and term in name]
        return signals | {
            "entry": 1,
            "opens entry": opens,
            "opens entry, matching": opens * self._shares[page.held[index] | page.labelled[entry]],
            "entry's position": math.log1p(index),
            "entry's name": self._shares[page.labelled[entry]],
            "entry's name is asked": min(sum(map(len, parts)) / max(len(name), 1), 1),
            "entry's mentions": math.log1p(mentions),
            "entry's size": opens * math.log(len(cut.within(entry))),
        }

    def _kind(self, index: int) -> Signals:
        question, cut = self._question, self._cut
        text, wanted = cut.pieces[index].text, question.wanted
        names = math.log1p(new_names(question, text))
        return {
            "kind asked for": bool(is_of_kind(question, text)),
            "names, if asked for": names * (wanted is Wanted.NAME),
            "names": names * (wanted in (Wanted.NAME, Wanted.ANYTHING)),
            "number": has_new_number(question, text),
            "price, if asked for": wanted is Wanted.PRICE and has_price(text),
            "own price, if asked for": wanted is Wanted.PRICE and index == self.own_price,
            "quantities": self._asks_method and self._asks_method * self._quantities(index),
            "quantity": self._asks_method * is_quantity(text),
            "step": self._asks_method * self._is_step(index),
        }

    def _is_method(self, index: int) -> bool:
        return is_quantity(self._cut.pieces[index].text) or self._is_step(index)

    def _is_step(self, index: int) -> bool:
        item = self._positions.nearest(self._cut.pieces[index].node, Item)
        node = None if item is None else self._positions.nodes[item]
        return isinstance(node, Item) and node.number is not None

    def _quantities(self, index: int) -> float:
        near = self._cut.pieces[max(index - 2, 0) : index + 3]
        return sum(is_quantity(piece.text) for piece in near) / 5

    @cached_property
    def _names(self) -> dict[int, tuple[str, int]]:
        """Each entry's bare name, and how often the page mentions it."""
        counts = Counter(_IDENTIFIER.findall(" ".join(self._positions.texts)))
        entries = (n for n, node in enumerate(self._positions.nodes) if isinstance(node, Entry))
        names = {number: self._cut.name(number) for number in entries}
        return {n: (fold(name).strip("-"), counts[name]) for n, name in names.items()}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(self._question.terms))

    def _pairs_in(self, text: str) -> float:
        question = self._question
        said = terms(text, question.language)
        near = chain(pairwise(said), zip(said, said[2:], strict=False))
        return len(self._pairs.intersection(near)) / len(self._pairs)
