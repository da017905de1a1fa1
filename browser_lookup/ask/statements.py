"""What a text can be said to state: its figures, with what they count, and its wording."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from itertools import product

from browser_lookup.text.found import Found
from browser_lookup.text.languages import detect_language, stop_words
from browser_lookup.text.terms import fold, fold_loosely, stems, terms, words
from browser_lookup.text.values import Value, find_values, states

_OMISSION = re.compile(r"…|\.\.\.|\[[^\[\]]*\]")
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
        self._has: dict[tuple[str, tuple[Value, ...]], bool] = {}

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
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.text))

    def has_figure(self, figure: Found[Value]) -> bool:
        if (key := (figure.text, figure.readings)) not in self._has:
            self._has[key] = states(self.figures, figure)
        return self._has[key]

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

        A word may have a synonym, so the claimed one must be a currency or a percentage in a text
        of the same language, or one that this text itself puts after another number.
        """
        unit = claim.unit_of(figure)[:1]
        own = [units for value in figure.readings for units in self._units.get(value, ())]
        if not (unit and own and all(own)) or any(_agree(unit, units) for units in own):
            return False
        if unit[0] in _SIGN_OF:
            known = all(units[0] in _SIGN_OF for units in own)
            return known or self._language == claim._language == "en"
        return any(units[:1] == unit for each in self._units.values() for units in each)

    def unit_of(self, figure: Found[Value]) -> list[str]:
        """The sign beside a number, or else the stems of the next words. A year counts nothing."""
        if not isinstance(figure.readings[0], Decimal) or re.fullmatch(r"[12]\d{3}", figure.text):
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

    @cached_property
    def _units(self) -> dict[Value, list[list[str]]]:
        """For each value, what it counts in each place where it stands."""
        units: dict[Value, list[list[str]]] = {}
        for figure in self.figures:
            for value in figure.readings:
                units.setdefault(value, []).append(self.unit_of(figure))
        return units

    @cached_property
    def _language(self) -> str:
        return detect_language(self.text) or "en"

    @cached_property
    def _letters(self) -> str:
        return _letters(self.text)


def _agree(claimed: Iterable[str], stated: Iterable[str]) -> bool:
    """One may be short for the other, as "min" is."""
    return any(a.startswith(b) or b.startswith(a) for a, b in product(claimed, stated))


def _letters(text: str) -> str:
    """Case, spacing and punctuation do not make a quotation wrong."""
    return "".join(filter(str.isalnum, fold_loosely(text)))
