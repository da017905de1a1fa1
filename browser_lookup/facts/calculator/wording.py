"""Sums as people write them, reworded into the one notation that the parser reads."""

import re
import unicodedata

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
    (r"(.+?)[을를] (.+?)으?로", r"\1 to \2"),
)
_PHRASES = (
    (r"\*\*", "^"),
    (r"->|=>", " to "),
    (r"\b(?:math|np|numpy)\.(?=[a-z])", ""),
    (r"\bplus\b|더하기", "+"),
    (r"\bminus\b|빼기", "-"),
    (r"\b(?:times|multiplied by)\b|곱하기", "*"),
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
    (r"([\d.,]+)의 ?([\d.]+%)", r"\2 of \1"),
    (r"(섭씨|화씨) ?(-?[\d.]+) ?도", r"\2 \1"),
    (r"(\d) ?' ?([\d.]+) ?(?:\"|''|(?= |$))", r"\1 ft \2 inch "),
    (r"(?:\b|(?<=\d))(?:l|lit(?:er|re)s?) ?(?:/|per) ?100 ?km\b", " liter_per_hundred_km"),
    (r"\b(fl|sq|cu)\. ?", r"\1 "),
)
_CURRENCY_NAME = re.compile(
    r"(?<![a-z])(?:usd|eur|gbp|jpy|krw|cny|rmb|inr|cad|aud|nzd|chf|rub|brl|mxn|sek|nok|dkk|pln|hkd"
    r"|sgd|twd|btc|eth|(?:dollar|euro|rupee|peso|franc|ro?uble|bitcoin|cent)s?|yen|yuan|won)\b"
    r"|달러|유로|엔화|원화|(?<=[\d만]) ?[원엔]",
    re.IGNORECASE,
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
    text = _without_currency(tidied)
    for pattern, template in _WHOLE_FORMS:
        if form := re.fullmatch(pattern, text, re.IGNORECASE):
            text = form.expand(template)
            break
    for pattern, replacement in _PHRASES:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return " ".join(text.split())


def _without_currency(text: str) -> str:
    """One sign throughout, as in "15% of $80", changes nothing; more would need a rate."""
    signs = {character for character in text if unicodedata.category(character) == "Sc"}
    converts = signs and re.search(r"(?<!from)\s(?:to|in|into) \D*$", text)
    if len(signs) > 1 or converts or _CURRENCY_NAME.search(text):
        raise BadInput(
            "A currency has no fixed value. Search for today's exchange rate, "
            "then calculate with plain numbers."
        )
    return text.replace(signs.pop(), "") if signs else text
