"""Whether a piece holds the kind of thing that a question asks for."""

import math
import re

from browser_lookup.passages.cutting import LIST_ITEM, Piece
from browser_lookup.passages.matching import MatchedPage, share_of
from browser_lookup.passages.prices import PRICE, is_price_tag
from browser_lookup.passages.question import Question, Wanted
from browser_lookup.text.terms import fold, words

_RIGHT_KIND = 2.0
_NAMES = 0.9
_FRAGMENT = 1.0
_MENU_ENTRY = 6.0
_SHORTEST_STATEMENT = 50
_SHORTEST_SENTENCE = 12
_LONGEST_SPECIFICATION = 60
_GOOD_SHARE = 0.7

_NAME = re.compile(r"(?<![\w’'])[A-ZÀ-ÞΑ-ΩА-Я][^\W\d_]+|[ァ-ー]{3,}")
_NUMBER = re.compile(
    r"\d+(?:[.,]\d+)*|[二三四五六七八九十百千萬万兩]+"
    r"|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|dozen|half|hundred|thousand)\b"
)
_DATE = re.compile(
    r"(?<![\d,.])(?:1\d|20)\d\d(?!\d)|\d ?[년年월月]|\bcentury\b"
    r"|\b(?:Jan|Feb|Aug|Sept|Oct|Nov|Dec)\."
    r"|\b(?:January|February|March|April|May|June|July|August|September|October|November|December)\b"
)
_LABELLED = re.compile(r"\||[^.:]{2,40}: ")


def answer_score(question: Question, page: MatchedPage, index: int) -> float:
    """What to add to the piece's log-odds."""
    piece = page.pieces[index]
    text = piece.text.rstrip()
    listed = bool(LIST_ITEM.match(text))
    if question.wanted is Wanted.EXPLANATION and (piece.closing or listed):
        return _RIGHT_KIND * (0.75 if piece.closing else 0.5)
    score = _kind_score(question, text)
    if question.wanted is Wanted.PRICE and index == page.own_price:
        score += _RIGHT_KIND
    if not _is_stray(text) or piece.closing or page.leads.get(index + 1) == index:
        return score
    if index >= page.main_pieces or question.known_words.issuperset(words(fold(text))):
        return score - _MENU_ENTRY
    if not listed and " " not in text and not any(page.held[max(index - 1, 0) : index + 1]):
        return score - _MENU_ENTRY  # a lone word, such as the name under a post
    return score if listed else score - _FRAGMENT


def seems_answered(question: Question, page: MatchedPage) -> bool:
    """Whether a statement holds most of the question, and any date, number or price asked for."""
    least = _RIGHT_KIND if question.wanted in (Wanted.DATE, Wanted.NUMBER, Wanted.PRICE) else 0
    return any(
        share_of(question, held, page.framed[index] | page.titled) >= _GOOD_SHARE
        and not page.pieces[index].text.rstrip().endswith(("?", "？"))
        and answer_score(question, page, index) >= least
        for index, held in enumerate(page.held)
        if held
    )


def _is_stray(text: str) -> bool:
    """Bylines, captions and menu entries are cheap, and would otherwise crowd out sentences."""
    shortest = _SHORTEST_STATEMENT if text[-1:].isalnum() else _SHORTEST_SENTENCE
    short = len(text.encode(errors="replace")) < shortest
    return short and not (_LABELLED.match(text) or PRICE.search(text))


def is_clutter(question: Question, page: MatchedPage, index: int) -> bool:
    """What a shop puts around its product: other goods, and above all their prices."""
    piece, in_margin = page.pieces[index], index >= page.main_pieces
    if index == page.own_price or (page.held[index] | page.framed[index]) & ~page.titled:
        return False
    if is_price_tag(piece):
        heads_section = page.pieces[index - 1].headings != piece.headings
        return in_margin or (question.compares and not (heads_section or index in page.leads))
    if not question.compares:
        return False
    is_specification = _LABELLED.match(piece.text) and len(piece.text) <= _LONGEST_SPECIFICATION
    return (in_margin and not is_specification) or piece.text.startswith("#")


def figure_score(question: Question, piece: Piece) -> float:
    """What to add for a price or a specification."""
    if not _new(question, _NUMBER, piece.text):
        return 0
    return _RIGHT_KIND * (0.5 + bool(_LABELLED.match(piece.text)) + bool(PRICE.search(piece.text)))


def _kind_score(question: Question, text: str) -> float:
    match question.wanted:
        case Wanted.DATE:
            return _RIGHT_KIND * bool(_new(question, _DATE, text))
        case Wanted.NUMBER:
            return _RIGHT_KIND * bool(_new(question, _NUMBER, _DATE.sub(" ", text)))
        case Wanted.PRICE:
            return _RIGHT_KIND * (bool(_new(question, _NUMBER, text)) + bool(PRICE.search(text)))
        case Wanted.NAME:
            return _NAMES * math.log1p(len(_new(question, _NAME, text)))
        case Wanted.ANYTHING:
            return _NAMES / 2 * math.log1p(len(_new(question, _NAME, text)))
    return 0


def _new(question: Question, pattern: re.Pattern[str], text: str) -> set[str]:
    """What the pattern finds that the question did not itself say."""
    return {found.lower() for found in pattern.findall(text)} - question.known_words
