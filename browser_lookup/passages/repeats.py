"""Telling when a piece only says again what another has said."""

from collections import defaultdict

from browser_lookup.document.blocks import Code, Entry, Paragraph, Verbatim
from browser_lookup.passages.pieces import CutPage
from browser_lookup.text.numbers import NUMERAL
from browser_lookup.text.terms import character_pairs, denials, fold, words

_FEWEST_WORDS = 7
_NEW_WORDS_ALLOWED = 0.12


class Said:
    """The pieces chosen so far."""

    def __init__(self) -> None:
        self._wordings: defaultdict[object, list[set[str]]] = defaultdict(list)

    def is_new(self, page: CutPage, index: int) -> bool:
        claim, wording = _claim_and_wording(page, index)
        allowed = _NEW_WORDS_ALLOWED * len(wording)
        text = page.pieces[index].text
        names = fold(" ".join(word for word in text.split() if not word.islower()))
        for earlier in self._wordings[claim]:
            added = wording - earlier
            if len(added) <= allowed and not any(word in names for word in added):
                return False
        return True

    def add(self, page: CutPage, index: int) -> None:
        claim, wording = _claim_and_wording(page, index)
        self._wordings[claim].append(wording)


def _claim_and_wording(page: CutPage, index: int) -> tuple[object, set[str]]:
    piece, positions = page.pieces[index], page.positions
    node, folded = positions.nodes[piece.node], fold(piece.text).strip()
    wording = {*words(folded), *character_pairs(folded)}
    if isinstance(node, Code | Verbatim):
        return piece.text, wording
    above = list(positions.above(piece.node))
    describes = any(isinstance(positions.nodes[number], Entry) for number in above)
    if describes or not isinstance(node, Paragraph) or len(wording) < _FEWEST_WORDS:
        # "Price: $20" means something else under another heading.
        return (page.title, *(positions.texts[number] for number in above), folded), wording
    # Sentences that differ in a number or a denial disagree, however alike they are otherwise.
    return (*NUMERAL.findall(folded), *denials(folded)), wording
