"""What a text can be said to state: its figures, with what they count, and its wording."""

import re
from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal
from functools import cache, cached_property
from itertools import accumulate, groupby, pairwise, product

from browser_lookup import profiles
from browser_lookup.text.found import Found
from browser_lookup.text.languages import detect_language, stop_words
from browser_lookup.text.sentences import whole_sentences
from browser_lookup.text.terms import fold, fold_loosely, stems, terms, words
from browser_lookup.text.values import StatedValues, Value, find_values

Terms = frozenset[str]
Use = tuple[tuple[str, ...], Terms]
"""What a figure counts in one place, and the phrase that it stands in there."""

_OMISSION = re.compile(r"…|\.\.\.|\[[^\[\]]*\]")
_YEAR = re.compile(r"[12]\d{3}")
_JOINT = re.compile(r"[,;，、；]| (?:and|but|while|or|und|et|y|e|и) ")
_SIGN_BEFORE = re.compile(r"([$€£¥₩₹]|\b[A-Z]{3}) ?\Z")
_AFTER = re.compile(r"[ \u00a0\u202f-]?(?:([$€£¥₩₹%])|((?:[^\W\d_]+ ?){1,3}))")
_SIGN_OF = {
    name: sign
    for sign, names in {
        "$": "usd dollar dollars",
        "€": "eur euro euros",
        "£": "gbp pound pounds",
        "¥": "jpy cny yen yuan",
        "₩": "krw",
        "₹": "inr rupee rupees",
        "%": "percent percentage",
    }.items()
    for name in (sign, *names.split())
}


class Statements:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def figures(self) -> list[Found[Value]]:
        """In "the last one", which counts nothing, there is no figure."""
        found = find_values(self.text, spelled=True)
        return [figure for figure in found if figure.text != "one" or self.unit_of(figure)]

    @property
    def definite_figures(self) -> list[Found[Value]]:
        """Without small counts in words: "two things" is the writer's own, and rarely a fact."""
        return [
            figure
            for figure in self.figures
            if any(map(str.isdigit, figure.text)) or figure.readings[0] not in range(13)
        ]

    @cached_property
    def terms(self) -> Terms:
        return frozenset(terms(self.text))

    def has_figure(self, figure: Found[Value]) -> bool:
        return figure in self._values

    def has_quotation(self, quotation: str) -> bool:
        """What stands around an omission must keep its order."""
        rest = self._letters
        for part in filter(None, map(_letters, _OMISSION.split(quotation))):
            _, found, rest = rest.partition(part)
            if not found:
                return False
        return True

    def counts_something_else(self, figure: Found[Value], claim: "Statements") -> bool:
        """Whether it has the 35 of "35 crowns" only as "35 minutes".

        A word may have a synonym, so the claimed one must be a measure, a currency or a
        percentage, or one that this text itself puts after another number.
        """
        claimed = claim.unit_of(figure)
        own = {unit for unit, _ in self._uses_of(figure)} if claimed else set()
        if not (own and all(own)) or any(_agree(claimed, stated) for stated in own):
            return False
        unit, others, measures = claimed[0], {stated[0] for stated in own}, _measures()
        if measures.keys() >= {unit, *others}:
            return measures[unit] not in map(measures.get, others)
        if unit in _SIGN_OF:
            return _SIGN_OF.keys() >= others or self._language == claim._language == "en"
        return claim._kind_of(figure) in self._kinds

    def has_another_for(self, figure: Found[Value], claim: "Statements") -> bool:
        """Whether it gives the claim's words to a rival, and the figure to other words.

        "Children pay 48" is so against "adults pay 48, children 24".
        """
        said, kind = claim._phrases[figure], claim._kind_of(figure)
        own = {phrase for _, phrase in self._uses_of(figure)}
        rivals = self._kinds.get(kind, {}) if own else {}
        return any(
            all(_fits_better(said, phrase, than=each) for each in own)
            and not claim.has_figure(rival)
            for phrase, rival in rivals.items()
            if not said.isdisjoint(phrase)
        )

    def unit_of(self, figure: Found[Value]) -> list[str]:
        """The sign beside a number, or else the stems of the next words. A year counts nothing."""
        if not isinstance(figure.readings[0], Decimal) or _YEAR.fullmatch(figure.text):
            return []
        before = _SIGN_BEFORE.search(self.text, max(figure.start - 4, 0), figure.start)
        if before and (sign := _SIGN_OF.get(before[1].lower())):
            return [] if self.text.startswith("$", figure.end) else [sign]  # $48$ is TeX
        if not (after := _AFTER.match(self.text, figure.end)):
            return []
        following = words(fold(after[0]).replace("per cent", "percent")) or [after[1]]
        if signs := [_SIGN_OF[word] for word in following[:2] if word in _SIGN_OF]:
            return signs[:1]
        if after[1] or not following[0] or following[0] in stop_words(self._language):
            return []
        return stems(following, self._language)

    def _uses_of(self, figure: Found[Value]) -> list[Use]:
        return [use for value in figure.readings for use in self._uses.get(value, ())]

    def _kind_of(self, figure: Found[Value]) -> tuple[object, ...]:
        is_year = bool(_YEAR.fullmatch(figure.text))
        return type(figure.readings[0]), is_year, *self.unit_of(figure)[:1]

    @cached_property
    def _values(self) -> StatedValues:
        return StatedValues(self.figures)

    @cached_property
    def _uses(self) -> dict[Value, set[Use]]:
        uses: dict[Value, set[Use]] = {}
        for figure, phrase in self._phrases.items():
            for value in figure.readings:
                uses.setdefault(value, set()).add((tuple(self.unit_of(figure)), phrase))
        return uses

    @cached_property
    def _kinds(self) -> dict[object, dict[Terms, Found[Value]]]:
        """The figures that could be taken for each other, by their phrases."""
        kinds: dict[object, dict[Terms, Found[Value]]] = {}
        for figure, phrase in self._phrases.items():
            kinds.setdefault(self._kind_of(figure), {})[phrase] = figure
        return kinds

    @cached_property
    def _phrases(self) -> dict[Found[Value], Terms]:
        """The terms of each figure's sentence, or of its clause where the sentence has several."""
        lines = self.text.splitlines(keepends=True)
        ends = [0, *accumulate(len(each) for line in lines for each in whole_sentences(line))]
        joints = (
            _JOINT.search(self.text, one.end, other.start)
            for one, other in pairwise(self.figures)
            if bisect(ends, one.start) == bisect(ends, other.start)
        )
        cuts = sorted([*ends, *(joint.end() for joint in joints if joint)])
        ignored = stems(stop_words(self._language), self._language)
        phrases: dict[Found[Value], Terms] = {}
        for at, group in groupby(self.figures, lambda figure: bisect(cuts, figure.start)):
            figures = list(group)
            worded = terms(re.sub(r"\d", " ", self.text[cuts[at - 1] : cuts[at]]), self._language)
            units = (unit for figure in figures for unit in self.unit_of(figure)[:1])
            phrases |= dict.fromkeys(figures, frozenset(worded).difference(ignored, units))
        return phrases

    @cached_property
    def _language(self) -> str:
        return detect_language(self.text) or "en"

    @cached_property
    def _letters(self) -> str:
        return _letters(self.text)


@cache
def _measures() -> dict[str, str]:
    """The stems of units' names, each with its unit. A degree may be of anything."""
    return {
        stem: unit
        for unit, names in profiles.load("units")["names"].items()
        for stem in stems(names, "en")
        if len(stem) > 1 and not unit.startswith("degree")
    }


def _fits_better(said: Terms, phrase: Terms, *, than: Terms) -> bool:
    """Most of the phrase was said, and the other is about something that was not."""
    gained, lost = said & phrase - than, said & than - phrase
    is_covered = 3 * len(said & phrase) >= 2 * len(phrase)
    return bool(is_covered and gained and len(gained) >= len(lost) and than - phrase - said)


def _agree(claimed: Sequence[str], stated: Sequence[str]) -> bool:
    """One may be short for the other, as "min" is, or have a word before it: "157 House seats"."""
    pairs = (*product(claimed[:1], stated), *product(claimed[1:2], stated[:1]))
    return any(a.startswith(b) or b.startswith(a) for a, b in pairs)


def _letters(text: str) -> str:
    """Case, spacing and punctuation do not make a quotation wrong."""
    return "".join(filter(str.isalnum, fold_loosely(text)))
