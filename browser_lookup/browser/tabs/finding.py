"""The lines of a snapshot that match some words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from textwrap import wrap

from browser_lookup.browser.tabs.reports import SnapshotLine, option_list
from browser_lookup.text.terms import fold_loosely

GAP = SnapshotLine("text", "…")
_CONTEXT_CHARS = 80
_EXCERPT_CHARS = 500


def shows(lines: Sequence[SnapshotLine], wanted: str) -> bool:
    """Whether a line other than an editor's holds the phrase."""
    phrase = fold_loosely(wanted)
    return any(phrase in _searched(line) for line in lines if line.role != "editor")


def matching(lines: Sequence[SnapshotLine], wanted: str) -> tuple[SnapshotLine, ...]:
    """The lines that hold the phrase, or else all of its words, each with its neighbours."""
    phrase = fold_loosely(wanted)
    words = set(phrase.split())
    texts = list(map(_searched, lines))
    hits = {at for at, text in enumerate(texts) if phrase in text}
    hits = hits or {at for at, text in enumerate(texts) if all(word in text for word in words)}
    hits = hits or _runs_holding(words, texts)
    shown = sorted({at for hit in hits for at in range(max(hit - 1, 0), min(hit + 3, len(lines)))})
    found: list[SnapshotLine] = []
    for previous, at in zip([None, *shown], shown, strict=False):
        if previous is not None and at > previous + 1:
            found.append(GAP)
        line = lines[at]
        if at not in hits and len(line.name) > _CONTEXT_CHARS:
            line = replace(line, name=line.name[:_CONTEXT_CHARS] + "…")
        found.append(_excerpt(line, phrase) if at in hits and line.whole else line)
    return tuple(found)


def _searched(line: SnapshotLine) -> str:
    words = f"{line.role} {line.name} {line.value} {line.state} {line.whole}"
    return fold_loosely(words if line.ref else line.name)


def _excerpt(line: SnapshotLine, phrase: str) -> SnapshotLine:
    """With the parts of its long value, or those of its options, that match."""
    parts = [part for row in line.whole.split("\n") for part in wrap(row, 2 * _CONTEXT_CHARS)]
    counts = [
        (phrase in text, sum(word in text for word in phrase.split()))
        for text in map(fold_loosely, parts)
    ]
    best = max(counts, default=(False, 0))
    if not best[1]:
        return line
    found = [part for part, count in zip(parts, counts, strict=True) if count == best]
    shown = [
        p
        for p, size in zip(found, accumulate(map(len, found)), strict=True)
        if size < _EXCERPT_CHARS
    ]
    more = [f"{len(found) - len(shown)} more"] * (len(shown) < len(found))
    if line.role == "select":
        return replace(line, state=f"matching options: {option_list(shown + more)}")
    return replace(line, value=f"… {' … '.join(shown + more)} …")


def _runs_holding(words: set[str], texts: Sequence[str]) -> set[int]:
    """A link in a sentence splits it into three lines."""
    hits: set[int] = set()
    for at in range(len(texts)):
        run = " ".join(texts[at : at + 3])
        if all(word in run for word in words):
            hits.update(range(at, min(at + 3, len(texts))))
    return hits
