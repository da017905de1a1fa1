"""A whole document in one reply: its sections' headings and leads, evenly sampled."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from browser_lookup.document.blocks import Blocks, Note, Paragraph, Section, Verbatim
from browser_lookup.document.content import Content
from browser_lookup.passages.context import leads_on, with_governors
from browser_lookup.passages.excerpt import fitted
from browser_lookup.passages.packing import Basket
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.quoting import quote
from browser_lookup.text.budget import Budget
from browser_lookup.text.languages import stop_words
from browser_lookup.text.sentences import ends_sentence
from browser_lookup.text.terms import fold, words

_ASKS = re.compile(
    r"\b(?:summar\w+|sum (?:it |this )?up|overview|gist|recap|synopsis|tl\W?dr|rundown"
    r"|(?:main|key|important) (?:point|idea|takeaway|finding|topic|theme)s?|takeaways|highlights"
    r"|what(?: is|'s|’s) (?:it|this|that|the)(?: \w+)? about|what does (?:it|this|the)(?: \w+)? say"
    r"|zusammenfass\w+|überblick|resum(?:en|e|ir|o)|résum\w+|riassunto|samenvatting|кратко)\b"
    r"|요약\w*|要約\w*|[总總][结結]\w*|摘要|概要"
)
_NO_SUBJECT = """all article book brief briefly content contents doc document entire file full
    general give link make page paper pdf post provide quick report short site text thread url video
    web website whole write"""
_SHORTEST_LEAD = 25
_MOST_RUNS = 20
"""A longer paragraph is a whole text without breaks."""
_LONGEST_LEAD = 3
_BOOK_PAGES = 12
_MOST_TRIES = 600

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Overview:
    blocks: Blocks
    markdown: str
    sections: int
    sections_shown: int


def asks_for_overview(query: str) -> bool:
    """ "Main points of the article" does; "summary statistics" names a subject."""
    rest, asks = _ASKS.subn(" ", fold(query))
    return bool(asks) and stop_words("en").union(_NO_SUBJECT.split()).issuperset(words(rest))


def overview(content: Content, budget: Budget, *, links: bool = False) -> Overview:
    """Empty for a document without prose, such as a table of data."""
    page = CutPage(content)
    prose = _prose(page)
    sections = _sections(page, prose)
    markdown, chosen = fitted(
        page, partial(_choose, page, prose, sections), budget, links=links, counts=False
    )
    positions = page.positions
    shown = {number for index in chosen for number in positions.above(page.pieces[index].node)}
    blocks = quote(page, chosen, counts=False)
    return Overview(blocks, markdown, len(sections), len(shown.intersection(sections)))


def _prose(page: CutPage) -> list[int]:
    """The pieces that open a paragraph of whole sentences. Contents lists and covers have none."""
    positions, pieces = page.positions, page.pieces
    found = []
    for index in page.main_pieces:
        piece, node = pieces[index], positions.nodes[pieces[index].node]
        runs = len(page.within(piece.node))
        opens = not piece.start or runs > _MOST_RUNS
        is_prose = isinstance(node, Verbatim) or (isinstance(node, Paragraph) and opens)
        if (
            is_prose
            and len(piece.text.encode(errors="replace")) >= _SHORTEST_LEAD
            # In a PDF, a paragraph may be the rest of one that a figure interrupted.
            and (not piece.text[0].islower() or positions.elders[piece.node] is None)
            and (ends_sentence(piece.text) or leads_on(piece.text) or runs > 1)
            and positions.nearest(piece.node, Note) is None
            and not page.is_aside(index)
        ):
            found.append(index)
    if found and positions.nodes[pieces[found[-1]].node].page > _BOOK_PAGES:
        # What stands on a book's first two pages is its title and its copyright.
        return [index for index in found if positions.nodes[pieces[index].node].page > 2]
    return found


def _sections(page: CutPage, prose: Sequence[int]) -> dict[int, int]:
    """Each section that has prose, with the first of it."""
    leads = {}
    for number, node in enumerate(page.positions.nodes):
        if isinstance(node, Section):
            at = bisect_left(prose, (inside := page.within(number)).start)
            if at < len(prose) and prose[at] in inside:
                leads[number] = prose[at]
    return leads


def _choose(page: CutPage, prose: Sequence[int], leads: dict[int, int], room: Budget) -> set[int]:
    """Level by level from the top; then longer leads; then paragraphs from all over."""
    levels = defaultdict(list)
    for section, lead in leads.items():
        levels[sum(1 for _ in page.positions.above(section))].append(lead)
    basket = Basket([page], room, [0])

    def take(indexes: Sequence[int]) -> None:
        for index in _evenly(indexes):
            basket.take(0, with_governors(page, index))

    def rest_of_paragraph(index: int) -> range:
        return range(index + 1, page.within(page.pieces[index].node).stop)

    take(prose[:1])
    for depth in sorted(levels):
        take(levels[depth])
    for step in range(_LONGEST_LEAD):
        taken = sorted(basket.chosen.get(0, set()).intersection(leads.values()))
        take([more for lead in taken for more in rest_of_paragraph(lead)[step : step + 1]])
    take(prose)
    return basket.chosen.get(0, set())


def _evenly(items: Sequence[_T]) -> Iterator[_T]:
    """In an order of which every start is spread over the whole: both ends, then the middles."""
    yield from (*items[:1], *items[1:][-1:])
    gaps = [(0, len(items) - 1)]
    for low, high in gaps:
        if high - low > 1 and len(gaps) < _MOST_TRIES:
            yield items[middle := (low + high) // 2]
            gaps += (low, middle), (middle, high)
