"""The parts of one page that are about a query."""

from browser_lookup.passages.matching import match_page
from browser_lookup.passages.packing import pack
from browser_lookup.passages.question import Question
from browser_lookup.passages.quoting import join_passages, quote
from browser_lookup.passages.ranking import rank
from browser_lookup.text.budget import Budget


def excerpt(
    markdown: str, query: str, budget: Budget, *, title: str = "", remainder: str = ""
) -> str:
    """The best passages that fit, in page order; "" when nothing matches."""
    question = Question.parse(query)
    page = match_page(question, markdown, title=title, remainder=remainder)
    if not page.matches:
        return ""
    ranking = rank(question, [page], budget.limit)
    room = budget
    while chosen := pack([ranking], [page], room, page_costs=[0]):
        text = join_passages(quote(page.pieces, chosen[0], title))
        if budget.fits(text):
            return text
        room = room.less(budget.cost(text) - budget.limit)
    best = max(ranking, key=lambda candidate: candidate.odds, default=None)
    return budget.cut(page.pieces[best.piece].text.strip()) if best else ""
