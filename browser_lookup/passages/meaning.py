"""The signals that need the sentence model."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from browser_lookup.document.blocks import Entry
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.signals import Signals

_LONGEST_LABEL = 60
_SCALE = 5
"""Gives cosines the range of the other signals, so that fitting penalises all alike."""

PagePiece = tuple[CutPage, int]


def texts_to_embed(pieces: Sequence[PagePiece], most_chars: int) -> list[str]:
    """For as many of these pieces, from the first, as `most_chars` of text allow."""
    texts = []
    for page, index in pieces:
        texts.append(_in_context(page, index))
        if (most_chars := most_chars - len(texts[-1])) < 0:
            break
    return texts


def meaning_signals(
    pieces: Sequence[PagePiece], cosines: Mapping[PagePiece, float]
) -> dict[PagePiece, Signals]:
    """A piece that was not embedded is taken to be an average one, and marked."""
    mean = fmean(cosines.values())
    known = {piece: _SCALE * (cosine - mean) for piece, cosine in cosines.items()}
    best: dict[PagePiece, float] = {}
    for piece, above_mean in known.items():
        whole = _whole(*piece)
        best[whole] = max(best.get(whole, -1), above_mean)
    return {
        (page, index): {
            "meaning": known.get((page, index), 0),
            "meaning of its whole": best.get(_whole(page, index), 0),
            "meaning of neighbours": max(known.get((page, index + step), 0) for step in (-1, 0, 1)),
            "not embedded": (page, index) not in known,
        }
        for page, index in pieces
    }


def _whole(page: CutPage, index: int) -> PagePiece:
    """Its entry, or else its own node."""
    node = page.pieces[index].node
    entry = page.positions.nearest(node, Entry)
    return page, node if entry is None else entry


def _in_context(page: CutPage, index: int) -> str:
    piece, positions = page.pieces[index], page.positions
    label = next(filter(None, (positions.texts[n] for n in positions.above(piece.node))), "")
    return f"{label[:_LONGEST_LABEL]}: {piece.text}" if label else piece.text
