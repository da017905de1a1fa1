"""The parts of one page that are about a query, and where else on it to look."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass

from browser_lookup.document.blocks import Blocks, Entry, Section
from browser_lookup.document.content import Content
from browser_lookup.document.writer import write
from browser_lookup.passages.context import start_of
from browser_lookup.passages.matching import GOOD_SHARE, match_page
from browser_lookup.passages.packing import pack
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.question import Question
from browser_lookup.passages.quoting import quote
from browser_lookup.passages.ranking import Ranker
from browser_lookup.text.budget import Budget
from browser_lookup.text.languages import stop_words
from browser_lookup.text.terms import fold, words

_WEAK_SHARE = 0.4
_NO_LIKENESS, _WEAK_LIKENESS = 0.25, 0.38
_LONG_OPTION = re.compile(r"--[\w\[\]-]+")
_CALLED = re.compile(r"[\w.]+(?=\()")
_MOST_POINTERS = 5
_WORTH_A_POINTER = 0.002
"""The share of the best piece's odds."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    blocks: Blocks
    markdown: str
    next_best: tuple[tuple[str, int], ...]
    """The names and offsets of the likeliest entries and sections that it leaves out."""
    offsets: frozenset[int]
    """All those that it may send a reader to."""
    chance: float
    """That it holds the page's answer, if there is one: its share of the ranking's odds."""


class PageSearch:
    def __init__(self, content: Content, query: str, room: int, ranker: Ranker) -> None:
        self._question = question = Question.parse(query)
        self._page = page = match_page(question, content)
        self._ranking = ranking = ranker.rank(question, [page], room)
        likeness = ranking.likeness or 0
        self.matches = bool(ranking.candidates) and (page.matches or likeness >= _NO_LIKENESS)
        if ranking.likeness is None:
            self.is_weak = page.best_share < _WEAK_SHARE
        else:
            self.is_weak = page.best_share < GOOD_SHARE and likeness < _WEAK_LIKENESS

    @property
    def foreign_language(self) -> str:
        """The page's language, if the query is in another. A short query seldom shows its own."""
        asked, written = self._question.stated_language, self._page.cut.language
        if asked:
            return written if asked != written else ""
        question, found = self._question, self._page.everywhere.bit_count()
        has_its_words = not stop_words(written).isdisjoint(words(fold(question.text)))
        is_foreign = 2 * found <= len(question.terms) and not has_its_words
        return written if is_foreign else ""

    @property
    def best_offset(self) -> int:
        cut = self._page.cut
        best = max(self._ranking.candidates, key=lambda candidate: candidate.odds)
        return cut.offset(cut.pieces[best.piece].node) or 0

    def excerpt(self, budget: Budget, *, links: bool = False) -> Excerpt:
        """The best passages that fit, in page order."""
        cut, rankings = self._page.cut, [self._ranking.candidates]
        markdown, chosen = fitted(
            cut,
            lambda room: pack(rankings, [self._page], room, [0]).get(0, ()),
            budget,
            links=links,
        )
        holders = {n for index in chosen for n in cut.positions.above(cut.pieces[index].node)}
        next_best = self._next_best(chosen, holders)
        offsets = {cut.offset(start_of(cut, number)) or 0 for number in holders}
        offsets.update(at for _, at in next_best)
        odds = {index: its_odds for _, index, its_odds in self._ranking.candidates}
        chance = sum(odds.get(index, 0) for index in chosen) / sum(odds.values())
        return Excerpt(quote(cut, chosen), markdown, next_best, frozenset(offsets), chance)

    def _next_best(self, chosen: Collection[int], shown: set[int]) -> tuple[tuple[str, int], ...]:
        cut = self._page.cut
        odds: Counter[int] = Counter()
        for _, index, its_odds in self._ranking.candidates:
            holder = cut.positions.nearest(cut.pieces[index].node, Entry | Section)
            if holder is not None and holder not in shown and index not in chosen:
                odds[holder] += round(its_odds / _WORTH_A_POINTER)
        named: dict[str, int] = {}
        for holder, worth in odds.most_common(_MOST_POINTERS):
            if worth and (offset := cut.offset(holder)):
                named.setdefault(_short_name(cut.positions.texts[holder]), offset)
        return tuple(named.items())


def _short_name(label: str) -> str:
    """An option's long name, a function without its arguments, or else the first line."""
    found = _LONG_OPTION.search(label[:200]) or _CALLED.search(label[:200])
    return found[0] if found else label.partition("\n")[0]


def fitted(
    page: CutPage,
    choose: Callable[[Budget], Collection[int]],
    budget: Budget,
    *,
    links: bool,
    counts: bool = True,
) -> tuple[str, Collection[int]]:
    """Choosing only estimates what Markdown adds, so it is done again with less room if need be."""
    room = budget
    while chosen := choose(room):
        markdown = write(quote(page, chosen, counts=counts), links=links)
        if budget.fits(markdown):
            return markdown, chosen
        room = room.less(max(room.limit - room.limit * budget.limit // budget.cost(markdown), 10))
    return "", ()


def excerpt(content: Content, query: str, budget: Budget) -> str:
    """By words alone. Empty when nothing matches, or nothing fits."""
    search = PageSearch(content, query, budget.limit, Ranker())
    return search.excerpt(budget).markdown if search.matches else ""
