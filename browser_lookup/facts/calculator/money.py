"""Currencies: their names, and their worth in each other."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.numbers import Number
from browser_lookup.facts.calculator.quantities import MONEY, ONE, Quantity
from browser_lookup.facts.calculator.units import everyday_meaning, listed
from browser_lookup.facts.reports import Circumstances
from browser_lookup.text.locales import locale_of

_AMOUNT = r"[\d.,']*\d(?: \d{3}\b)*(?: ?(?:k|m|bn?|thousand|[mb]illion|trillion|lakh|crore)\b)?"


def with_codes(text: str, region: str) -> str:
    """Each currency as its code, after its amount: 5k USD for $5k."""
    names = "|".join(map(re.escape, _names()))
    name = rf"(?<![a-z])(?<!per )(?:{names})(?:(?<![a-z])|(?![a-z(]))"
    # Anywhere else, a pound is a weight.
    text = re.sub(rf"(?i)pounds?(?= (?:to|in) {name}$)", " GBP", text)
    text = re.sub(rf"(?i)({name}(?: ?{_AMOUNT})? (?:to|in)) pounds?$", r"\1 GBP", text)
    text = re.sub(rf"(?i)(?<![\w.,])(?<!\d )({name}) ?({_AMOUNT})(?! ?{name})", r"\2 \1", text)
    text = re.sub(rf"(?i)[$¥](?={_AMOUNT} ?{name})", "", text)  # "$5 CAD" names its dollar
    text = re.sub(rf"(?i) ?({name}) ?", lambda found: f" {_code(found[1], region)} ", text)
    return re.sub(r"(?<=[A-Z]{3}) (?=[),]|/\S|$)", "", text).strip()


def codes_in(text: str) -> list[str]:
    words = re.findall("[A-Za-z]+", text)
    return [word for word in words if word in _names().get(word.lower(), ())]


def opens_with_a_name(text: str) -> bool:
    """Before an amount stands a sign or a code. A whole word there means something else."""
    first = text.partition(" ")[0].lower()
    return first.isalpha() and len(first) > len("EUR") and first in _names()


def worths(codes: Sequence[str], given: Circumstances, notes: list[str]) -> dict[str, Quantity]:
    """Each currency as so much of the first. The rates that are used go into `notes`."""
    if len(set(codes)) < 2:
        return dict.fromkeys(codes, Quantity(ONE, MONEY))
    target, rates = codes[0], given.rates()
    if missing := [code for code in codes if code not in rates.per_euro]:
        raise BadInput(
            f"The European Central Bank sets no rate for {missing[0]}. "
            "Search for today's exchange rate, then calculate with plain numbers."
        )
    rate = {c: Fraction(rates.per_euro[target]) / Fraction(rates.per_euro[c]) for c in codes}
    used = ", ".join(f"1 {c} = {float(rate[c]):.6g} {target}" for c in rate if c != target)
    notes.append(f"At the European Central Bank's reference rate of {rates.day}: {used}.")
    return {code: Quantity(Number(rate[code], code == target), MONEY) for code in rate}


def _code(name: str, region: str) -> str:
    """A name that several currencies share means the region's own, or else the first."""
    from babel.numbers import get_territory_currencies

    codes = _names().get(name.lower(), [name])
    own = get_territory_currencies(locale_of(region).territory or "")
    return next((code for code in codes if code in own), codes[0])


@cache
def _names() -> Mapping[str, list[str]]:
    """In lower case, the longest first."""
    names: dict[str, list[str]] = {}
    for code, spellings in listed("currencies").items():
        for name in (code, *spellings, *(f"{word}s" for word in spellings if len(word) > 3)):
            names.setdefault(name.lower(), []).append(code)
    for code, english in locale_of("en").currencies.items():
        if not everyday_meaning(code):  # CUP is a cup
            names = {name.lower(): [code] for name in (code, english, f"{english}s")} | names
    return dict(sorted(names.items(), key=lambda item: -len(item[0])))
