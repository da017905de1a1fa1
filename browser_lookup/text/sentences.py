"""Where sentences end."""

import re
from collections.abc import Iterator

LONGEST = 420
"""Longer sentences are cut at a clause or a space, so that no single one eats a reply."""

_END = re.compile(r"""[.!?؟।]["'”’»)\]*_]{0,3}(?:\s|$)|[。！？][」』”）]{0,2}\s?""")
_CLAUSE_END = re.compile(r"(?<![.,;:!?”…])[.,;:!?”…]++(?: |$)|[。，、；！？]")
_ABBREVIATION = re.compile(
    r"(?:^|[ (.\"“])(?:[^\W\d]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt"
    r"|Inc|Corp|Co|Ltd|Bros|No|Nr|Vol|Fig|al|vs|ca|approx|bzw|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$"
    r"|^\d{1,3}$|[a-z]str$"
    r"|\b(?:[AaIi]m|[Dd]e[mnrs]|[Dd]as|[Vv]om|[Zz]um|[Aa]b|bis) \d\d?$"  # German ordinals
)
_BREAKS = ("; ", "；", ": ", " — ", ", ", "，", "、", "، ", " ")


def sentences(paragraph: str) -> Iterator[str]:
    """As `whole_sentences`, with the overlong ones cut."""
    for sentence in whole_sentences(paragraph):
        yield from within_limit(sentence)


def whole_sentences(paragraph: str) -> Iterator[str]:
    """The sentences of some prose. Joined with nothing between, they give it back."""
    start = 0
    for end in _ends(paragraph, 0, len(paragraph)):
        yield paragraph[start:end]
        start = end
    if start < len(paragraph):
        yield paragraph[start:]


def ends_sentence(text: str) -> bool:
    text = text.rstrip()
    return len(text) in _ends(text, max(len(text) - 4, 0), len(text))


def clauses(text: str) -> list[str]:
    """Without the punctuation between them."""
    return [clause for clause in _CLAUSE_END.split(text) if clause.strip()]


def cut_point(text: str, limit: int) -> int:
    """Where to cut prose to at most `limit` characters: after a sentence, a clause or a word."""
    if len(text) <= limit:
        return len(text)
    earliest = limit // 2
    return max(_ends(text, earliest, limit), default=0) or _break_between(text, earliest, limit)


def within_limit(text: str) -> Iterator[str]:
    start = 0
    # A character of Chinese or Korean says about twice as much as a letter.
    dense = not text.isascii() and len(text.encode(errors="replace")) > 2 * len(text)
    longest = LONGEST // 2 if dense else LONGEST
    while len(text) - start > longest:
        end = _break_between(text, start + longest // 3, start + longest * 3 // 4)
        yield text[start:end]
        start = end
    yield text[start:]


def _ends(text: str, earliest: int, latest: int) -> Iterator[int]:
    # One more character is searched, lest the point in "3.5" seem to end the text.
    for end in _END.finditer(text, earliest, latest + 1):
        stop, after = end.span()
        runs_on = text[after : after + 1].islower() and text[stop].isascii()
        shortened = end[0].rstrip() == "." and _ABBREVIATION.search(text, max(stop - 7, 0), stop)
        if after <= latest and not (runs_on or shortened):
            yield after


def _break_between(text: str, earliest: int, latest: int) -> int:
    found = ((text.rfind(mark, earliest, latest), mark) for mark in _BREAKS)
    return next((at + len(mark) for at, mark in found if at >= 0), latest)
