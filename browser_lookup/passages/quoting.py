"""Chosen pieces to readable passages: under their heading, with their table header or fence."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from browser_lookup.passages.cutting import Piece

GAP = " … "

_BLOCK_STARTS = ("#", "|", "```", "~~~", "- ", "* ", "> ")


def heading_of(piece: Piece, title: str) -> str:
    """The heading to show above a piece: its nearest, unless the page's title says the same."""
    heading = piece.headings[-1] if piece.headings else ""
    return "" if heading.lstrip("# ") in title else heading


def quote(pieces: Sequence[Piece], chosen: Iterable[int], title: str = "") -> tuple[str, ...]:
    """The chosen pieces in page order, those that belong together as one passage."""
    runs: list[list[Piece]] = []
    for previous, index in pairwise([-1, *sorted(chosen)]):
        piece = pieces[index]
        if runs and _continues(pieces[previous], piece, adjacent=index == previous + 1):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    passages = []
    shown: tuple[str, ...] = ()
    for run in runs:
        first = run[0]
        heading = heading_of(first, title) if first.headings != shown else ""
        shown = first.headings
        text = "".join(piece.text for piece in run).strip("\n").rstrip()
        passages.append("\n".join(filter(None, (heading, first.opening, text, first.closing))))
    return tuple(passages)


def _continues(before: Piece, piece: Piece, *, adjacent: bool) -> bool:
    if before.block == piece.block and before.text.endswith("|\n") and piece.text.startswith("|"):
        return adjacent or not piece.closing  # rows share a header, however far apart
    if before.opening or piece.opening:
        return adjacent and before.block == piece.block
    return adjacent and before.headings == piece.headings


def join_passages(passages: Sequence[str]) -> str:
    """One text, with an ellipsis where prose was left out and a new line around anything else."""
    parts = list(passages[:1])
    for before, passage in pairwise(passages):
        apart = passage.startswith(_BLOCK_STARTS) or before.endswith(("|", "```", "~~~"))
        parts += ("\n" if apart else GAP, passage)
    return "".join(parts)
