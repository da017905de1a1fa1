"""Prices and specifications, which seldom use a question's words, and belong to one product."""

import re

from browser_lookup.document.blocks import Code, Paragraph, Row, Section
from browser_lookup.passages.answers import has_new_number
from browser_lookup.passages.context import leads_on
from browser_lookup.passages.matching import MatchedPage
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.question import Question, names
from browser_lookup.text.numbers import has_price
from browser_lookup.text.terms import fold, stems, words

_LONGEST_TAG = 36
_LONGEST_SPECIFICATION = 60
_LABELLED = re.compile(r"[^.:]{2,40}: ")
# Log-odds, set by judgement: no data set has comparisons to fit them on.
_OWN_PAGE = 2.0
_FIGURE = 2.0


def is_price_tag(page: CutPage, index: int) -> bool:
    """A price on a line of its own, which does not say what it is the price of."""
    piece = page.pieces[index]
    is_line = isinstance(page.positions.nodes[piece.node], Paragraph)
    return is_line and len(piece.text) <= _LONGEST_TAG and has_price(piece.text)


def own_price(page: CutPage) -> int | None:
    """The first price tag. On a shop's page, the later ones are mostly for other goods."""
    return next((index for index in range(len(page.pieces)) if is_price_tag(page, index)), None)


def is_clutter(question: Question, page: MatchedPage, index: int) -> bool:
    """Menus, contents, and what a shop puts around its product: other goods and their prices."""
    cut = page.cut
    node, in_margin = cut.pieces[index].node, index >= cut.main_pieces.stop
    if in_margin and not question.compares and _is_padding(question, page, index):
        return True
    if cut.is_in_contents(index) and not page.framed[index] & ~page.titled:
        return True
    is_code = isinstance(cut.positions.nodes[node], Code)
    if is_code and not any(map(str.isalnum, cut.pieces[index].text)):  # a closing brace
        return True
    if (page.held[index] | page.framed[index]) & ~page.titled:
        return False
    if is_price_tag(cut, index):
        is_named = cut.positions.elders[node] is None or leads_on(cut.pieces[index - 1].text)
        return in_margin or (question.compares and not is_named)
    is_priced = index + 1 < len(cut.pieces) and is_price_tag(cut, index + 1)
    is_specification = _is_labelled(cut, index) and (
        len(cut.pieces[index].text) <= _LONGEST_SPECIFICATION
    )
    return question.compares and (
        is_priced
        or (in_margin and not is_specification)
        or isinstance(cut.positions.nodes[node], Section)
    )


def _is_padding(question: Question, page: MatchedPage, index: int) -> bool:
    """It only echoes the question; or it holds none of it, and is no figure under a label."""
    text = page.cut.pieces[index].text
    if page.held[index] or page.framed[index]:
        said = words(fold(text))
        return bool(said) and set(stems(said, question.language)) <= set(question.terms)
    return not (page.held[index - 1] and has_new_number(question, text))


def side_bonus(side: Question, page: MatchedPage, index: int) -> float | None:
    """What to add for one side of a comparison. None for a piece that is not about that side."""
    is_own_page = names(page.titled, side.subject) and not names(page.titled, side.rivals)
    if not (is_own_page or names(page.held[index] | page.framed[index], side.subject)):
        return None
    text = page.cut.pieces[index].text
    figures = has_new_number(side, text) * (0.5 + _is_labelled(page.cut, index) + has_price(text))
    return _OWN_PAGE * is_own_page + _FIGURE * figures


def _is_labelled(page: CutPage, index: int) -> bool:
    piece = page.pieces[index]
    return isinstance(page.positions.nodes[piece.node], Row) or bool(_LABELLED.match(piece.text))
