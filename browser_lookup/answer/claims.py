"""An answer, cut into statements with the sources that each one cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from browser_lookup.passages.sentences import sentences

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_LIST_NUMBER = re.compile(r"^[\s>#*]*\d{1,3}[.)]\s")

# [1], [1, 2], [1-3], [Source 1], [^1] and 【1】. web/static/markdown.js draws the same marks.
_ITEM = r"(?:\^|[Ss]ources? ?)?\d{1,3}"
_MARK = re.compile(rf"[\[【]{_ITEM}(?: ?[,;，–-] ?{_ITEM}){{0,20}}[\]】]")
_MARKS_AFTER_STOP = re.compile(rf"""([.!?。！？]["”»」]?)((?: ?{_MARK.pattern})+)""")
_RANGE = re.compile(r"(\d+)(?: ?[–-] ?(\d+))?")


@dataclass(frozen=True)
class Claim:
    text: str
    cited: tuple[int, ...]


def claims(answer: str) -> list[Claim]:
    """Code is left out: `items[0]` is no citation, and its numbers state no facts."""
    lines = _CODE.sub("…", answer).splitlines()
    return [claim for line in lines for claim in _claims_of_paragraph(_LIST_NUMBER.sub("", line))]


def _claims_of_paragraph(paragraph: str) -> Iterator[Claim]:
    """A citation covers its own sentence and the uncited ones before it."""
    text = ""
    for sentence in sentences(_MARKS_AFTER_STOP.sub(r"\2\1", paragraph)):
        text += _MARK.sub(" ", sentence)
        if marks := _MARK.findall(sentence):
            yield Claim(text, tuple(dict.fromkeys(_numbers(" ".join(marks)))))
            text = ""
    if text.strip():
        yield Claim(text, ())


def _numbers(marks: str) -> Iterator[int]:
    for first, last in _RANGE.findall(marks):
        yield from range(int(first), int(last or first) + 1) or (int(first), int(last))
