"""One page, compared with a question. This is the work that grows with a page's length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_

from browser_lookup.document.blocks import children
from browser_lookup.document.content import Content
from browser_lookup.document.positions import TOP
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.question import Question, Wanted
from browser_lookup.passages.recipes import Recipe, find_recipe
from browser_lookup.text.terms import fold, stems, words

GOOD_SHARE = 0.6
"""Of a question: a piece that holds so much is about it."""
_BATCH = 2_000
"""Pieces at a time, since their words take twenty times the memory of their text."""


@dataclass(frozen=True, slots=True)
class MatchedPage:
    """From `held` on, each `int` is a mask of the question's terms."""

    cut: CutPage
    held: Sequence[int]
    """What each piece holds."""
    framed: Sequence[int]
    """What stands over each piece: headings, names, labels, a table's header."""
    labelled: Sequence[int]
    """By node: what its own heading, name, label or header holds."""
    titled: int
    everywhere: int
    best_share: float
    """The largest `share_of` the question that one piece holds."""
    recipe: Recipe | None
    """Looked for only when the question may want it."""

    @property
    def matches(self) -> bool:
        return any(self.held) or any(self.framed)


def match_page(question: Question, content: Content, title: str = "") -> MatchedPage:
    cut = CutPage(content, title)
    positions, count = cut.positions, len(cut.pieces)
    holders = [n for n, node in enumerate(positions.nodes) if children(node)]
    texts = [piece.text for piece in cut.pieces] + [positions.texts[n] for n in holders]
    texts.append(cut.title)
    batches = (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
    *masks, titled = (mask for batch in batches for mask in _masks(question, batch))
    held, labelled = masks[:count], [0] * len(positions.nodes)
    over = {TOP: 0}
    for number, mask in zip(holders, masks[count:], strict=True):
        labelled[number], over[number] = mask, mask | over[positions.parents[number]]
    framed = [over[positions.parents[piece.node]] for piece in cut.pieces]
    pairs = set(zip(held, framed, strict=True))
    may_want_recipe = titled and question.wanted in (Wanted.EXPLANATION, Wanted.ANYTHING)
    return MatchedPage(
        recipe=find_recipe(cut) if may_want_recipe else None,
        cut=cut,
        held=held,
        framed=framed,
        labelled=labelled,
        titled=titled,
        everywhere=reduce(or_, masks, titled),
        best_share=max((share_of(question, own, up | titled) for own, up in pairs), default=0),
    )


def _masks(question: Question, texts: list[str]) -> list[int]:
    bits = {term: 1 << number for number, term in enumerate(question.terms)}
    folded = list(map(fold, texts))
    worded = list(map(words, folded))
    # Each distinct word is stemmed once, and character pairs are looked for rather than listed.
    vocabulary = list(set(chain.from_iterable(worded)))
    stemmed = zip(vocabulary, stems(vocabulary, question.language), strict=True)
    forms = {word: bits[stem] for word, stem in stemmed if stem in bits}
    literals = [(term, bit) for term, bit in bits.items() if term in question.literals]
    wanted_forms = frozenset(forms)
    masks = []
    for text, its_words in zip(folded, worded, strict=True):
        mask = 0
        for word in wanted_forms.intersection(its_words):
            mask |= forms[word]
        for literal, bit in literals:
            if literal in text:
                mask |= bit
        masks.append(mask)
    return masks


def share_of(question: Question, held: int, over: int) -> float:
    """How much of the question a piece holds. What stands over it counts half."""
    major = ((1 << len(question.terms)) - 1) & ~question.minor
    halves = (held & major).bit_count() + ((held | over) & major).bit_count()
    return halves / (2 * major.bit_count()) if held else 0
