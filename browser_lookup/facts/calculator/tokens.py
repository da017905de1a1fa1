"""An expression cut into numbers, words and signs."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.numbers import MAX_DIGITS, Number, out_of_range

_TOKEN = re.compile(
    r"""(?P<number>
        0x[0-9a-f]+ | 0b[01]+\b | 0o[0-7]+
      | (?: (?<!\d,) [1-9]\d{0,2} (?:,\d{3})+ (?!,?\d)       # 1,250,000
          | (?<!\d,) [1-9]\d? (?:,\d\d)+ ,\d{3} (?!,?\d)     # 12,50,000, as in India
          | \d+ (?:_\d{3})*
          | (?=\.\d)
        ) (?:\.\d+)? (?:e[+-]?\d+)?
    )
    | (?P<word> log10 | log2 | atan2 | °[^\W\d]* | [^\W\d]+ )
    | (?P<sign> // | \S )""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True)
class Token:
    kind: Literal["number", "word", "sign", "end"]
    text: str
    spaced: bool = False
    """Whether a space comes before it."""

    @property
    def key(self) -> str:
        return self.text.lower()

    @property
    def is_grouped(self) -> bool:
        return self.kind == "number" and "," in self.text

    def number(self) -> Number:
        if self.key.startswith(("0x", "0b", "0o")):
            return Number.of(Fraction(int(self.key, 0)))
        if abs(int(self.key.partition("e")[2] or 0)) > MAX_DIGITS:
            raise out_of_range()
        return Number.of(Fraction(Decimal(self.text.replace(",", ""))))


END = Token("end", "")


def tokenise(text: str) -> list[Token]:
    return [
        Token(
            "number" if match["number"] else "word" if match["word"] else "sign",
            match[0],
            spaced=text[match.start() - 1 : match.start()] == " ",
        )
        for match in _TOKEN.finditer(text)
    ]


def ambiguous_comma() -> BadInput:
    return BadInput(
        "A comma there is ambiguous. Use a point for decimals (1.5), no separator for thousands "
        "(1250), and a comma and a space between a function's arguments."
    )


def unexpected(token: Token) -> BadInput:
    if token.text == ",":
        return ambiguous_comma()
    if token is END:
        return BadInput("The expression ends too soon: a number or a closing bracket is missing.")
    if token.kind == "number":
        return BadInput(
            f"An operator is missing before {token.text[:20]}. "
            "Write each number without spaces, and with a point only for decimals."
        )
    if token.text == "=":
        return BadInput("Equations are not solved. Rearrange it into a sum of plain numbers.")
    return BadInput(
        f"{token.text[:40]!r} cannot be read there. "
        "Write a sum such as (2 + 3) * 4^2, or a conversion such as 5 km to miles."
    )
