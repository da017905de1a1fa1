"""Numbers in text, read so that 1,200.50 matches 1.200,5 and 3 million matches 3,000,000."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

Value = Decimal | str
"""A string for what is no quantity, such as the version 3.11.7."""

_SCALES = {
    **dict.fromkeys(("thousand", "k"), 10**3),
    **dict.fromkeys(("万", "萬", "만"), 10**4),
    **dict.fromkeys(("million", "mn", "m"), 10**6),
    **dict.fromkeys(("亿", "億", "억"), 10**8),
    **dict.fromkeys(("billion", "bn", "b"), 10**9),
    "trillion": 10**12,
}
_UNITS_TOO = ("k", "m", "b")
_FIGURE = re.compile(
    r"(?P<digits>\d{1,3}(?:[ '’]\d{3}(?!\d)){1,8}(?:[.,]\d+)?|\d+(?:[.,]\d+)*)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![a-z]))?"
)
_DAY_MONTH_YEAR = re.compile(r"\d\d?\.\d\d?\.\d{4}")
_NOTATIONS = (
    (re.compile(r"(?:\d+|\d{1,3}(?:,\d\d)*(?:,\d{3})+)(?:\.\d+)?"), str.maketrans("", "", ",")),
    (re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d+)?"), str.maketrans(",", ".", ".")),
)
_LONGEST = 40

_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_MONTHS = "january february march april may june july august september october november december"
_WORDS = {
    **{word: value for value, word in enumerate(_COUNTS.split())},
    **{word: value * 10 for value, word in enumerate(_TENS.split(), 2)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: value for value, word in enumerate(_MONTHS.split(), 1)},
}
_WORD = re.compile(
    rf"\b({'|'.join(_WORDS)})(?:[ -]({'|'.join(_COUNTS.split()[1:10])}))?"
    r"(?: (thousand|million|billion))?\b"
)


def values_in(text: str) -> set[Value]:
    """Every value that a text can be said to state, in figures or in English words."""
    folded = _fold(text)
    values: set[Value] = set()
    for figure in _FIGURE.finditer(folded):
        values |= _readings(figure["digits"]) | _scaled(figure)
        for part in _parts(figure["digits"]):
            values |= _readings(part)
    for word, units, scale in _WORD.findall(folded):
        count = _WORDS[word] + _WORDS.get(units, 0)
        values |= {Decimal(_WORDS[word]), Decimal(count), Decimal(count * _SCALES.get(scale, 1))}
    return values


def figures_missing(text: str, known: set[Value]) -> Iterator[str]:
    """The figures of a text that have none of the `known` values, however they are read."""
    for figure in _FIGURE.finditer(_fold(text)):
        digits = figure["digits"]
        if _scaled(figure) & known:
            continue
        unscaled = figure["scale"] in (None, *_UNITS_TOO)
        if not (unscaled and all(_readings(part) & known for part in _parts(digits))):
            yield digits


def _fold(text: str) -> str:
    # NFKC would run "10²" together into 102, and turn the unit "m²" into a figure.
    return unicodedata.normalize("NFKC", re.sub("[²³¹⁰-⁹₀-₉]", " ", text)).lower()


def _parts(digits: str) -> list[str]:
    """What may be separate numbers: "in 12 500-page books", "2.11.2026"."""
    return digits.split("." if _DAY_MONTH_YEAR.fullmatch(digits) else " ")


def _readings(digits: str) -> set[Value]:
    bare = re.sub("[ '’]", "", digits)
    if len(bare) > _LONGEST:
        return {bare}
    return {Decimal(bare.translate(to)) for form, to in _NOTATIONS if form.fullmatch(bare)} or {
        bare
    }


def _scaled(figure: re.Match[str]) -> set[Value]:
    scale = _SCALES.get(figure["scale"], 1)
    return {value * scale for value in _readings(figure["digits"]) if isinstance(value, Decimal)}
