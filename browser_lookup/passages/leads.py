"""Which earlier piece says what a piece is about, so that the two are never quoted apart."""

import re
from collections.abc import Sequence

from browser_lookup.passages.cutting import Piece, is_term

_ITEM = re.compile(r"(?:[-*+|]|\d{1,3}[.)]) ")


def find_leads(pieces: Sequence[Piece]) -> dict[int, int]:
    """From a piece's index to that of its lead, which may have a lead of its own.

    A term, such as an option's name, leads everything up to the next term or heading. A line that
    ends in a colon or a question mark leads the next paragraph, list, table or code. The start of
    a list item or a long row leads its rest.
    """
    leads = {}
    term = introduction = item = None
    for index, piece in enumerate(pieces):
        before = pieces[max(index - 1, 0)]
        if piece.headings != before.headings:
            term = introduction = None
        elif term is not None and pieces[term].closing and piece.block != before.block:
            term = None
        if not index or before.text.endswith("\n"):
            if is_term(piece.text, in_code=bool(piece.closing)):
                term, introduction, item = index, None, None
                continue
            listed = bool(_ITEM.match(piece.text)) and not piece.closing
            item = index if listed else None
            goes_on = listed or (piece.opening and piece.block == before.block)
            if introduction != index - 1 and not goes_on:
                introduction = None
        # One introduction is never led by another, or a run of them would all be quoted.
        over = (item, None if piece.introduces and item is None else introduction, term)
        if (lead := next((at for at in over if at not in (None, index)), None)) is not None:
            leads[index] = lead
        if piece.introduces and not _next_is_item(pieces, index, item):
            introduction = index
    return leads


def _next_is_item(pieces: Sequence[Piece], index: int, item: int | None) -> bool:
    """In a list of questions, one does not lead to the next."""
    return item is not None and any(_ITEM.match(p.text) for p in pieces[index + 1 : index + 2])
