"""One page, cut and compared with a question. This is the work that grows with a page's length."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from browser_lookup.passages.cutting import Piece, cut
from browser_lookup.passages.question import Question
from browser_lookup.passages.terms import character_pairs, fold, stems, words


@dataclass(frozen=True, slots=True)
class MatchedPage:
    title: str
    pieces: Sequence[Piece]
    main_pieces: int
    """How many pieces are main content. The rest come from the page's margins."""
    held: Sequence[int]
    """For each piece, the mask of the question's terms that it holds."""
    framed: Sequence[int]
    """The same for each piece's headings and table header."""
    titled: int
    word_counts: Counter[str]
    best_share: float
    """The largest share of the question's terms that one piece holds, with its headings."""


def match_page(
    question: Question, markdown: str, *, title: str = "", remainder: str = ""
) -> MatchedPage:
    main = cut(markdown)
    after = main[-1].block + len(markdown) if main else 0
    pieces = main + [piece._replace(block=piece.block + after) for piece in cut(remainder)]
    frames = list(dict.fromkeys((piece.headings, piece.opening) for piece in pieces))
    texts = [piece.text for piece in pieces]
    texts += (" ".join((*headings, opening)) for headings, opening in frames)
    masks, word_counts = _masks(question, [*texts, title])
    frame_masks = dict(zip(frames, masks[len(pieces) : -1], strict=True))
    framed = [frame_masks[piece.headings, piece.opening] for piece in pieces]
    held, titled = masks[: len(pieces)], masks[-1]
    most = max(
        ((own | frame).bit_count() for own, frame in zip(held, framed, strict=True) if own),
        default=0,
    )
    best_share = most / (len(question.terms) or 1)
    return MatchedPage(title, pieces, len(main), held, framed, titled, word_counts, best_share)


def _masks(question: Question, texts: list[str]) -> tuple[list[int], Counter[str]]:
    bits = {term: 1 << number for number, term in enumerate(question.terms)}
    folded = list(map(fold, texts))
    worded = list(map(words, folded))
    word_counts = Counter(chain.from_iterable(worded))
    # Each distinct word is stemmed once, and character pairs are looked for rather than listed.
    stemmed = zip(word_counts, stems(word_counts, question.language), strict=True)
    forms = {word: bits[stem] for word, stem in stemmed if stem in bits}
    pairs = [(term, bit) for term, bit in bits.items() if character_pairs(term)]
    wanted_forms = frozenset(forms)
    masks = []
    for text, its_words in zip(folded, worded, strict=True):
        mask = 0
        for word in wanted_forms.intersection(its_words):
            mask |= forms[word]
        for pair, bit in pairs:
            if pair in text:
                mask |= bit
        masks.append(mask)
    return masks, word_counts
