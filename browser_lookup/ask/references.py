"""The ways in which models cite a source by its number, and what only looks like that."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from browser_lookup.ask.prose import parse_prose

# [1], [1, 2], [1-3], [^1], [Source: 1], 【1†L4】, (source 1) and "according to source 1".
_LABEL = r"(?:[Ss]ources?|SOURCES?|Quellen?|[Ff]uentes?|[Ии]сточник|출처|来源|來源|出典):? ?"
_ITEM = rf"(?:{_LABEL})?[#^]?\d{{1,3}}"
_MORE = rf"(?:(?:,? and | ?[,;，、‑–-] ?){_ITEM}){{0,20}}"
_BRACKETED = rf"[\[【［] ?{_ITEM}{_MORE}(?:†[^\]】]{{0,30}})? ?[\]】］]"
_REFERENCE = re.compile(
    rf"(?:{_BRACKETED}){{1,20}}|[(（]{_LABEL}\d{{1,3}}{_MORE}[)）]"
    r"|(?P<label>(?:\bS|(?<=\bto )s)ources? )\d\d?(?:(?:, \d\d?){0,9},? and \d\d?)?(?![.,]?\d)"
)
_RANGE = re.compile(r"(\d+)(?: ?[‑–-] ?(\d+))?")
_LONGEST_RANGE = 20
_IDENTIFIER = re.compile(r"[A-Za-z_]\w{0,30}\Z", re.ASCII)
_BEFORE_A_NAME = re.compile(r"(?:\bthe|\ban?|\bopen|['’]s)[ -]\Z", re.IGNORECASE)


@dataclass(frozen=True)
class Reference:
    start: int
    end: int
    sources: tuple[int, ...]
    """Empty for a look-alike, such as items[0]: neither a citation nor a figure."""
    is_worded: bool
    """It is a part of its sentence, and its span holds only the numbers of "Source 2 says"."""


def find_references(text: str, sources: Collection[int], given: str) -> list[Reference]:
    """`given` is what the model read. A name or a subscript that stands there is no citation."""
    matches = list(_REFERENCE.finditer(text))
    cites_with_a_space = any(text[m.start() - 1 : m.start() + 1] == " [" for m in matches)
    references = []
    for found in matches:
        numbers = tuple(dict.fromkeys(_numbers(found[0])))
        exist = all(number in sources for number in numbers)
        before = text[max(found.start() - 30, 0) : found.start()]
        if found["label"]:  # or "the Source 2 engine"
            is_name = not exist or found[0] in given or _BEFORE_A_NAME.search(before)
            looks_alike = found[0].startswith("S") and bool(is_name)
        elif found[0].startswith("[") and (name := _IDENTIFIER.search(before)):  # or argv[1]
            runs_on = text[found.end() : found.end() + 2].lstrip(" ")[:1].isalpha()
            is_odd = 0 in numbers or (runs_on and not exist)
            looks_alike = cites_with_a_space or is_odd or f"{name[0]}[" in given
        else:
            looks_alike = False
        start = found.start() + len(found["label"] or "")
        references.append(
            Reference(start, found.end(), () if looks_alike else numbers, bool(found["label"]))
        )
    return references


def without_references(answer: str) -> str:
    """For an earlier answer, whose numbers would now point to other sources."""
    prose = parse_prose(answer)
    tokens = (part for token in prose.tokens for part in token.children or [token])
    code = "\n".join(token.content for token in tokens if token.tag == "code")
    spelled = {
        prose.text[reference.start : reference.end]
        for reference in find_references(prose.text, range(1, 100), code)
        if reference.sources and not reference.is_worded
    }
    for reference in sorted(spelled, key=len, reverse=True)[:100]:
        if reference not in code:
            answer = re.sub(rf" ?{re.escape(reference)}", "", answer)
    return answer


def _numbers(reference: str) -> Iterator[int]:
    for first, last in _RANGE.findall(re.sub(r"†[^\]】]*", "", reference)):
        ends = int(first), int(last or first)
        yield from range(ends[0], ends[1] + 1) if 0 < ends[1] - ends[0] < _LONGEST_RANGE else ends
