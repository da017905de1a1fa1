"""Recognising prices."""

import re

from browser_lookup.passages.cutting import Piece

PRICE = re.compile(r"[$€£¥₩₹] ?\d|\d ?(?:[€원円元]|만 ?원|USD|EUR|GBP|dollars|euros)")
_LONGEST_TAG = 36


def is_price_tag(piece: Piece) -> bool:
    """A price on a line of its own, which does not say what it is the price of."""
    return len(piece.text) <= _LONGEST_TAG and not piece.opening and bool(PRICE.search(piece.text))
