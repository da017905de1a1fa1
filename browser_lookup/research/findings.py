"""What became of one search result: its page, matched with the question, or else its snippet."""

from dataclasses import dataclass
from datetime import date, datetime

from browser_lookup.document.blocks import paragraph
from browser_lookup.document.content import Content
from browser_lookup.passages.answers import seems_answered
from browser_lookup.passages.matching import MatchedPage, match_page
from browser_lookup.passages.question import Question
from browser_lookup.read.document import Document
from browser_lookup.research.evidence import Source
from browser_lookup.search.results import SearchResult

_LONGEST_SNIPPET = 400


@dataclass(frozen=True, slots=True)
class Finding:
    source: Source
    """Without passages: those are chosen once every page is in."""
    page: MatchedPage
    last_changed: date | None
    retrieved: datetime | None = None
    """None when the page was not read."""
    notes: tuple[str, ...] = ()
    seems_to_answer: bool = False


def from_document(question: Question, result: SearchResult, document: Document) -> Finding:
    content, stated = document.content, document.content.metadata
    title = stated.title or result.title
    page = match_page(question, content, title)
    if not page.matches or document.is_provisional:
        # The provider may have seen other text: we got a consent wall, say, or half a page.
        snippet = from_snippet(question, result, "the page's text did not match")
        trusted = page.titled and not document.is_provisional
        if not page.held or (snippet.page.best_share > 2 * page.best_share and not trusted):
            return snippet
    published = stated.published or _day(result.published)
    return Finding(
        Source(document.url, title, (), published),
        page,
        last_changed=stated.updated or published,
        retrieved=document.retrieved,
        notes=document.notes + (document.endnotes[:1] if document.is_provisional else ()),
        seems_to_answer=seems_answered(question, page),
    )


def from_snippet(question: Question, result: SearchResult, reason: str) -> Finding:
    published = _day(result.published)
    page = match_page(
        question, Content((paragraph(result.snippet[:_LONGEST_SNIPPET]),)), result.title
    )
    return Finding(Source(result.url, result.title, (), published, reason), page, published)


def _day(moment: datetime | None) -> date | None:
    return moment.date() if moment else None
