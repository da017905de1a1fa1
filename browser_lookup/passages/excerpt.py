"""The parts of one page that are about a query."""

from browser_lookup.document.content import Content
from browser_lookup.document.writer import write
from browser_lookup.passages.matching import match_page
from browser_lookup.passages.packing import pack
from browser_lookup.passages.question import Question
from browser_lookup.passages.quoting import quote
from browser_lookup.passages.ranking import rank
from browser_lookup.text.budget import Budget


def excerpt(content: Content, query: str, budget: Budget, *, links: bool = False) -> str:
    """The best passages that fit, in page order; "" when nothing matches, or nothing fits."""
    question = Question.parse(query)
    page = match_page(question, content)
    if not page.matches:
        return ""
    ranking = rank(question, [page], budget.limit)
    room = budget
    while chosen := pack([ranking], [page], room, page_costs=[0]):
        text = write(quote(page.cut, chosen[0]), links=links)
        if budget.fits(text):
            return text
        room = room.less(max(room.limit - room.limit * budget.limit // budget.cost(text), 10))
    return ""
