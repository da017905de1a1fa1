"""How likely each piece is to hold the answer: a weighted sum of its signals gives its log-odds."""

import heapq
import json
import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from browser_lookup.passages.comparing import is_clutter, side_bonus
from browser_lookup.passages.embeddings import Embedder
from browser_lookup.passages.matching import GOOD_SHARE, MatchedPage
from browser_lookup.passages.meaning import PagePiece, meaning_signals, texts_to_embed
from browser_lookup.passages.question import Question
from browser_lookup.passages.signals import Gauge, Shares, Signals

Weights = Mapping[str, float]

_SHORTLIST = 200
_TOP = 3
_ASIDE = 1.0
"""Log-odds off for what the page's author did not say, or not as its content. It is not fitted,
since the data sets do not judge whose word an answer is."""
_SETTLED, _SURE = 0.9, 0.97
"""Shares of the odds by words: one piece with the first needs no model; the second is embedded."""
_FEWEST_EMBEDDED = 20
_CHARS_OF_A_PAGE = 30_000
"""The most that is embedded for one question: about half a second of one core."""
_CHARS_OF_A_SEARCH = 10_000
_CHARS_IN_ADVANCE = 2_000


class Measured(NamedTuple):
    page: int
    piece: int
    signals: Signals
    bonus: float


class Candidate(NamedTuple):
    page: int
    piece: int
    odds: float
    """Comparable only within one ranking."""


@dataclass(frozen=True, slots=True)
class Ranking:
    candidates: Sequence[Candidate]
    """More than enough to fill the room, in no particular order. The best has odds of 1."""
    likeness: float | None = None
    """The best cosine, if the sentence model was asked."""


class Ranker:
    """By words, and then by meaning if there is an `embedder` and the text is English."""

    def __init__(
        self, embedder: Embedder | None = None, weights: Mapping[str, Weights] | None = None
    ) -> None:
        self._embedder = embedder
        self._weights = weights or json.loads((files(__package__) / "weights.json").read_bytes())

    def rank(
        self,
        question: Question,
        pages: Sequence[MatchedPage],
        room: int,
        favour: Sequence[float] = (),
    ) -> Ranking:
        """`pages` are in the search's order, and `favour` multiplies each page's odds."""
        measured = measure(question, pages, room, favour)
        by_words = weigh(measured, self._weights["words"])
        if not _is_settled(by_words, pages) and (
            deeper := self.with_meaning(question, pages, measured)
        ):
            return Ranking(weigh(deeper[0], self._weights["meaning"]), deeper[1])
        return Ranking(by_words)

    def prepare(self, question: Question, pages: Sequence[MatchedPage]) -> None:
        """Loads the model, and embeds the likeliest pieces of the pages so far, for `rank`."""
        if self._embedder and question.language == "en":
            by_words = weigh(measure(question, pages, 0), self._weights["words"])
            doubtful = [] if _is_settled(by_words, pages) else _in_doubt(by_words, pages)
            most = min(_CHARS_IN_ADVANCE * len(pages), _CHARS_OF_A_SEARCH)
            self._embedder.remember([question.text, *texts_to_embed(doubtful, most)])

    def with_meaning(
        self, question: Question, pages: Sequence[MatchedPage], measured: Sequence[Measured]
    ) -> tuple[list[Measured], float] | None:
        """The same with the signals of meaning added, and the best cosine."""
        if not (self._embedder and question.language == "en"):
            return None
        doubtful = _in_doubt(weigh(measured, self._weights["words"]), pages)
        most = _CHARS_OF_A_PAGE if len(pages) == 1 else _CHARS_OF_A_SEARCH
        texts = texts_to_embed(doubtful, most)
        if not (texts and (found := self._embedder.similarities(question.text, texts))):
            return None
        cosines = dict(zip(doubtful, found, strict=False))
        signals = meaning_signals([(pages[one.page].cut, one.piece) for one in measured], cosines)
        # A recipe's first line stands for the page's subject, whatever the line itself means.
        nearest = signals[max(cosines, key=cosines.__getitem__)]
        added = [
            one._replace(signals=one.signals | (nearest if "recipe" in one.signals else more))
            for one, more in zip(measured, signals.values(), strict=True)
        ]
        return added, max(found)


def _in_doubt(by_words: Sequence[Candidate], pages: Sequence[MatchedPage]) -> list[PagePiece]:
    """The pieces that are worth embedding, likeliest first. None of a page in another language."""
    order = sorted(by_words, key=lambda candidate: candidate.odds, reverse=True)
    if not order or pages[order[0].page].cut.language not in ("en", ""):
        return []
    totals = list(accumulate(candidate.odds for candidate in order))
    count = max(bisect_left(totals, _SURE * totals[-1]) + 1, _FEWEST_EMBEDDED)
    return [(pages[page].cut, piece) for page, piece, _ in order[:count]]


def _is_settled(by_words: Sequence[Candidate], pages: Sequence[MatchedPage]) -> bool:
    """One piece has nearly all the odds, on a page that matches well: meaning would add nothing."""
    best = max(by_words, key=lambda candidate: candidate.odds, default=None)
    return (
        best is not None
        and best.odds >= _SETTLED * sum(candidate.odds for candidate in by_words)
        and pages[best.page].best_share >= GOOD_SHARE
    )


def measure(
    question: Question, pages: Sequence[MatchedPage], room: int, favour: Sequence[float] = ()
) -> list[Measured]:
    shares = Shares(question, pages)
    gauges = [Gauge(question, page, number, shares) for number, page in enumerate(pages)]
    guesses: list[tuple[float, int, int, float]] = []
    tops = []
    for number, (page, gauge) in enumerate(zip(pages, gauges, strict=True)):
        for index in range(len(page.held)):
            bonus = side_bonus(question, page, index) if question.subject else 0
            if bonus is not None:
                guesses.append((gauge.promise(index) + bonus, number, index, bonus))
                # Tops stand in for a page that matches nowhere.
                if index < _TOP or index in gauge.key_pieces:
                    tops.append(guesses[-1])
    measured = []
    for _, number, index, bonus in dict.fromkeys(
        heapq.nlargest(_SHORTLIST + room // 50, guesses) + tops
    ):
        page, gauge = pages[number], gauges[number]
        if index in gauge.key_pieces or not is_clutter(question, page, index):
            bonus += math.log(favour[number]) if favour else 0
            bonus -= _ASIDE * page.cut.is_aside(index)
            measured.append(Measured(number, index, gauge.signals(index), bonus))
    return measured


def weigh(measured: Sequence[Measured], weights: Weights) -> list[Candidate]:
    scores = [
        bonus + sum(weights.get(name, 0) * value for name, value in signals.items())
        for _, _, signals, bonus in measured
    ]
    best = max(scores, default=0)
    return [
        Candidate(page, piece, math.exp(score - best))
        for (page, piece, _, _), score in zip(measured, scores, strict=True)
    ]
