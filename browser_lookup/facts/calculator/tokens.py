"""An expression cut into numbers, words and signs, with its points and commas read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.functions import FUNCTIONS
from browser_lookup.facts.calculator.numbers import MAX_DIGITS, Number, out_of_range
from browser_lookup.text.numbers import DIGITS, decimal_sign, readings_of

_TOKEN = re.compile(
    rf"(?P<number>0x[0-9a-f]+|0b[01]+\b|0o[0-7]+|(?P<digits>{DIGITS}|\.\d+)(?:e[+-]?\d+)?)"
    r"|(?P<word>log10|log2|atan2|°[^\W\d]*|[^\W\d]+)|//|[<>!=]=|\S",
    re.IGNORECASE,
)
_AMBIGUOUS = (
    "A point or comma there is ambiguous. Use a point for decimals (1.5), no separator for "
    "thousands (1250), and a comma and a space between a function's arguments."
)


@dataclass(frozen=True)
class Token:
    kind: str
    """Number, word, sign or end."""
    text: str
    spaced: bool = False
    """Whether a space comes before it."""
    note: str = ""

    @property
    def key(self) -> str:
        return self.text.lower()

    def number(self) -> Number:
        if self.key.startswith(("0x", "0b", "0o")):
            return Number.of(Fraction(int(self.key, 0)))
        if abs(int(self.key.partition("e")[2] or 0)) > MAX_DIGITS:
            raise out_of_range()
        return Number.of(Fraction(self.text))


END = Token("end", "")


def tokenise(text: str, region: str) -> Iterator[Token]:
    """A number such as 1.500 goes by the others, if they show a decimal sign; else by region."""
    text = _with_arguments_spaced(text, region)
    shown = {_sign_shown(digits) for digits in re.findall(DIGITS, text)} - {""}
    custom = {".": "en-US", ",": "de-DE"}[shown.pop()] if len(shown) == 1 else region
    for match in _TOKEN.finditer(text):
        plain, note = match[0].replace(";", ","), ""
        if digits := match["digits"]:
            # In no region are 1.035^10, 6.022e23 or 1.125% about thousands.
            is_small = "." in digits and re.match(r" ?[%^]|[eE]-?\d", text[match.end("digits") :])
            value, note = _read(digits, "en-US" if is_small else custom, region)
            plain = plain.replace(digits, value, 1)
        yield Token(match.lastgroup or "sign", plain, text.endswith(" ", 0, match.start()), note)


def _read(digits: str, custom: str, region: str) -> tuple[str, str]:
    """In plain digits, with a note where that may be a surprise."""
    if not (values := readings_of(digits, custom)):
        raise BadInput(_AMBIGUOUS)
    plain, *others = (
        re.sub(r"(\.\d*?)0+$", r"\1", f"{value:f}").rstrip(".")
        for value in dict.fromkeys([values[0], *readings_of(digits)])
    )
    is_usual = decimal_sign(region) == "." and plain == digits.replace(",", "")
    if others and not is_usual:
        return plain, f"{digits} was read as {plain}, not as {others[0]}."
    is_foreign = _sign_shown(digits) == "," != decimal_sign(region)
    return f"{values[0]:f}", f"{digits} was read as {plain}." * is_foreign


def _sign_shown(digits: str) -> str:
    """The decimal sign that a numeral proves: a comma for 2,5 and for 1.500.000."""
    values, marks = readings_of(digits), re.findall("[.,]", digits)
    if len(values) != 1 or not marks:
        return ""
    return "," if (marks[-1] == ",") == ("." in f"{values[0]:f}") else "."


def _with_arguments_spaced(text: str, region: str) -> str:
    """In max(1,2) a comma parts arguments, unless others show how: max(1,5; 2), max(1,250, 3)."""
    calls: list[str] = []

    def spaced(match: re.Match[str]) -> str:
        piece, function = match[0], FUNCTIONS.get(calls[-1].lower()) if calls else None
        if piece[-1] in "()":
            calls[:] = [*calls, piece[:-1].strip()] if piece[-1] == "(" else calls[:-1]
        elif function and function.most > 1 and "," in piece:
            is_number, is_alone = readings_of(piece), f"({piece})" in text
            is_grouped, may_be_one = re.search(r",\d{3}\b", piece), function.fewest == 1
            if is_number and (re.search(", |;", text) or (is_grouped and may_be_one)):
                return piece
            if (is_number and is_alone and may_be_one and decimal_sign(region) == ",") or (
                is_grouped and (not is_alone or re.search(r",0\d|^(\d\d?,\d{3}\b,?){2}", piece))
            ):
                raise BadInput(_AMBIGUOUS)
            return piece.replace(",", ", ")
        return piece

    return re.sub(rf"(?:\b[a-zA-Z]\w* ?)?\(|\)|{DIGITS}", spaced, text)


def unexpected(token: Token) -> BadInput:
    if token.text == ",":
        return BadInput(_AMBIGUOUS)
    if token is END:
        return BadInput("The expression ends too soon: a number or a closing bracket is missing.")
    if token.kind == "number":
        return BadInput(
            f"An operator is missing before {token.text[:20]}. Write each number without spaces."
        )
    return BadInput(
        f"{token.text[:40]!r} cannot be read there. "
        "Write a sum such as (2 + 3) * 4^2, or a conversion such as 5 km to miles."
    )
