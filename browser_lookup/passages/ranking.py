"""How likely each piece is to hold the answer: a weighted sum of its signals gives its log-odds."""

import heapq
import json
import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from browser_lookup.passages.comparing import is_clutter, side_bonus
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question
from browser_lookup.passages.signals import Gauge, Shares, Signals

Weights = Mapping[str, float]

_SHORTLIST = 200
_TOP = 3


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


def rank(
    question: Question, pages: Sequence[MatchedPage], room: int, favour: Sequence[float] = ()
) -> list[Candidate]:
    """More than enough candidates to fill `room` characters, in no particular order.

    `pages` are in the order of the search results, and `favour` multiplies each page's odds.
    """
    return weigh(measure(question, pages, room, favour), fitted_weights()["words"])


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
                if index < _TOP or index == gauge.own_price:
                    tops.append(guesses[-1])
    return [
        Measured(n, index, gauges[n].signals(index), bonus + (math.log(favour[n]) if favour else 0))
        for _, n, index, bonus in dict.fromkeys(
            heapq.nlargest(_SHORTLIST + room // 50, guesses) + tops
        )
        if index == gauges[n].own_price or not is_clutter(question, pages[n], index)
    ]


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


@cache
def fitted_weights() -> Mapping[str, Weights]:
    loaded: dict[str, Weights] = json.loads((files(__package__) / "weights.json").read_bytes())
    return loaded
