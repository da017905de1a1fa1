"""One page, cut and compared with a question. This is the work that grows with a page's length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import or_

from browser_lookup.passages.cutting import Piece, cut
from browser_lookup.passages.leads import find_leads
from browser_lookup.passages.prices import is_price_tag
from browser_lookup.passages.question import Question
from browser_lookup.text.terms import fold, stems, words

_MARGINS = ("## Elsewhere on the page",)


@dataclass(frozen=True, slots=True)
class MatchedPage:
    """From `held` on, each `int` is a mask of the question's terms."""

    title: str
    pieces: Sequence[Piece]
    main_pieces: int
    """How many pieces are main content. The rest come from the page's margins."""
    leads: Mapping[int, int]
    """For a piece that needs one, the earlier piece that says what it is about."""
    own_price: int | None
    """The first price tag. On a shop's page, the later ones are mostly for other goods."""
    held: Sequence[int]
    """What each piece holds."""
    framed: Sequence[int]
    """What stands over each piece: in its headings, its table's header, or its lead."""
    titled: int
    everywhere: int
    best_share: float
    """The largest `share_of` the question that one piece holds."""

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
    # Quoted after the main content, the margins must not seem to stand under its last heading.
    pieces[len(main) :] = (p._replace(headings=p.headings or _MARGINS) for p in pieces[len(main) :])
    leads = find_leads(pieces)
    for index, lead in leads.items():
        framed[index] |= held[lead]
    shares = (
        share_of(question, own, over | titled) for own, over in set(zip(held, framed, strict=True))
    )
    return MatchedPage(
        title=title,
        pieces=pieces,
        main_pieces=len(main),
        leads=leads,
        own_price=next((n for n, piece in enumerate(pieces) if is_price_tag(piece)), None),
        held=held,
        framed=framed,
        titled=titled,
        everywhere=reduce(or_, masks, titled),
        best_share=max(shares, default=0),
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
