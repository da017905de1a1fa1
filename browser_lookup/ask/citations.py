"""Sources as a person checks them: plain passages, each with a link that scrolls to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote, urldefrag

from browser_lookup.ask.claims import Claim
from browser_lookup.ask.events import Citation, LinkedPassage
from browser_lookup.research.evidence import Source
from browser_lookup.text.sentences import clauses
from browser_lookup.text.terms import terms

_LINE_MARKUP = re.compile(r"^(?:#{1,6} |[-*+>] |\d{1,3}[.)] |\|[|: -]*$)")
_INLINE_MARKUP = re.compile(
    r"`(?P<code>[^`]+)`|\\(?P<escaped>[^\w\s]|_)|\*\*|(?<![\w*])\*(?P<stressed>[^*\s][^*]*)\*"
    r"|!?\[(?P<label>[^\[\]]*)\]\([^()\s]*\)"
)
_CELL_GAP = " | "
_ANCHOR_WORDS = 6
_SHORTEST_ANCHOR_BYTES = 15
_MOST_HIGHLIGHTS = 4


def numbered(sources: Sequence[Source]) -> tuple[Citation, ...]:
    return tuple(
        Citation(
            id=number,
            url=source.url,
            title=source.title,
            passages=tuple(_passage(source, markdown) for markdown in source.passages),
            published=source.published,
            snippet_reason=source.snippet_reason,
        )
        for number, source in enumerate(sources, 1)
    )


def cited_in(statements: Sequence[Claim], sources: Sequence[Citation]) -> tuple[Citation, ...]:
    """The sources that an answer cites, with the passage nearest to each statement."""
    citations = []
    for source in sources:
        if citing := [set(terms(claim.text)) for claim in statements if source.id in claim.cited]:
            held = {passage: set(terms(passage.text)) for passage in source.passages}
            nearest = {
                max(held, key=lambda p: len(held[p] & said), default=None) for said in citing
            }
            citations.append(replace(source, passages=tuple(p for p in held if p in nearest)))
    return tuple(citations)


def _passage(source: Source, markdown: str) -> LinkedPassage:
    text = "\n".join(_plain_lines(markdown))
    if source.snippet_reason:  # the search engine's wording need not be on the page
        return LinkedPassage(text, source.url)
    # The heading above a passage may stand far from it, and the browser scrolls to the first.
    lines = text.splitlines()[markdown.startswith("#") and "\n" in text :]
    directives = [f"text={selector}" for line in lines if (selector := _selector(line))]
    if not directives:
        return LinkedPassage(text, source.url)
    return LinkedPassage(
        text, f"{urldefrag(source.url).url}#:~:{'&'.join(directives[:_MOST_HIGHLIGHTS])}"
    )


def _plain_lines(markdown: str) -> Iterator[str]:
    in_code = False
    for line in markdown.splitlines():
        if line.startswith(("```", "~~~")):
            in_code = not in_code
        elif in_code:
            yield line
        elif bare := _LINE_MARKUP.sub("", line.strip()).strip("| "):
            yield _INLINE_MARKUP.sub(r"\g<code>\g<escaped>\g<stressed>\g<label>", bare)


def _selector(line: str) -> str:
    """`start,end` of a text fragment. Neither may cross a table cell or a footnote mark."""
    cell = max(line.split(_CELL_GAP), key=len)
    parts = [clause.split() for clause in clauses(cell)]
    if not parts:
        return ""
    distinctive = (
        at
        for at, words in enumerate(parts)
        if len(" ".join(words).encode()) >= _SHORTEST_ANCHOR_BYTES
    )
    first = next(distinctive, 0)
    start = parts[first][:_ANCHOR_WORDS]
    end = parts[-1][len(start) if first == len(parts) - 1 else 0 :][-_ANCHOR_WORDS:]
    encoded = (quote(" ".join(words), safe="", errors="replace") for words in (start, end) if words)
    return ",".join(encoded).replace("-", "%2D")
