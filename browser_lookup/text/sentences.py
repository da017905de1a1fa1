"""Where sentences end."""

import re
from collections.abc import Iterator

LONGEST = 420
"""Longer sentences are cut at a clause or a space, so that no single one eats a reply."""

_END = re.compile(r"""[.!?؟।]["'”’»)\]*_]{0,3} |[。！？][」』”）]{0,2}\s?""")
_ABBREVIATION = re.compile(
    r"(?:^|[ (.\"“])(?:[^\W\d]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt"
    r"|Inc|Corp|Co|Ltd|Bros|No|Nr|Vol|Fig|vs|ca|approx|bzw|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$"
    r"|^\d{1,3}$|[a-z]str$"
    r"|\b(?:[AaIi]m|[Dd]e[mnrs]|[Dd]as|[Vv]om|[Zz]um|[Aa]b|bis) \d\d?$"  # German ordinals
)
_BREAKS = ("; ", "；", ": ", " — ", ", ", "，", "、", "، ", " ")


def sentences(paragraph: str) -> Iterator[str]:
    """The sentences of one line of prose. Joined with nothing between, they give the line back."""
    start = 0
    for end in _END.finditer(paragraph):
        if not _is_false_end(paragraph, end):
            yield from within_limit(paragraph[start : end.end()])
            start = end.end()
    if start < len(paragraph):
        yield from within_limit(paragraph[start:])


def _is_false_end(paragraph: str, end: re.Match[str]) -> bool:
    if paragraph[end.end() : end.end() + 1].islower() and end[0][0].isascii():
        return True
    stop = end.start()
    return end[0] == ". " and bool(_ABBREVIATION.search(paragraph, max(stop - 7, 0), stop))


def within_limit(text: str) -> Iterator[str]:
    start = 0
    # A character of Chinese or Korean says about twice as much as a letter.
    dense = not text.isascii() and len(text.encode(errors="replace")) > 2 * len(text)
    longest = LONGEST // 2 if dense else LONGEST
    while len(text) - start > longest:
        earliest, latest = start + longest // 3, start + longest * 3 // 4
        found = ((text.rfind(mark, earliest, latest), mark) for mark in _BREAKS)
        end = next((at + len(mark) for at, mark in found if at >= 0), latest)
        yield text[start:end]
        start = end
    yield text[start:]
