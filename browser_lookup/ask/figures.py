"""Numbers in text, read so that 1,200.50 matches 1.200,5 and 3 million matches 3,000,000."""

import re
from collections.abc import Iterator
from decimal import Decimal

from browser_lookup.text.terms import fold

Value = Decimal | str
"""A string for what is no quantity, such as the version 3.11.7."""

_SCALES = {
    **dict.fromkeys(("thousand", "k"), 10**3),
    "lakh": 10**5,
    **dict.fromkeys(("million", "millions", "millionen", "millones", "mio", "млн"), 10**6),
    **dict.fromkeys(("mn", "m"), 10**6),
    "crore": 10**7,
    **dict.fromkeys(("billion", "milliard", "milliards", "milliarden", "mrd", "млрд"), 10**9),
    **dict.fromkeys(("bn", "b"), 10**9),
    **dict.fromkeys(("trillion", "tn"), 10**12),
}
_UNITS_TOO = ("k", "m", "b")
_FIGURE = re.compile(
    r"(?P<digits>\d{1,3}(?:[ '’]\d{3}(?!\d)){1,8}(?:[.,]\d+)?|\d+(?:[.,]\d+)*)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![a-z]))?"
)
# Chinese, Japanese and Korean build one number of several parts: 1조 2천억, 938万6000.
_POWERS = {"十십": 1, "百백": 2, "千천": 3, "万萬만": 4, "亿億억": 8, "兆조": 12}
_EASTERN_SCALES = {sign: 10**power for signs, power in _POWERS.items() for sign in signs}
_SIGNS = f"[{''.join(_EASTERN_SCALES)}]"
_FACTOR = r"\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,4})?"
_EASTERN = re.compile(
    r"(?<![\d제第])(?<!\d[.,])"  # 제5조 is Article 5
    rf"(?:{_FACTOR}(?: (?![가-힣]))?{_SIGNS}{{1,3}} ?){{1,8}}"  # 2024 조사 is the survey of 2024
    rf"(?:{_FACTOR}(?![\d년年%]|[.,]\d))?"
)
_HAN_DIGITS = str.maketrans("〇零一二两兩三四五六七八九", "0012223456789")
_SEASON = re.compile(r"\b(19|20)\d\d[-–/](\d\d)\b")
_HOUR = re.compile(r"\b(\d\d?)(?::\d\d)? ?p\.?m\b|\b(1[3-9]|2[0-3]):\d\d")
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
    **{word[:3]: value for value, word in enumerate(_MONTHS.split(), 1)},
    "dozen": 12,
}
_WORD = re.compile(
    rf"\b({'|'.join(_WORDS)})(?:[ -]({'|'.join(_COUNTS.split()[1:10])}))?"
    r"(?: (thousand|million|billion))?\b"
)


def values_in(text: str) -> set[Value]:
    """Every value that a text can be said to state, in figures, Han numerals or English words."""
    folded = _fold(text)
    in_digits = re.sub(r"(?<!\d)十", "1十", folded.translate(_HAN_DIGITS))
    values: set[Value] = set()
    for spelling in {folded, in_digits}:
        for figure in _FIGURE.finditer(spelling):
            values |= _scaled(figure)
            values.update(*map(_readings, _stated_by(figure["digits"])))
        for compound in _EASTERN.findall(spelling):
            values.update(_running_totals(compound))
    values.update(Decimal(century + year) for century, year in _SEASON.findall(folded))
    values.update(
        Decimal(int(pm) + 12 if pm else int(h24) - 12) for pm, h24 in _HOUR.findall(folded)
    )
    for word, units, scale in _WORD.findall(folded):
        count = _WORDS[word] + _WORDS.get(units, 0)
        values |= {Decimal(_WORDS[word]), Decimal(count), Decimal(count * _SCALES.get(scale, 1))}
    return values


def figures_missing(text: str, known: set[Value]) -> Iterator[str]:
    """The figures of a text that have none of the `known` values, however they are read."""
    folded = _fold(text)
    for compound in _EASTERN.findall(folded):
        *_, total = _running_totals(compound)
        if total not in known:
            yield compound.strip()
    for figure in _FIGURE.finditer(_EASTERN.sub(" ; ", folded)):
        digits = figure["digits"]
        if _scaled(figure) & known:
            continue
        if figure["scale"] not in (None, *_UNITS_TOO):
            yield figure[0]
        elif not all(_readings(part) & known for part in _parts(digits)):
            yield digits


def _fold(text: str) -> str:
    # NFKC would run "10²" together into 102, and turn the unit "m²" into a figure.
    folded = fold(re.sub("[²³¹⁰-⁹₀-₉]", " ", text))
    return re.sub(r"(?<![^\s$€£(])\.(?=\d)", "0.", folded)


def _parts(digits: str) -> list[str]:
    """What may be separate numbers: "in 12 500-page books", "2.11.2026"."""
    return digits.split("." if _DAY_MONTH_YEAR.fullmatch(digits) else " ")


def _stated_by(digits: str) -> list[str]:
    """Version 3.13.1 is a 3.13, and "10,20,30" is a list."""
    stated = [digits, *_parts(digits)]
    if not any(isinstance(value, Decimal) for value in _readings(digits)):
        stated += [*digits.split(","), digits.rpartition(".")[0]]
    return [figure for figure in stated if figure]


def _running_totals(compound: str) -> Iterator[Decimal]:
    """The value after each large sign, and last the whole: 938만 6천 also states 938만."""
    total = group = factor = Decimal()
    largest = 0
    for token in re.findall(rf"{_FACTOR}|{_SIGNS}", compound):
        scale = _EASTERN_SCALES.get(token)
        if scale is None:
            factor = Decimal(token.replace(",", ""))
        elif scale < 10**4:
            group, factor = group + (factor or 1) * scale, Decimal()
        else:
            # A larger sign multiplies all that came before it: 3万亿.
            total = total * (scale if scale > largest else 1) + (group + factor) * scale
            group, factor, largest = Decimal(), Decimal(), max(largest, scale)
            yield total
    yield total + group + factor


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
