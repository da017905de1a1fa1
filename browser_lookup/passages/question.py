"""What a question asks about, and what kind of answer it wants."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import reduce
from operator import and_, or_
from typing import Self

from browser_lookup.text.languages import MINOR_WORDS, detect_language, stop_words
from browser_lookup.text.terms import character_pairs, fold, key_terms, terms, words

_MOST_TERMS = 96
_MISSING_SHARE = 0.4
_MAKING = "recipe ingredients make cook bake rezept zutaten receta recette ricetta 레시피 レシピ"


class Wanted(Enum):
    NUMBER = auto()
    PRICE = auto()
    DATE = auto()
    NAME = auto()
    EXPLANATION = auto()
    FIGURES = auto()
    """Prices and specifications."""
    ANYTHING = auto()


# The first pattern that matches decides.
_CUES = {
    Wanted.DATE: r"\b(?:wann|cuándo|quand|quando|когда|متى|release date|qué año|каком году)\b"
    r"|\b(?:what|which) (?:year|date|day|month)\b|\bwelchem jahr\b"
    r"|(?:^|[.,] )when (?:did|does|do|is|are|was|were|will)\b"
    r"|언제|몇 ?년|[연년]도는|いつ|何年|何時|哪一?年|[什甚][麼么][時时]候|เมื่อ[ไใ]|ปีใด",
    Wanted.PRICE: r"\b(?:prices?|pricing|costs?|fares?|fees?)\W*$|^(?:price|cost) of\b|가격"
    r"|\bprices? (?:today|now|in|per)\b|^how much (?:is|are) an? |\bkoste[tn]\b"
    r"|\bhow much\b.{0,80}\bcosts?\b|\bwhat (?:\w+ ){0,3}(?:prices?|costs?|fares?|fees?)\b",
    Wanted.NUMBER: r"\bhow (?:many|much|long|old|far|tall|high|big|large|fast|heavy|often)\b"
    r"|\bwhat (?:\w+ ){0,3}(?:percent(?:age)?|population|score|number|rate|age)\b"
    r"|\bpopulation(?: of\b|\W*$)"
    r"|\b(?:wie ?viele?|wie (?:lange?|alt|hoch|gross|weit)|cuánt[oa]s?|combien|сколько|كم)\b"
    r"|몇|얼마|いくつ|いくら|何[人個回歳]|多少|[幾几]|กี่|เท่า[ไใ]",
    Wanted.EXPLANATION: r"^(?:how (?:to|do|does|can|should)|why|explain|warum|pourquoi|почему)\b"
    r"|\b(?:tutorial|examples?|guide|steps|usage|syntax|recipe|install|configure|por qué)\b"
    r"|(?:^| )--[a-z]|[a-z]_[a-z]|\w\(\)"
    r"|방법|사용법|예제|어떻게|方法|なぜ|如何|[為为]什[麼么]",
    Wanted.NAME: r"\b(?:who|whom|whose|where|which|name|called|wer|wo|welche[mnrs]?|quién|dónde"
    r"|qui|кто|где)\b|\bwhat (?!is|are|was|were|d(?:o|oes|id)|ha(?:s|ve|ppen))|^this ",
}
_LITERAL = re.compile(r'"([^"]{3,80})"|(?<!\S)(--[a-z][\w-]*)|\b([a-z]\w+(?:(?:_|\.|::)[a-z]\w+)+)')
_ASKS_FACT = re.compile(
    r"(?:is|are|was|does|do|did|can|will|should|why|when|what|which|who|how (?!to|do|can))\b"
)
_PATTERNS = tuple((wanted, re.compile(cue)) for wanted, cue in _CUES.items())


def names(held: int, side: int) -> bool:
    """Whether the terms held are most of those that set a side of a comparison apart."""
    return 2 * (held & side).bit_count() > side.bit_count()


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    stated_language: str
    """Empty where it does not show."""
    language: str
    terms: tuple[str, ...]
    """Distinct, in the order asked. A set of them is written as a mask: bit N is `terms[N]`."""
    literals: frozenset[str]
    """The terms that are looked for as written: character pairs, "a phrase", `os.walk`."""
    wanted: Wanted
    known_words: frozenset[str]
    """Its own words and the language's commonest, none of which can be the answer."""
    minor: int = 0
    """The terms that belong to the asking more than to the subject, such as "recently"."""
    asks_fact: bool = False
    """It asks what is so, rather than for a way to do something."""
    about_making: int = 0
    """Those that ask for a recipe, and say nothing of the dish."""
    compares: bool = False
    """It sets two or more things side by side."""
    subject: int = 0
    """In a comparison, the terms that set one side apart."""
    rivals: int = 0
    """Those that set the other sides apart."""
    ignored: int = 0
    """The terms that add nothing to a score."""

    @classmethod
    def parse(cls, text: str) -> Self:
        folded = fold(text).strip()
        stated = detect_language(folded)
        language = stated or "en"
        exact = ["".join(groups) for groups in _LITERAL.findall(folded)]
        # The parts of a literal are terms too, so a page that writes it another way still matches.
        exact = [literal for literal in exact if not literal.isalnum()]
        distinct = tuple(dict.fromkeys(key_terms(text) + exact))[:_MOST_TERMS]
        question = cls(
            text=text,
            stated_language=stated,
            language=language,
            terms=distinct,
            literals=frozenset(exact).union(filter(character_pairs, distinct)),
            wanted=next((kind for kind, cue in _PATTERNS if cue.search(folded)), Wanted.ANYTHING),
            asks_fact=bool(_ASKS_FACT.match(folded)),
            known_words=stop_words(language).union(words(folded)),
        )
        question = replace(question, about_making=question._mask(_MAKING))
        minor = question._mask(MINOR_WORDS)
        return (
            question if minor.bit_count() == len(question.terms) else replace(question, minor=minor)
        )

    def sides(self, compared: Sequence[str], aspect: str) -> dict[str, Self]:
        """The question as it concerns each of the things that it compares."""
        masks = [self._mask(name) for name in compared]
        shared, named = reduce(and_, masks), reduce(or_, masks)
        return {
            name: replace(
                self,
                wanted=Wanted.FIGURES,
                subject=mask & ~shared or mask,
                rivals=named & ~mask,
                ignored=~self._mask(aspect),
            )
            for name, mask in zip(compared, masks, strict=True)
        }

    def words_missing(self, asked: str, found: int) -> list[str]:
        """The words of `asked` whose terms are not in `found`, if they are much of the question."""
        if self.language != "en":  # elsewhere the stems miss too many forms of a word
            return []
        major = ((1 << len(self.terms)) - 1) & ~self.minor
        missing = {
            mask: word for word in words(fold(asked)) if (mask := self._mask(word) & major & ~found)
        }
        is_much = len(missing) >= _MISSING_SHARE * major.bit_count()
        return list(missing.values()) if is_much else []

    def _mask(self, text: str) -> int:
        held = set(terms(text, self.language))
        return sum(1 << bit for bit, term in enumerate(self.terms) if term in held)
