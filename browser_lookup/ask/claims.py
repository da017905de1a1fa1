"""An answer, cut into statements with the sources that each one cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from browser_lookup.text.sentences import sentences

_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)
_LIST_ITEM = re.compile(r"\s*(?:[-*+•|]|\d{1,3}[.)])\s")
_LINE_NUMBER = re.compile(r"^[\s>#*+•-]*(?:Step \d{1,2}[:.]|\d{1,3}[.)、](?!\d))")
_INLINE_NUMBER = re.compile(r"(?:^|(?<=[:;,.] )|(?<= and ))\(?\d\) ")

# [1], [1, 2], [1-3], [^1], [Source: 1], 【1†L4】, (source 1) and "according to source 1".
# web/static/markdown.js draws the same marks.
_LABEL = r"(?:[Ss]ources?|SOURCES?|Quellen?|[Ff]uentes?|[Ии]сточник|출처|来源|來源|出典):? ?"
_ITEM = rf"(?:{_LABEL})?[#^]?\d{{1,3}}"
_MORE = rf"(?:(?:,? and | ?[,;，、‑–-] ?){_ITEM}){{0,20}}"
_MARK = re.compile(
    rf"\\?[\[【［] ?{_ITEM}{_MORE}(?:†[^\]】]{{0,30}})? ?\\?[\]】］]"
    rf"|[(（]{_LABEL}\d{{1,3}}{_MORE}[)）]"
    r"|(?:(?<![Oo]pen[ -])\bS|(?<=\bto )s)ources? \d\d?(?:(?:, \d\d?){0,9},? and \d\d?)?"
    r"(?![.,]?\d)"
)
_MARKS_AFTER_STOP = re.compile(rf"""([.!?。！？]["”»」]?)((?: ?(?!S)(?:{_MARK.pattern}))+)""")
_LINE_OF_MARKS = re.compile(rf"\n(?=(?: ?(?:{_MARK.pattern})){{1,20}}[ .]*$)", re.MULTILINE)
_RANGE = re.compile(r"(\d+)(?: ?[‑–-] ?(\d+))?")


@dataclass(frozen=True)
class Claim:
    text: str
    cited: tuple[int, ...]


def claims(answer: str) -> list[Claim]:
    """Code is left out: `items[0]` is no citation, and its numbers state no facts."""
    found: list[Claim] = []
    introduction: tuple[int, ...] = ()  # what the line before a list cites
    for line in _LINE_OF_MARKS.sub(" ", _CODE.sub("…", answer)).splitlines():
        stated = list(_claims_of_paragraph(_LINE_NUMBER.sub("", line)))
        if _LIST_ITEM.match(line):
            stated = [replace(claim, cited=claim.cited or introduction) for claim in stated]
        elif stated:
            introduction = stated[-1].cited if re.search("[:：]", stated[-1].text[-6:]) else ()
        found += stated
    return found


def _claims_of_paragraph(paragraph: str) -> Iterator[Claim]:
    """A citation covers its own sentence and the uncited ones before it."""
    text = ""
    for sentence in sentences(_MARKS_AFTER_STOP.sub(r"\2\1", paragraph)):
        text += _INLINE_NUMBER.sub("", _MARK.sub(" ", sentence))
        if marks := _MARK.findall(sentence):
            yield Claim(text, tuple(dict.fromkeys(n for mark in marks for n in _numbers(mark))))
            text = ""
    if text.strip():
        yield Claim(text, ())


def _numbers(mark: str) -> Iterator[int]:
    for first, last in _RANGE.findall(mark.partition("†")[0]):
        yield from range(int(first), int(last or first) + 1) or (int(first), int(last))
