"""Fill a budget with the offers that promise the most for what they cost."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from browser_lookup.document.blocks import Code, Item, ItemList, Paragraph, Row, Section, Table
from browser_lookup.passages.context import (
    whole_record,
    wider_warnings,
    with_context,
    with_governors,
)
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.offers import Offer, offers, rest_of
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.quoting import longest_name, names_page
from browser_lookup.passages.ranking import Candidate
from browser_lookup.passages.repeats import Said
from browser_lookup.text.budget import Budget

_LENGTH_ALLOWANCE = 200
"""Added to an offer's cost when weighing it, so that a fragment is no bargain."""
_UNCROWDED, _CROWDING = 6, 0.1
"""After so many offers from one page, each makes the next worth less: another may know more."""
_ODDS_RANGE = 0.2
"""Times the budget: how far below the best an offer's odds may be, even with room to spare."""
_FOR_THE_BEST = 0.2
"""The share of the budget that completes the best offer before an unlikely one is taken."""
_MOST_COMPLETED = 3
_LIKELY = 0.5
"""From this share of the best odds, an offer goes first, is completed, and may be taken in part."""
_COUNT_LINE = 55
_MARKUP = {Section: 6, Item: 3, Row: 5, Code: 14, Paragraph: 4}
"""About what Markdown adds to a node's text, with the mark of a gap."""


class Basket:
    """What has been chosen so far. A page costs its `page_costs` once it is quoted."""

    def __init__(self, cuts: Sequence[CutPage], budget: Budget, page_costs: Sequence[int]) -> None:
        self._cuts = cuts
        self._budget, self._page_costs = budget, page_costs
        self._holders: list[set[int]] = [set() for _ in cuts]
        self.chosen: dict[int, set[int]] = {}
        self.room = budget.limit

    def cost(self, number: int, indexes: Collection[int]) -> int:
        """About what quoting these pieces would add. What holds them is paid for once."""
        cut, taken = self._cuts[number], self.chosen.get(number, set())
        added = [index for index in indexes if index not in taken]
        cost = 0 if taken else self._page_costs[number]
        for piece in map(cut.pieces.__getitem__, added):
            node = cut.positions.nodes[piece.node]
            cost += self._budget.cost(piece.text) + _MARKUP.get(type(node), 2)
            if isinstance(node, Paragraph):
                within = range(piece.start, piece.start + len(piece.text))
                cost += sum(3 for m in node.text.marks if m.start in within and not m.target)
        for holder in _holders(cut, added) - self._holders[number]:
            node, text = cut.positions.nodes[holder], cut.positions.texts[holder]
            if isinstance(node, Table):
                cost += self._budget.cost(text) + 6 * (text.count("|") + 2)
            elif not names_page(cut, node):
                cost += self._budget.cost(text[: longest_name(node)]) + _MARKUP.get(type(node), 2)
            if isinstance(node, ItemList | Table) and len(cut.within(holder)) > len(added):
                cost += _COUNT_LINE
        return cost

    def take(self, number: int, indexes: Collection[int]) -> bool:
        """All of them, if they fit."""
        if (cost := self.cost(number, indexes)) > self.room:
            return False
        self.room -= cost
        self.chosen.setdefault(number, set()).update(indexes)
        self._holders[number] |= _holders(self._cuts[number], indexes)
        return True


def _holders(cut: CutPage, indexes: Iterable[int]) -> set[int]:
    return {number for index in indexes for number in cut.positions.above(cut.pieces[index].node)}


def pack(
    rankings: Sequence[Sequence[Candidate]],
    pages: Sequence[MatchedPage],
    budget: Budget,
    page_costs: Sequence[int],
    welcome: Collection[int] = (),
) -> dict[int, set[int]]:
    """The pieces chosen from each page, the best page first. Each ranking gets an equal share.

    The pages in `welcome` are quoted if there is room, however poor their odds.
    """
    basket = Basket([page.cut for page in pages], budget, page_costs)
    queues = [_by_worth(ranking, pages, budget, welcome) for ranking in rankings]
    said = [Said() for _ in rankings]
    spent = dict.fromkeys(range(len(rankings)), 0)
    taken: list[Offer] = []
    is_best_whole = False
    while spent:
        turn = min(spent, key=spent.__getitem__)
        if (offer := next(queues[turn], None)) is None:
            del spent[turn]
            continue
        if taken and offer.odds < _LIKELY and not is_best_whole:
            _complete(basket, taken[0], pages, int(_FOR_THE_BEST * budget.limit))
            is_best_whole = True
        cut, room = pages[offer.page].cut, basket.room
        if len(cut.pieces[offer.piece].text) > room or not said[turn].is_new(cut, offer.piece):
            continue
        if _take(basket, offer, cut):
            said[turn].add(cut, offer.piece)
            if not taken and (warnings := wider_warnings(cut, offer.piece)):
                basket.take(offer.page, warnings)
            if not taken and (record := whole_record(cut, offer.piece, basket.room)):
                basket.take(offer.page, record)
            taken.append(offer)
            spent[turn] += room - basket.room
    for offer in taken[:_MOST_COMPLETED]:
        _complete(basket, offer, pages, budget.limit // _MOST_COMPLETED)
    return basket.chosen


def _complete(basket: Basket, offer: Offer, pages: Sequence[MatchedPage], most: int) -> None:
    page, least_room = pages[offer.page], basket.room - most
    for index in rest_of(page, offer.piece) if offer.odds >= _LIKELY else ():
        pieces = with_context(page.cut, index)
        if basket.room - basket.cost(offer.page, pieces) < least_room:
            return
        if not basket.take(offer.page, pieces):
            return


def _take(basket: Basket, offer: Offer, cut: CutPage) -> bool:
    if _size(offer, cut) <= basket.room:
        whole = offer.pieces | with_governors(cut, *chain.from_iterable(offer.members))
        if basket.take(offer.page, whole):
            return True
    if not offer.members or offer.odds < _LIKELY or not basket.take(offer.page, offer.pieces):
        return False
    for member in offer.members:
        if not basket.take(offer.page, with_governors(cut, *member)):
            break
    return True


def _size(offer: Offer, cut: CutPage) -> int:
    """Of its members, without looking at each."""
    if not offer.members:
        return 0
    first, last = cut.pieces[offer.members[0][0]], cut.pieces[offer.members[-1][-1]]
    return cut.positions.starts[last.node + 1] - cut.positions.starts[first.node]


def _by_worth(
    ranking: Sequence[Candidate],
    pages: Sequence[MatchedPage],
    budget: Budget,
    welcome: Collection[int],
) -> Iterator[Offer]:
    floor = 1 / (_ODDS_RANGE * budget.limit + 1)
    likely = [c for c in ranking if c.odds >= floor or c.page in welcome]
    empty = Basket([page.cut for page in pages], budget, [0] * len(pages))
    worth = {}
    for offer in offers(likely, pages):
        cost = empty.cost(offer.page, offer.pieces) + _size(offer, pages[offer.page].cut)
        worth[offer] = offer.odds / (cost + _LENGTH_ALLOWANCE)
    ahead: Counter[int] = Counter()
    for offer in sorted(worth, key=worth.__getitem__, reverse=True):
        worth[offer] /= 1 + _CROWDING * max(ahead[offer.page] - _UNCROWDED, 0)
        ahead[offer.page] += 1
    # The likeliest come first whatever they cost, or cheaper ones would leave them no room.
    best = max((offer.odds for offer in worth), default=0)
    return iter(sorted(worth, key=lambda o: (o.odds < best, o.odds < _LIKELY * best, -worth[o])))
