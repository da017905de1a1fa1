"""Telling when a piece only says again what another has said."""

import re
from collections import defaultdict

from browser_lookup.passages.cutting import LIST_ITEM, Piece
from browser_lookup.text.terms import character_pairs, fold, words

_FEWEST_WORDS = 7
_NEW_WORDS_ALLOWED = 0.12
# Sentences that differ in a number or a denial disagree, however alike they are otherwise.
_DECISIVE = re.compile(
    r"\d+|\b(?:no|not|never|cannot)\b|n['’]t\b"
    r"|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)(?:teen|ty)|hundred|thousand|(?:m|b|tr)illion)\b"
)


class Said:
    """The pieces chosen so far."""

    def __init__(self) -> None:
        self._wordings: defaultdict[object, list[set[str]]] = defaultdict(list)

    def is_new(self, piece: Piece, title: str) -> bool:
        claim, wording = _claim_and_wording(piece, title)
        allowed = _NEW_WORDS_ALLOWED * len(wording)
        names = fold(" ".join(word for word in piece.text.split() if not word.islower()))
        for earlier in self._wordings[claim]:
            added = wording - earlier
            if len(added) <= allowed and not any(word in names for word in added):
                return False
        return True

    def add(self, piece: Piece, title: str) -> None:
        claim, wording = _claim_and_wording(piece, title)
        self._wordings[claim].append(wording)


def _claim_and_wording(piece: Piece, title: str) -> tuple[object, set[str]]:
    marker = LIST_ITEM.match(piece.text)
    folded = fold(piece.text[marker.end() if marker else 0 :]).strip()
    wording = {*words(folded), *character_pairs(folded)}
    if piece.closing:
        return piece.text, wording
    if piece.opening or len(wording) < _FEWEST_WORDS:
        # "Price: $20" means something else under another heading.
        return (title, piece.headings, piece.opening, folded), wording
    return tuple(_DECISIVE.findall(folded)), wording
