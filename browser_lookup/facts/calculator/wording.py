"""Sums as people write them, reworded into the one notation that the parser reads."""

import re
import unicodedata

from browser_lookup import profiles
from browser_lookup.errors import BadInput, LimitError
from browser_lookup.facts.calculator.money import codes_in, with_codes
from browser_lookup.text.found import in_plain_signs
from browser_lookup.text.locales import locale_of
from browser_lookup.text.numbers import EASTERN_NUMBER, eastern_values, scales_of

MAX_CHARS = 1_000
SCALES = {"hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"billion": 10**9, "trillion": 10**12}

_SIGNS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "⁄": "/", "∕": "/", "−": "-", "–": "-"}
    | {"[": "(", "]": ")", "π": " pi ", "√": " sqrt ", "∛": " cbrt ", "→": " to "}
    | {"”": '"', "′": "'", "≥": ">=", "≤": "<=", "≠": "!="}
)
_LEAD = re.compile(
    r"(?:please )?(?:what(?: is|'s|s| are)|how much (?:is|are)|calculate|compute|convert|evaluate)"
    r":? (?:the )?",
    re.IGNORECASE,
)
_KOREAN_ENDING = re.compile(
    r" ?(?:[은는을를이가] ?)?(?:얼마(?:야|예요|인가요|지|입니까)?"
    r"|(?:계산|변환|환산)(?:해 ?줘|해 ?주세요)?)$"
)
_CONVERTS = re.compile(r"(?i)\s(?:to|in|into) [^\d%]*$|몇|로$")
_SUFFIXES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}


def tidy(text: str) -> str:
    """The sum alone, in plain characters, without the question around it."""
    if len(text) > MAX_CHARS:
        raise LimitError(f"The expression is over {MAX_CHARS} characters. Split it into steps.")
    # NFKC alone would turn 2³ into 23, and 1½ into 11/2.
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text.replace("º", "°").replace("″", '"'))
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    for character in text:
        if unicodedata.category(character) == "No" and not re.match("[⁰¹²³⁴-⁹¼-¾⅐-⅞]", character):
            raise BadInput(f"{character!r} cannot be read. Use plain digits, as in log2(8).")
    text = " ".join(unicodedata.normalize("NFKC", in_plain_signs(text)).translate(_SIGNS).split())
    text = text.strip("` ").rstrip("?=. ").removeprefix("=").strip()
    text = re.sub(r"(?i)( (?:to|in) \S+) (?:today|(?:right )?now)$", r"\1", text)
    text = re.sub(r"(?<=\d)[.,]-(?= |$)", "", text)  # a whole price: 12,- €
    lead = _LEAD.match(text)
    return _KOREAN_ENDING.sub("", text[lead.end() if lead else 0 :])


def reword(tidied: str, region: str) -> str:
    text = EASTERN_NUMBER.sub(lambda found: f"{eastern_values(found[0])[-1].normalize():f}", tidied)
    # Beside joules a calorie is that of physics, and beside kilojoules that of food.
    if re.search(r"(?i)(?<![a-z])(?:j|joules?)\b", text):
        text = re.sub(r"(?<![a-zA-Z])(?<!small )calories?\b", "cal", text)
    elif re.search(r"(?i)(?<![a-z])(?:kj|kilojoules?)\b", text):
        text = re.sub(r"(?<![a-zA-Z])cals?\b", "calories", text)
    for question, template in profiles.load("sums")["questions"]:
        if form := re.fullmatch(pattern(question), text, re.IGNORECASE):
            text = form.expand(template)
            break
    text = with_codes(_with_scales_in_english(text, region), region)
    # 5k is 5 thousand, but in a conversion it is kelvins, and in 0x1B the letter is a digit.
    suffix = " ?(?i:k|m|bn?)(?= [A-Z]{3}\\b)" if codes_in(text) else " ?bn"
    suffix += "" if _CONVERTS.search(text) else "|[kKMB]"
    text = re.sub(rf"(?<![\w.])([\d.]+)({suffix})\b", _with_scale_spelled, text)
    return " ".join(rewritten(text, "phrases", re.IGNORECASE).split())


def rewritten(text: str, table: str, flags: int = 0) -> str:
    """After each rule of that table in profiles/sums.toml."""
    for rule, replacement in profiles.load("sums")[table]:
        text = re.sub(pattern(rule), replacement, text, flags=flags)
    return text


def cautions(tidied: str) -> list[str]:
    return [note for rule, note in profiles.load("sums")["cautions"] if re.search(rule, tidied)]


def pattern(rule: str) -> str:
    return re.sub(r"<(\w+)>", lambda name: pattern(profiles.load("sums")["parts"][name[1]]), rule)


def _with_scale_spelled(found: re.Match[str]) -> str:
    return f"{found[1]} {_SUFFIXES[found[2].strip().lower()]}"


def _with_scales_in_english(text: str, region: str) -> str:
    """Only those of the region's language, as "Mio." is: elsewhere "bill" and "mil" are words."""
    english = {size: word for word, size in SCALES.items()}
    for word, size in scales_of(locale_of(region).language).items():
        if word not in SCALES and size in english:
            text = re.sub(rf"(?i)(?<=\d) ?{word}(?!\w)\.?", f" {english[size]}", text)
    return text
