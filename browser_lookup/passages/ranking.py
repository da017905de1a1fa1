"""How likely each piece is to hold the answer."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question


class Candidate(NamedTuple):
    page: int
    piece: int
    chance: float


def rank(
    question: Question, pages: Sequence[MatchedPage], favour: Sequence[float] = ()
) -> list[Candidate]:
    """The likeliest pieces, best first. `pages` are in the order of the search results."""
    counts = Counter(mask for page in pages for mask in page.held)
    weights = [
        math.log(1 + counts.total() / (1 + sum(n for m, n in counts.items() if m >> bit & 1)))
        for bit in range(len(question.terms))
    ]

    def share(mask: int) -> float:
        return sum(w for bit, w in enumerate(weights) if mask >> bit & 1) / (sum(weights) or 1)

    found = []
    for number, page in enumerate(pages):
        for index, held in enumerate(page.held):
            near = held | page.framed[index] | page.held[max(index - 1, 0)]
            if near:
                score = (
                    5 * share(held) + 5 * share(near) - 0.3 * math.log((1 + index) * (1 + number))
                )
                found.append(Candidate(number, index, math.exp(score)))
    return sorted(found, key=lambda candidate: -candidate.chance)[:200]
