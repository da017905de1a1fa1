"""Chosen pieces to readable passages: under their heading, with their table header or fence."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from browser_lookup.passages.cutting import LIST_ITEM, Piece, is_term

GAP = " … "

_BLOCK_STARTS = ("#", "|", "```", "~~~")
_PUNCTUATION = re.compile(r"\W+")


def headings_over(piece: Piece, title: str, shown: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The two nearest, since "Prices" says little without "Pro plan" over it.

    `shown` stood over the passage before. Those are not repeated, and nor is the page's own name.
    """
    path = piece.headings
    start = sum(path[:depth] == shown[:depth] for depth in range(1, len(path) + 1))
    if path and not shown and _names_page(path[0], title):
        start = 1
    return path[max(start, len(path) - 2) :]


def _names_page(heading: str, title: str) -> bool:
    name, title = (_PUNCTUATION.sub("", text).casefold() for text in (heading, title))
    return name in title and (heading.startswith("# ") or 2 * len(name) > len(title))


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
        headings = headings_over(first, title, shown)
        shown = first.headings
        text = "".join(piece.text for piece in run).strip("\n").rstrip()
        passages.append("\n".join(filter(None, (*headings, first.opening, text, first.closing))))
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
        apart = (
            passage.startswith(_BLOCK_STARTS)
            or before.endswith(_BLOCK_STARTS[1:])
            or LIST_ITEM.match(passage)
            or is_term(passage.partition("\n")[0] + "\n")
        )
        # On the same line, it would pass for the rest of that item.
        after_item = LIST_ITEM.match(before.rpartition("\n")[2])
        parts += ("\n" if apart else f"\n{GAP.lstrip()}" if after_item else GAP, passage)
    return "".join(parts)
