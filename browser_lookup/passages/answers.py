"""Whether a piece holds the kind of thing that a question asks for."""

import re

from browser_lookup.passages.matching import MatchedPage, share_of
from browser_lookup.passages.question import Question, Wanted
from browser_lookup.text.dates import has_date
from browser_lookup.text.numbers import NUMERAL, has_price

_ANSWERING_SHARE = 0.7
_NAME = re.compile(r"(?<![\w’'])[A-ZÀ-ÞΑ-ΩА-Я][^\W\d_]+|[ァ-ー]{3,}")


def new_names(question: Question, text: str) -> int:
    """How many capitalised words it has that the question did not itself say."""
    return len({name.lower() for name in _NAME.findall(text)} - question.known_words)


def has_new_number(question: Question, text: str) -> bool:
    return not question.known_words.issuperset(NUMERAL.findall(text))


def is_of_kind(question: Question, text: str) -> bool | None:
    """None when the question asks for no kind that can be recognised."""
    match question.wanted:
        case Wanted.DATE:
            return has_date(text)
        case Wanted.NUMBER:
            return has_new_number(question, text)
        case Wanted.PRICE:
            return has_price(text) or has_new_number(question, text)
    return None


def seems_answered(question: Question, page: MatchedPage) -> bool:
    """Whether a statement holds most of the question, and any date, number or price asked for."""
    return any(
        share_of(question, held, framed | page.titled) >= _ANSWERING_SHARE
        and not piece.text.rstrip().endswith(("?", "？"))
        and is_of_kind(question, piece.text) is not False
        for piece, held, framed in zip(page.cut.pieces, page.held, page.framed, strict=True)
        if held
    )
