"""An answer, cut into statements with the sources that each one cites."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from browser_lookup.ask.prose import Prose, Stretch
from browser_lookup.ask.references import Reference
from browser_lookup.text.sentences import whole_sentences

_COUNTING = re.compile(
    r"^(?:• ?)?\d{1,3}[.)、](?!\d)|\b(?i:step|option|row) \d\d?(?![.,:]?\d)"
    r"|(?:^|(?<=[:;,.] )|(?<= and ))\(?\d\) ",
    re.MULTILINE,
)
_NO_STATEMENT = re.compile(r"\W*(?:\w+[:：]\W*)?")


@dataclass(frozen=True)
class Claim:
    start: int
    """Its place in the prose."""
    text: str
    """With spaces in place of its references and of numbers that only count."""
    references: tuple[Reference, ...]
    """Its own, or those of the line that introduces its list or follows its paragraph."""
    is_quoted: bool

    @property
    def cited(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(n for reference in self.references for n in reference.sources))


def claims(prose: Prose, references: Sequence[Reference]) -> list[Claim]:
    letters = list(prose.text)
    spans = [(reference.start, reference.end) for reference in references]
    for start, end in (*spans, *(found.span() for found in _COUNTING.finditer(prose.text))):
        letters[start:end] = " " * (end - start)
    words = "".join(letters)

    waiting = deque(reference for reference in references if reference.sources)
    found: list[Claim] = []
    introduction: tuple[Reference, ...] = ()
    for stretch in prose.stretches:
        stated = list(_claims_in(words, stretch, waiting))
        if not stated:
            continue
        if stretch.is_listed or stretch.is_quoted:
            stated = [replace(c, references=c.references or introduction) for c in stated]
        else:
            introduces = stated[-1].text.rstrip().endswith((":", "："))
            distinct = {reference.sources: reference for reference in stated[-1].references}
            introduction = tuple(distinct.values()) if introduces else ()
        if found and not found[-1].references and _NO_STATEMENT.fullmatch(stated[0].text):
            found[-1] = replace(found[-1], references=stated[0].references)  # "Source: [2]"
        found += stated
    return found


def _claims_in(words: str, stretch: Stretch, waiting: deque[Reference]) -> Iterator[Claim]:
    """A citation covers its own sentence and the uncited ones before it."""
    start = end = stretch.start
    for sentence in whole_sentences(words[stretch.start : stretch.end]):
        reach = end = end + len(sentence)
        while reach < stretch.end and words[reach].isspace():  # a citation may follow the stop
            reach += 1
        own = []
        while waiting and waiting[0].start < reach:
            own.append(waiting.popleft())
        if own or end == stretch.end:
            yield Claim(start, words[start:end], tuple(own), stretch.is_quoted)
            start = end
