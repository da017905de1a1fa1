"""An answer as HTML, with its citations as buttons and its doubtful places marked."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise

from markdown_it.token import Token

from browser_lookup.ask.checker import Doubt
from browser_lookup.ask.prose import Prose, markdown
from browser_lookup.ask.references import Reference

PassagesBySource = Mapping[int, Collection[int]]
"""For each cited source that exists, the positions of the passages to show."""


def to_html(
    prose: Prose, citations: Mapping[Reference, PassagesBySource], doubts: Sequence[Doubt]
) -> str:
    warnings = {at: doubt.warning for doubt in doubts for at in range(doubt.start, doubt.end)}
    buttons: dict[int, str] = {}
    for reference, passages in citations.items():
        buttons |= dict.fromkeys(range(reference.start, reference.end), "")
        buttons[reference.start] = _buttons(prose.text, reference, passages)
    spans: list[Reference | Doubt] = [*citations, *doubts]
    cuts = sorted({edge for span in spans for edge in (span.start, span.end)})

    def pieces(start: int, end: int) -> Iterator[str]:
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        for at, to in pairwise((start, *inner, end)):
            text = escape(prose.text[at:to], quote=False)
            if at in buttons:
                yield buttons[at]
            elif at in warnings:
                yield f'<mark title="{escape(warnings[at])}">{text}</mark>'
            else:
                yield text.removesuffix(" ") if to in buttons else text

    def write_text(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
        start, content = tokens[index].meta.get("start"), tokens[index].content
        if start is None or not content:
            return escape(content)
        return "".join(pieces(start, start + len(content)))

    for token in prose.tokens:
        if style := token.attrs.pop("style", ""):  # the page's policy forbids inline styles
            token.attrs["align"] = str(style).removeprefix("text-align:")
    parser = markdown()
    parser.add_render_rule("text", write_text)
    html: str = parser.renderer.render(prose.tokens, parser.options, {})
    return html


def _buttons(text: str, reference: Reference, passages: PassagesBySource) -> str:
    def button(number: int) -> str:
        if number not in passages:
            return f'<s class="citation" title="There is no such source">{number}</s>'
        positions = " ".join(map(str, sorted(passages[number])))
        return (
            f'<button class="citation" type="button" aria-label="Source {number}" '
            f'data-source="{number}" data-passages="{positions}">{number}</button>'
        )

    if reference.is_worded:
        spelled = text[reference.start : reference.end]
        return " " + re.sub(r"\d+", lambda number: button(int(number[0])), spelled)
    first, *others = map(button, reference.sources)
    return f'<span class="unbroken">&nbsp;{first}</span>{"".join(others)}'
