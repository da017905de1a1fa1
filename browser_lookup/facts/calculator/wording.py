"""Sums as people write them, reworded into the one notation that the parser reads."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from decimal import Decimal

from browser_lookup.errors import BadInput, LimitError

MAX_CHARS = 1_000

_SIGNS = str.maketrans(
    {"×": "*", "·": "*", "⋅": "*", "∗": "*", "÷": "/", "⁄": "/", "∕": "/", "−": "-", "–": "-"}
    | {"[": "(", "]": ")", "π": " pi ", "√": " sqrt ", "∛": " cbrt ", "→": " to "}
    | {"’": "'", "”": '"', "′": "'"}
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
_PERCENT = r"(?:%|percent(?:age)?)"
_WHOLE_FORMS = (
    (rf"what {_PERCENT} of (.+?) is (.+)", r"(\2) / (\1) to %"),
    (rf"what {_PERCENT} is (.+?) (?:out )?of (.+)", r"(\1) / (\2) to %"),
    (rf"(.+?) (?:is what|as a) {_PERCENT} of (.+)", r"(\1) / (\2) to %"),
    (
        rf"{_PERCENT} (?:change|increase) from (.+?) to (.+)",
        r"((\2) - (\1)) / abs(\1) to %",
    ),
    (rf"{_PERCENT} decrease from (.+?) to (.+)", r"((\1) - (\2)) / abs(\1) to %"),
    (rf"(.+) (?:as|in|to) (?:a )?{_PERCENT}", r"\1 to %"),
    (r"how many (.+?) (?:are there in|are in|is in|in|is|are) (?:an?|one) (.+)", r"1 \2 to \1"),
    (r"how many (.+?) (?:are there in|are in|is in|in|is|are) (.+)", r"\2 to \1"),
    (r"(.+?) ?[은는이가] 몇 ?(.+?)(?:이야|야|인가요|예요|이에요|입니까)?", r"\1 to \2"),
    (r"(.+?)(?:[을를] | (?=\w+로$))(.+?)으?로", r"\1 to \2"),
    (r"(.+?),? (?:rounded )?to (\d+) decimal(?: place)?s?", r"round(\1, \2)"),
    (r"(.+/.+|0x.+) (?:as|in|to) (?:a )?decimal", r"\1"),
    (r"(sum|mean|average|median|gcd|lcm) of (.+?)(?:,? and ([^,]+))", r"\1(\2, \3)"),
    (r"(sum|mean|average|median|gcd|lcm) of (.+)", r"\1(\2)"),
    (r"log base (\S+) of (.+)", r"log(\2, \1)"),
    (r"(\d+) choose (\d+)", r"comb(\1, \2)"),
    (r"add (.+) (?:and|to) (.+)", r"\2 + \1"),
    (r"subtract (.+) from (.+)", r"\2 - (\1)"),
    (r"multiply (.+) by (.+)", r"(\1) * (\2)"),
    (r"divide (.+) by (.+)", r"(\1) / (\2)"),
    (r"increase (.+) by (.+)", r"\1 + \2"),
    (r"(?:decrease|reduce) (.+) by (.+)", r"\1 - (\2)"),
    (r"(.+) is (\S+%) of what(?: number)?", r"(\1) / \2"),
)
_PHRASES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\*\*", "^"),
    (r"->|=>", " to "),
    (r"\b(?:math|np|numpy)\.log\((?![^()]*, ?\d+\))", "ln("),
    (r"\b(?:math|np|numpy)\.(?=[a-z])", ""),
    (r"(?<=[a-z])\(\(([^()]*,[^()]*)\)\)", r"(\1)"),  # mean([1, 2, 3])
    (r"(?<![\d.,])[1-9]\d{0,2}(?: \d{3})+\b", lambda groups: groups[0].replace(" ", "")),
    (r"\b(?:plus|increased by)\b|더하기", "+"),
    (r"\b(?:minus|decreased by|reduced by)\b|빼기", "-"),
    (r"\\?\b(?:times|multiplied by)\b|곱하기", "*"),
    (r"\bhalf of\b", "0.5 of"),
    (r"의 ?(\d+) ?(?:제곱|승)", r"^\1"),
    (r"(?<=[\d)%])(?<!\b0)x(?=[\d(])|(?<= )x(?=[ \d(])", " * "),
    (r"\b(?:divided by|out of)\b|나누기", " / "),
    (r"\b(?:raised )?to the power(?: of)?\b", "^"),
    (r"\bmodulo\b", "mod"),
    (r" squared\b", "^2"),
    (r" cubed\b", "^3"),
    (r" factorial\b(?! ?\()", "!"),
    (r"\b(?:square root|sqrt) of\b|\bsquare root\b|루트", " sqrt "),
    (r"\bcube root(?: of)?\b", "cbrt"),
    (r" ?(?:per ?cent\b|퍼센트)", "%"),
    (r"% (?:tip|tax) (?:on|of|for)\b", "% of"),
    (r"([\d.,]+) ?의 ?([\d.]+%)", r"\2 of \1"),
    (r"(섭씨|화씨) ?(-?[\d.]+) ?도", r"\2 \1"),
    (r"(\d) ?' ?([\d.]+) ?(?:\"|''|(?= |$))", r"\1 ft \2 inch "),
    (r"(\d ?(?:ft|foot|feet)) (\d\d?)(?= (?:to|in) (?!to\b|in\b))", r"\1 \2 inch"),
    (r"(\d ?(?:st|stone)) (\d\d?)(?= (?:to|in) )", r"\1 \2 lb"),
    (r"\b(ft|foot|light)-(?=lb|pound|year)", r"\1 "),
    (r"\b(miles|km|kilomet\w+) an hour\b", r"\1 per hour"),
    (r"(?:°|degrees?)(?= (?:to|in) (?:degrees |°)?f(?:ahrenheit)?$)", "°C"),
    (r"(?:°|degrees?)(?= (?:to|in) (?:degrees |°)?c(?:elsius)?$)", "°F"),
    (r"(?:\b|(?<=\d))(?:l|lit(?:er|re)s?) ?(?:/|per) ?100 ?km\b", " liter_per_hundred_km"),
    (r"\b(fl|sq|cu)\. ?", r"\1 "),
)
_CURRENCY = (
    r"(?<![a-z])(?<!per )(?:usd|eur|gbp|jpy|krw|cny|rmb|inr|cad|aud|nzd|chf|rub|brl|mxn|sek|nok|dkk"
    r"|pln|hkd|sgd|twd|btc|eth|(?:dollar|euro|rupee|peso|franc|ro?uble|bitcoin|cent)s?|yen|yuan"
    r"|won)\b|달러|유로|엔화|원화|[원엔]"
)
_CONVERTS = re.compile(r"(?i)\s(?:to|in|into) [^\d%]*$|몇|로$")
_SUFFIXES: Mapping[str, str] = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}
_KOREAN_POWERS: Mapping[str, int] = {"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12}
_KOREAN_NUMBER = re.compile(
    r"(?<![\d.,])(?:\d[\d,]{0,8}(?:\.\d{1,8})?[십백천만억조]{1,2}(?: (?=\d))?){1,8}"
    r"(?:\d[\d,]{0,4})?"
)


def tidy(text: str) -> str:
    """The sum alone, in plain characters, without the question around it."""
    if len(text) > MAX_CHARS:
        raise LimitError(f"The expression is over {MAX_CHARS} characters. Split it into steps.")
    # NFKC alone would turn 2³ into 23, and 1½ into 11/2.
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text.replace("º", "°").replace("″", '"'))
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = re.sub(r"(?<=\d)[\u2009\u202f](?=\d{3}\b)", ",", text)
    for character in text:
        if unicodedata.category(character) == "No" and not re.match("[⁰¹²³⁴-⁹¼-¾⅐-⅞]", character):
            raise BadInput(f"{character!r} cannot be read. Use plain digits, as in log2(8).")
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())
    text = text.strip("` ").rstrip("?=. ").removeprefix("=").strip()
    lead = _LEAD.match(text)
    return _KOREAN_ENDING.sub("", text[lead.end() if lead else 0 :])


def reword(tidied: str) -> str:
    text = _without_currency(_KOREAN_NUMBER.sub(_in_digits, tidied))
    if not _CONVERTS.search(text):  # else they are kelvins, metres and bytes
        text = _with_suffixes_spelled(text, "k|K|M|B| ?bn")
    # Beside joules a calorie is that of physics, and beside kilojoules that of food.
    if re.search(r"(?i)(?<![a-z])(?:j|joules?)\b", text):
        text = re.sub(r"(?<![a-zA-Z])(?<!small )calories?\b", "cal", text)
    elif re.search(r"(?i)(?<![a-z])(?:kj|kilojoules?)\b", text):
        text = re.sub(r"(?<![a-zA-Z])cals?\b", "calories", text)
    for pattern, template in _WHOLE_FORMS:
        if form := re.fullmatch(pattern, text, re.IGNORECASE):
            text = form.expand(template)
            break
    for pattern, replacement in _PHRASES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return " ".join(text.split())


def _without_currency(text: str) -> str:
    """One currency throughout, as in "15% of $80", changes nothing; more would need a rate."""
    signs = {character for character in text if unicodedata.category(character) == "Sc"}
    currencies = signs | set(re.findall(_CURRENCY, text.lower()))
    if not currencies:
        return text
    plain = re.sub(rf"(?i)(?<=[\dkmn]) ?(?:{_CURRENCY})", "", text)
    plain = "".join(character for character in plain if character not in signs)
    is_sum = not re.fullmatch(r"[\d., ]*", plain) and not re.search(_CURRENCY, plain.lower())
    if len(currencies) > 1 or _CONVERTS.search(text) or not is_sum:
        raise BadInput(
            "A currency has no fixed value. Search for today's exchange rate, "
            "then calculate with plain numbers."
        )
    return _with_suffixes_spelled(plain, "(?i:k|m|bn?)")


def _with_suffixes_spelled(text: str, suffixes: str) -> str:
    """5k is 5 thousand, but in 0x1B the letter is a digit."""
    pattern = rf"(?<![\w.])([\d.]+)({suffixes})\b"
    return re.sub(pattern, lambda found: f"{found[1]} {_SUFFIXES[found[2].strip().lower()]}", text)


def _in_digits(number: re.Match[str]) -> str:
    """1억 2천5백만 is 125000000: 만, 억 and 조 multiply all that came since the last of them."""
    total = group = digits = Decimal(0)
    for part in re.findall(r"[\d.]+|\w", number[0].replace(",", "")):
        power = _KOREAN_POWERS.get(part)
        if power is None:
            digits = Decimal(part)
        elif power < 4:
            group, digits = group + (digits or 1) * 10**power, Decimal(0)
        else:
            total += (group + digits or 1) * 10**power
            group = digits = Decimal(0)
    return f"{(total + group + digits).normalize():f}"
