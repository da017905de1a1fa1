"""The parts of one page that are about a query."""

from browser_lookup.passages.budget import Budget
from browser_lookup.passages.matching import match_page
from browser_lookup.passages.packing import pack
from browser_lookup.passages.question import Question
from browser_lookup.passages.quoting import join_passages, quote
from browser_lookup.passages.ranking import rank


def excerpt(
    markdown: str, query: str, budget: Budget, *, title: str = "", remainder: str = ""
) -> str:
    """The best passages that fit, in page order; "" when nothing matches."""
    question = Question.parse(query)
    page = match_page(question, markdown, title=title, remainder=remainder)
    chosen = pack([rank(question, [page])], [page], budget, page_costs=[0])
    return join_passages(quote(page.pieces, (candidate.piece for candidate in chosen), title))
