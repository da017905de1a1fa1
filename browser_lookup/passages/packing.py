"""Fill a budget with the pieces that add the most for what they cost."""

from collections.abc import Sequence

from browser_lookup.passages.budget import Budget
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.quoting import GAP, heading_of
from browser_lookup.passages.ranking import Candidate


def pack(
    rankings: Sequence[Sequence[Candidate]],
    pages: Sequence[MatchedPage],
    budget: Budget,
    page_costs: Sequence[int],
) -> list[Candidate]:
    chosen, opened, room = [], set(), budget.limit
    for candidate in rankings[0]:
        page = pages[candidate.page]
        piece = page.pieces[candidate.piece]
        cost = budget.cost(
            f"{heading_of(piece, page.title)}\n{piece.opening}{piece.text}{piece.closing}{GAP}"
        )
        cost += 0 if candidate.page in opened else page_costs[candidate.page]
        if cost <= room:
            room -= cost
            opened.add(candidate.page)
            chosen.append(candidate)
    return chosen
