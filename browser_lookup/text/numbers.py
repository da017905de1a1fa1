"""Numbers in text, read so that 1,200.50 is 1.200,5 and 3 million is 3,000,000."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache

from browser_lookup.text.found import WORD, Found, found_at, in_plain_signs, without_overlaps
from browser_lookup.text.locales import language_of, locale_of, names_in, widely_read

NumberValue = Decimal | str
"""A string for what is no quantity, such as the version 3.11.7."""

DIGITS = r"\d{1,3}(?:[ ']\d{3}(?!\d)){1,8}(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![^\s$€£(])\.\d+"
_FIGURE = re.compile(
    rf"(?P<digits>{DIGITS})(?:(?P<ordinal>st|nd|rd|th)\b|(?P<gap> ?)(?P<word>{WORD}))?"
)
_LIST = re.compile(r"\d+(?:,\d+){2,}")
# By decimal sign. India groups by two digits, and then three.
_NOTATIONS = (
    (".", re.compile(r"(?:\d*|(?!0)\d{1,3}(?:,\d\d)*(?:,\d{3})+)(?:\.\d+)?")),
    (",", re.compile(r"(?:\d+|(?!0)\d{1,3}(?:\.\d{3})+)(?:,\d+)?")),
)
_MOST_DIGITS = 40
_NEWSPAPER_SCALES = (("k", 3), ("lakh", 5), ("m", 6), ("mn", 6), ("crore", 7), ("b", 9), ("bn", 9))

# Chinese, Japanese and Korean build one number of several parts: 1조 2천억, 938万6000.
_POWERS = {"十십": 1, "百백": 2, "千천": 3, "万萬만": 4, "亿億억": 8, "兆조": 12}
_EASTERN_SCALES = {sign: 10**power for signs, power in _POWERS.items() for sign in signs}
_SIGNS = f"[{''.join(_EASTERN_SCALES)}]"
_FACTOR = r"\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,8})?"
EASTERN_NUMBER = re.compile(
    r"(?<![\d제第])(?<!\d[.,])"  # 제5조 is Article 5
    rf"(?:{_FACTOR}(?: (?![가-힣]))?{_SIGNS}{{1,3}}(?: (?=\d))?){{1,8}}"  # 2024 조사 is a survey
    rf"(?:{_FACTOR}(?![\d년年%]|[.,]\d))?(?<! )"
)
_HAN_NUMBER = re.compile(
    "[〇零一二两兩三四五六七八九十][〇零一二两兩三四五六七八九十百千万萬亿億]{0,20}"
)
_HAN_DIGITS = str.maketrans("〇零一二两兩三四五六七八九", "0012223456789")

_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_COUNT_WORDS = {word: value for value, word in enumerate(_COUNTS.split())} | {
    word: value * 10 for value, word in enumerate(_TENS.split(), 2)
}
_RANK_WORDS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
_SCALE_WORDS = {"dozen": 12, "hundred": 100} | {
    word: 1000**power
    for power, word in enumerate(("thousand", "million", "billion", "trillion"), 1)
}
_COUNT, _SCALE = "|".join(_COUNT_WORDS), "|".join(_SCALE_WORDS)
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS.split())})[ -](?=(?:{'|'.join(_COUNTS.split()[1:10])})\b))?"
_PART = rf"{_BELOW_100}(?:{_COUNT})\b"
SPELLED_NUMBER = re.compile(
    rf"\b(?:(?:{_PART}|(?:{_SCALE})\b)(?: (?:{_SCALE})\b(?:(?: and)? {_PART})?){{0,8}}"
    rf"|(?:{'|'.join(_RANK_WORDS)})\b)",
    re.IGNORECASE,
)
NUMERAL = re.compile(rf"\d+(?:[.,]\d+)*|[二三四五六七八九十百千萬万兩]+|\b(?:{_COUNT}|{_SCALE})\b")
"""Quick, for folded text: a figure or a number word, without its value."""

_CURRENCY = "USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|AED|SAR|kr|zł|Kč|Ft|lei|руб|грн|лв|TL|Rs|Rp"
_PRICE = re.compile(
    rf"(?:[$£¥₠-₿฿￥]|\b(?:{_CURRENCY})\.?)\s?\d"
    rf"|\d\s?(?:[₠-₿원円元]|만 ?원|(?:{_CURRENCY}|dollars|euros)\b)"
)


def has_price(text: str) -> bool:
    return bool(_PRICE.search(text))


def find_numbers(text: str, region: str = "", *, spelled: bool = False) -> list[Found[NumberValue]]:
    """Each with its scale, as in "48k". `spelled` adds English words and Han numerals."""
    plain = in_plain_signs(text)
    found: list[Found[NumberValue]] = [
        found_at(text, match.span(), eastern_values(match[0])[-1:])
        for match in EASTERN_NUMBER.finditer(plain)
    ]
    language = language_of(text, region)
    for figure in _FIGURE.finditer(plain):
        found += _figures(text, figure, region, language)
    for match in SPELLED_NUMBER.finditer(plain) if spelled else ():
        found.append(found_at(text, match.span(), [spelled_value(match[0])]))
    for match in _HAN_NUMBER.finditer(plain) if spelled else ():
        found.append(found_at(text, match.span(), eastern_values(match[0])[-1:]))
    return without_overlaps(found)


def readings_of(digits: str, region: str = "") -> list[Decimal]:
    """The values that a numeral can have. Only where its own signs leave two, the region picks."""
    bare = re.sub("[ ']", "", digits)
    values = {
        point: Decimal(bare.replace("," if point == "." else ".", "").replace(",", "."))
        for point, notation in _NOTATIONS
        if notation.fullmatch(bare) and (bare == digits or point in bare or bare.isdecimal())
    }
    if region and len(set(values.values())) > 1:
        point, grouping = decimal_sign(region), locale_of(region).number_symbols["latn"]["group"]
        if point in bare or grouping in bare:
            return [values[point]]
    return list(dict.fromkeys(values.values()))


def decimal_sign(region: str) -> str:
    return str(locale_of(region).number_symbols["latn"]["decimal"]) if region else "."


def eastern_values(compound: str) -> list[Decimal]:
    """The value after each large sign, and last the whole: 938만 6천 also states 938만."""
    totals = []
    total = group = factor = Decimal()
    largest = 0
    for token in re.findall(rf"{_FACTOR}|{_SIGNS}", compound.translate(_HAN_DIGITS)):
        scale = _EASTERN_SCALES.get(token)
        if scale is None:
            factor = Decimal(token.replace(",", ""))
        elif scale < 10**4:
            group, factor = group + (factor or 1) * scale, Decimal()
        else:
            # A larger sign multiplies all that came before it: 3万亿.
            total = total * (scale if scale > largest else 1) + (group + factor) * scale
            group, factor, largest = Decimal(), Decimal(), max(largest, scale)
            totals.append(total)
    return [*totals, total + group + factor]


def spelled_value(spelled: str) -> Decimal:
    """Of a match of SPELLED_NUMBER."""
    total = group = 0
    for word in re.split(r"\W", spelled.casefold()):
        scale = _SCALE_WORDS.get(word, 1)
        group += _COUNT_WORDS.get(word, 0) + _RANK_WORDS.get(word, 0)
        if scale >= 1000:
            total, group = (
                (total + group or 1) * scale if total < scale else total + group * scale,
                0,
            )
        elif scale > 1:
            group = (group or 1) * scale
    return Decimal(total + group)


def _figures(
    text: str, figure: re.Match[str], region: str, language: str
) -> Iterator[Found[NumberValue]]:
    digits, word = figure["digits"], (figure["word"] or "").lower()
    values = readings_of(digits, region) if len(digits) <= _MOST_DIGITS else []
    if not values and _LIST.fullmatch(digits):
        for item in re.compile(r"\d+").finditer(figure.string, *figure.span("digits")):
            yield found_at(text, item.span(), [Decimal(item[0])])
    elif values and word and (scale := _all_scales(language).get(word)):
        # "5 m" may be metres, "300 K" kelvins, and "5 mil" is a scale only in some languages.
        maybe_unit = (len(word) == 1 and bool(figure["gap"] or word != "k")) or (
            len(word) == 3 and word not in scales_of(language)
        )
        yield found_at(text, figure.span(), [each * scale for each in values] + values * maybe_unit)
    else:
        span = figure.span(0 if figure["ordinal"] else "digits")
        yield found_at(text, span, values or [digits])


@cache
def _all_scales(language: str) -> Mapping[str, int]:
    known = {word: 10**power for word, power in _NEWSPAPER_SCALES}
    for each in (language, *widely_read()):
        known = {**scales_of(each), **known}
    return known


def scales_of(language: str) -> Mapping[str, int]:
    """Its words for large numbers."""
    return names_in(language)["scales"]
