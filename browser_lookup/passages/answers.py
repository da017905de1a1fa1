"""Whether a piece holds the kind of thing that a question asks for."""

import math
import re

from browser_lookup.passages.cutting import Piece
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.question import Question, Wanted
from browser_lookup.passages.terms import fold, words

_RIGHT_KIND = 2.0
_NAMES = 0.9
_FRAGMENT = 1.0
_MENU_ENTRY = 6.0
_SHORTEST_STATEMENT = 50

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
_PRICE = re.compile(r"[$€£¥₩₹] ?\d|\d ?(?:[€원円元]|만 ?원|USD|EUR|GBP|dollars|euros)")
_ITEM = re.compile(r"(?:[-*+]|\d{1,3}[.)]) ")
_LABELLED = re.compile(r"\||[^.:]{2,40}: ")


def answer_score(question: Question, page: MatchedPage, index: int) -> float:
    """What to add to the piece's log-odds."""
    piece = page.pieces[index]
    text = piece.text.rstrip()
    listed = bool(_ITEM.match(text))
    if question.wanted is Wanted.EXPLANATION and (piece.closing or listed):
        return _RIGHT_KIND * (0.75 if piece.closing else 0.5)
    score = _kind_score(question, text)
    if not _is_stray(text) or piece.closing or piece.introduces:
        return score
    if index >= page.main_pieces or question.known_words.issuperset(words(fold(text))):
        return score - _MENU_ENTRY
    return score if listed else score - _FRAGMENT


def _is_stray(text: str) -> bool:
    """Bylines, captions and menu entries are cheap, and would otherwise crowd out sentences."""
    short = len(text.encode(errors="replace")) < _SHORTEST_STATEMENT and text[-1:].isalnum()
    return short and not (_LABELLED.match(text) or _PRICE.search(text))


def figure_score(question: Question, piece: Piece) -> float:
    """What to add for a price or a specification."""
    if not _new(question, _NUMBER, piece.text):
        return 0
    return _RIGHT_KIND * (0.5 + bool(_LABELLED.match(piece.text)) + bool(_PRICE.search(piece.text)))


def _kind_score(question: Question, text: str) -> float:
    match question.wanted:
        case Wanted.DATE:
            return _RIGHT_KIND * bool(_new(question, _DATE, text))
        case Wanted.NUMBER:
            return _RIGHT_KIND * bool(_new(question, _NUMBER, _DATE.sub(" ", text)))
        case Wanted.PRICE:
            return _RIGHT_KIND * (bool(_new(question, _NUMBER, text)) + bool(_PRICE.search(text)))
        case Wanted.NAME:
            return _NAMES * math.log1p(len(_new(question, _NAME, text)))
        case Wanted.ANYTHING:
            return _NAMES / 2 * math.log1p(len(_new(question, _NAME, text)))
    return 0


def _new(question: Question, pattern: re.Pattern[str], text: str) -> set[str]:
    """What the pattern finds that the question did not itself say."""
    return {found.lower() for found in pattern.findall(text)} - question.known_words
