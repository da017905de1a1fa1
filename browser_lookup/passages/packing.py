"""Fill a budget with the pieces that promise the most for what they cost."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from browser_lookup.passages.cutting import Piece
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.quoting import GAP, headings_over
from browser_lookup.passages.ranking import Candidate
from browser_lookup.passages.repeats import Said
from browser_lookup.text.budget import Budget

_LENGTH_ALLOWANCE = 60
"""Added to a piece's length when weighing it, so that a fragment is no bargain."""
_UNCROWDED, _CROWDING = 8, 0.1
"""After so many pieces from one page, each makes the next worth less: another may know more."""
_ODDS_RANGE = 2.0
"""Times the budget: how far below the best a piece's odds may be, even with room to spare."""

_REFERS_BACK = re.compile(
    r"(?:He|She|It|They|His|Her|Its|Their|Th(?:is|at) (?:is|was|means|also|will|can)|Er|Sie|Dies)\b"
    r"|그[는녀것]|이것|彼[はが女]"
)
_BARE_FIGURE = re.compile(r"[\W\d]{1,20}[a-zA-Z]{0,3}\n")


def pack(
    rankings: Sequence[Sequence[Candidate]],
    pages: Sequence[MatchedPage],
    budget: Budget,
    page_costs: Sequence[int],
    welcome: Collection[int] = (),
) -> dict[int, set[int]]:
    """The pieces chosen from each page, the best page first. Each ranking gets an equal share.

    A page costs its `page_costs` once it is quoted. The pages in `welcome` are quoted if there is
    room, however poor their odds.
    """
    basket = _Basket(pages, budget, page_costs)
    queues = [_by_worth(ranking, pages, budget, welcome) for ranking in rankings]
    said = [Said() for _ in rankings]
    spent = dict.fromkeys(range(len(rankings)), 0)
    while spent:
        turn = min(spent, key=spent.__getitem__)
        candidate = next(queues[turn], None)
        if candidate is None:
            del spent[turn]
            continue
        page = pages[candidate.page]
        piece = page.pieces[candidate.piece]
        if len(piece.text) > basket.room:
            continue
        needed = _with_context(page, candidate.piece)
        cost = basket.cost(candidate.page, needed)
        tiny_budget = cost > budget.limit and not basket.chosen
        if tiny_budget and basket.cost(candidate.page, [candidate.piece]) <= budget.limit:
            # Without its context it must stand alone, or it might seem to belong to another's.
            return {candidate.page: {candidate.piece}}
        if cost <= basket.room and said[turn].is_new(piece, page.title):
            basket.add(candidate.page, needed, cost)
            said[turn].add(piece, page.title)
            spent[turn] += cost
    return basket.chosen


def _by_worth(
    ranking: Sequence[Candidate],
    pages: Sequence[MatchedPage],
    budget: Budget,
    welcome: Collection[int],
) -> Iterator[Candidate]:
    floor = max((c.odds for c in ranking), default=0) / (_ODDS_RANGE * budget.limit + 1)
    worth = {
        c: c.odds / (len(pages[c.page].pieces[c.piece].text) + _LENGTH_ALLOWANCE)
        for c in ranking
        if c.odds >= floor or c.page in welcome
    }
    ahead: Counter[int] = Counter()
    for candidate in sorted(worth, key=worth.__getitem__, reverse=True):
        worth[candidate] /= 1 + _CROWDING * max(ahead[candidate.page] - _UNCROWDED, 0)
        ahead[candidate.page] += 1
    return iter(sorted(worth, key=worth.__getitem__, reverse=True))


def _with_context(page: MatchedPage, index: int) -> list[int]:
    """A piece, and the others that it would mislead or dangle without."""
    piece, needed = page.pieces[index], [index]
    follows = index and page.pieces[index - 1].headings == piece.headings
    if follows and (_REFERS_BACK.match(piece.text) or _BARE_FIGURE.fullmatch(piece.text)):
        needed.append(index - 1)
    while needed[-1] in page.leads:
        needed.append(page.leads[needed[-1]])
    if page.leads.get(index + 1) == index:
        needed.append(index + 1)
    return needed


class _Basket:
    def __init__(
        self, pages: Sequence[MatchedPage], budget: Budget, page_costs: Sequence[int]
    ) -> None:
        self._pages, self._budget, self._page_costs = pages, budget, page_costs
        self._frames: set[tuple[int, object]] = set()
        self.chosen: dict[int, set[int]] = {}
        self.room = budget.limit

    def cost(self, number: int, indexes: list[int]) -> int:
        """What quoting these pieces would add. A heading or a table's header is paid for once."""
        page, taken = self._pages[number], self.chosen.get(number, set())
        added, frames = [], {}
        for index in set(indexes) - taken:
            piece = page.pieces[index]
            touches = index - 1 in taken or index + 1 in taken or index - 1 in indexes
            added.append(piece.text if touches else piece.text.rstrip() + GAP)
            if piece.closing:
                added.append(f"{piece.opening}\n{piece.closing}\n")
            frames.update(self._frames_of(number, piece))
        added += (f"{text}\n" for key, text in frames.items() if text and key not in self._frames)
        return self._budget.cost("".join(added)) + (0 if taken else self._page_costs[number])

    def add(self, number: int, indexes: list[int], cost: int) -> None:
        self.room -= cost
        self.chosen.setdefault(number, set()).update(indexes)
        for index in indexes:
            self._frames.update(self._frames_of(number, self._pages[number].pieces[index]))

    def _frames_of(self, number: int, piece: Piece) -> dict[tuple[int, object], str]:
        headings = headings_over(piece, self._pages[number].title)
        frames: dict[tuple[int, object], str] = {
            (number, piece.headings[: len(piece.headings) - above]): heading
            for above, heading in enumerate(reversed(headings))
        }
        return frames | {(number, piece.block): "" if piece.closing else piece.opening}
