"""An answer, cut into statements with the sources that each one cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from browser_lookup.ask.prose import Prose, Stretch
from browser_lookup.text.sentences import whole_sentences

# [1], [1, 2], [1-3], [^1], [Source: 1], 【1†L4】, (source 1) and "according to source 1".
# web/static/markdown.js draws the same marks.
_LABEL = r"(?:[Ss]ources?|SOURCES?|Quellen?|[Ff]uentes?|[Ии]сточник|출처|来源|來源|出典):? ?"
_ITEM = rf"(?:{_LABEL})?[#^]?\d{{1,3}}"
_MORE = rf"(?:(?:,? and | ?[,;，、‑–-] ?){_ITEM}){{0,20}}"
_MARK = re.compile(
    rf"[\[【［] ?{_ITEM}{_MORE}(?:†[^\]】]{{0,30}})? ?[\]】］]"
    rf"|[(（]{_LABEL}\d{{1,3}}{_MORE}[)）]"
    r"|(?:(?<![Oo]pen[ -])\bS|(?<=\bto )s)ources? \d\d?(?:(?:, \d\d?){0,9},? and \d\d?)?"
    r"(?![.,]?\d)"
)
_RANGE = re.compile(r"(\d+)(?: ?[‑–-] ?(\d+))?")
_COUNTING = re.compile(
    r"^(?:• ?)?(?:Step \d{1,2}[:.]|\d{1,3}[.)、](?!\d))|(?:^|(?<=[:;,.] )|(?<= and ))\(?\d\) ",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Claim:
    text: str
    cited: tuple[int, ...]
    is_quoted: bool


def claims(prose: Prose) -> list[Claim]:
    found: list[Claim] = []
    introduction: tuple[int, ...] = ()  # what the paragraph before a list or table cites
    for stretch in prose.stretches:
        stated = list(_claims_in(prose.text[stretch.start : stretch.end], stretch))
        if stretch.is_listed:
            stated = [replace(claim, cited=claim.cited or introduction) for claim in stated]
        elif stated:
            introduction = (
                stated[-1].cited if stated[-1].text.rstrip().endswith((":", "：")) else ()
            )
        if stated and found and not (stated[0].text.strip(" .") or found[-1].cited):
            found[-1] = replace(found[-1], cited=stated[0].cited)  # marks on a line of their own
        found += stated
    return found


def _claims_in(paragraph: str, stretch: Stretch) -> Iterator[Claim]:
    """A citation covers its own sentence and the uncited ones before it."""
    marks = list(_MARK.finditer(paragraph))
    words = _MARK.sub(_blank, _COUNTING.sub(_blank, paragraph))
    start = end = 0
    for sentence in whole_sentences(words.replace("\n", " ")):
        end += len(sentence)
        # Marks after the stop belong to the sentence before them.
        reach = len(words) - len(words[end:].lstrip())
        own = [m for m in marks if m.start() < (end if m[0][0] == "S" else reach)]
        if own or end == len(words):
            cited = dict.fromkeys(number for mark in own for number in _numbers(mark[0]))
            yield Claim(words[start:end], tuple(cited), stretch.is_quoted)
            start, marks = end, marks[len(own) :]


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _numbers(mark: str) -> Iterator[int]:
    for first, last in _RANGE.findall(mark.partition("†")[0]):
        yield from range(int(first), int(last or first) + 1) or (int(first), int(last))
