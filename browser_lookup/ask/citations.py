"""Sources as a person checks them: plain passages, each with a link that scrolls to it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from urllib.parse import quote, urldefrag

from browser_lookup.ask.events import Citation, LinkedPassage
from browser_lookup.document.blocks import Block, Blocks, Row, Section, own_text, plain_text, walk
from browser_lookup.research.evidence import Source
from browser_lookup.text.sentences import clauses

_GAP = "…"
_ANCHOR_WORDS = 6
_SHORTEST_ANCHOR_BYTES = 15
_MOST_HIGHLIGHTS = 4


def numbered(sources: Sequence[Source], clean: Callable[[str], str] = str) -> tuple[Citation, ...]:
    return tuple(
        Citation(
            id=number,
            url=source.url,
            title=clean(source.title),
            passages=tuple(
                replace(passage, text=clean(passage.text))
                for passage in dict.fromkeys(_passages(source, source.passages))
            ),
            published=source.published,
            snippet_reason=source.snippet_reason,
        )
        for number, source in enumerate(sources, 1)
    )


def _passages(
    source: Source, blocks: Blocks, headings: tuple[str, ...] = ()
) -> Iterator[LinkedPassage]:
    """One a block, under its headings."""
    for block in blocks:
        if isinstance(block, Section):
            yield from _passages(source, block.blocks, (*headings, block.heading.plain))
            if not block.blocks:
                yield LinkedPassage(block.heading.plain, source.url)
        elif (text := plain_text((block,))) != _GAP:
            yield LinkedPassage(f"{' › '.join(headings)}\n{text}".strip(), _link(source, block))


def _link(source: Source, block: Block) -> str:
    """Not to the heading: it may stand far from the block, and a browser scrolls to the first."""
    runs = (
        max((cell.plain for cell in node.cells), key=len, default="")
        if isinstance(node, Row)
        else own_text(node)
        for node in walk((block,))
    )
    unbroken = (part for run in runs for line in run.splitlines() for part in line.split(_GAP))
    selectors = list(filter(None, map(_selector, unbroken)))[:_MOST_HIGHLIGHTS]
    if source.snippet_reason or not selectors:  # a search engine's wording need not be on the page
        return source.url
    return f"{urldefrag(source.url).url}#:~:text={'&text='.join(selectors)}"


def _selector(text: str) -> str:
    """`start,end` of a text fragment. Neither may cross punctuation, where footnote marks stand."""
    parts = [clause.split() for clause in clauses(text)]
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
