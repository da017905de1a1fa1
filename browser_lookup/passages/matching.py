"""One page, cut and compared with a question. This is the work that grows with a page's length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_

from browser_lookup.passages.cutting import Piece, cut
from browser_lookup.passages.question import Question
from browser_lookup.passages.terms import fold, stems, words

_MARGINS = ("## Elsewhere on the page",)


@dataclass(frozen=True, slots=True)
class MatchedPage:
    """Each `int` but the first is a mask of the question's terms."""

    title: str
    pieces: Sequence[Piece]
    main_pieces: int
    """How many pieces are main content. The rest come from the page's margins."""
    held: Sequence[int]
    """What each piece holds."""
    framed: Sequence[int]
    """What stands over each piece: in its headings, its table's header, or a line leading in."""
    titled: int
    everywhere: int
    best_share: float
    """The largest share of the question that one piece holds; what stands over it counts half."""

    @property
    def matches(self) -> bool:
        return any(self.held) or any(self.framed)


def match_page(
    question: Question, markdown: str, *, title: str = "", remainder: str = ""
) -> MatchedPage:
    main = cut(markdown)
    pieces = main + cut(remainder, first_block=len(markdown) + 1)
    frames = list(dict.fromkeys((piece.headings, piece.opening) for piece in pieces))
    texts = [piece.text for piece in pieces]
    texts += (" ".join((*headings, opening)) for headings, opening in frames)
    *masks, titled = _masks(question, [*texts, title])
    held = masks[: len(pieces)]
    frame_masks = dict(zip(frames, masks[len(pieces) :], strict=True))
    framed = [frame_masks[piece.headings, piece.opening] for piece in pieces]
    _pass_on_introductions(pieces, held, framed)
    # Quoted after the main content, the margins must not seem to stand under its last heading.
    margins = [piece._replace(headings=piece.headings or _MARGINS) for piece in pieces[len(main) :]]
    return MatchedPage(
        title=title,
        pieces=main + margins,
        main_pieces=len(main),
        held=held,
        framed=framed,
        titled=titled,
        everywhere=reduce(or_, masks, titled),
        best_share=_best_share(question, held, framed, titled),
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


def _pass_on_introductions(pieces: list[Piece], held: list[int], framed: list[int]) -> None:
    """After "To install it, run:", the list or code that follows is about installing."""
    introduced, block = 0, None
    for index in range(1, len(pieces)):
        if pieces[index - 1].introduces:
            introduced, block = held[index - 1], pieces[index].block
        if pieces[index].block == block:
            framed[index] |= introduced


def _best_share(question: Question, held: list[int], framed: list[int], titled: int) -> float:
    major = ((1 << len(question.terms)) - 1) & ~question.minor
    halves = (
        (own & major).bit_count() + ((own | frame | titled) & major).bit_count()
        for own, frame in set(zip(held, framed, strict=True))
        if own
    )
    return max(halves, default=0) / (2 * major.bit_count() or 1)
