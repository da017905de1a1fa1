"""A recursive-descent parser that works the value out as it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from browser_lookup.errors import BadInput, LimitError
from browser_lookup.facts.calculator.functions import CONSTANTS, FUNCTIONS, constant, factorial
from browser_lookup.facts.calculator.numbers import Number
from browser_lookup.facts.calculator.quantities import ONE, Quantity
from browser_lookup.facts.calculator.tokens import END, Token, ambiguous_comma, unexpected
from browser_lookup.facts.calculator.units import Powers, everyday_meaning, look_up, notes_on

MAX_DEPTH = 50
MULTIPLIERS: Mapping[str, int] = {
    "hundred": 2,
    "thousand": 3,
    "lakh": 5,
    "million": 6,
    "crore": 7,
    "billion": 9,
    "trillion": 12,
}
UNIT_POWERS: Mapping[str, int] = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
OPERATOR_WORDS = frozenset({"of", "off", "mod", "per", "and"})


def unit_phrase(tokens: Sequence[Token]) -> Sequence[Token]:
    """The words at the start that are one unit's name: two for "fl oz", and else just one."""
    for length in (3, 2):
        if everyday_meaning(" ".join(token.text for token in tokens[:length])):
            return tokens[:length]
    return tokens[:1]


class Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.notes: list[str] = []
        self.did_arithmetic = False
        self._tokens = list(tokens)
        self._at = 0
        self._depth = 0

    def expression(self) -> Quantity:
        value = self._sum()
        self._expect("")
        return value

    def unit_list(self) -> list[Powers]:
        """A conversion's target: "km/h", or "feet and inches"."""
        targets = [self._units()]
        while self._take("and"):
            targets.append(self._units())
        self._expect("")
        return targets

    def _sum(self) -> Quantity:
        total = self._product()
        while sign := self._operator("+", "-"):
            term = self._product()
            if term.is_percentage and not total.is_percentage:
                self.notes.append("A percentage added or taken away is of the amount before it.")
                term = total * term
            total += term if sign == "+" else -term
        return total

    def _product(self) -> Quantity:
        value, divided = self._signed(), False
        while True:
            sign = self._operator("*", "/", "per", "//", "%", "mod", "of", "off")
            if not sign and not self._starts_factor():
                return value
            if not sign and divided:
                raise BadInput(
                    "A product with no sign after a division, as in 6/2(1+2), has two readings. "
                    "Add brackets or a *."
                )
            self.did_arithmetic = True
            value = self._combine(value, sign, self._signed())
            divided = sign in ("/", "//", "per")

    def _combine(self, left: Quantity, sign: str, right: Quantity) -> Quantity:
        if sign in ("/", "per"):
            return left / right
        if sign == "off":
            if not left.is_percentage:
                raise BadInput("Put a percentage before 'off', as in 20% off 80.")
            return right * Quantity(ONE - left.number)
        if sign == "of" and not left.is_percentage and not 0 < left.number.value < 1:
            raise BadInput("Put a percentage before 'of', as in 20% of 80, or use * or /.")
        if sign in ("//", "%", "mod"):
            a, b = left.number, right.to(left.units).number
            if a.value * b.value < 0:
                self.notes.append(
                    "Whole division rounds down, so a remainder has the divisor's sign."
                )
            return Quantity(a // b) if sign == "//" else Quantity(a % b, left.units)
        return left * right

    def _signed(self) -> Quantity:
        negative = self._is_negated()
        return -self._measure() if negative else self._measure()

    def _is_negated(self) -> bool:
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign == "-"
        return negative

    def _measure(self) -> Quantity:
        """A number with its units, which bind tighter than division: 100 km / 2 h."""
        value = self._written_fraction() or self._power()
        if value.units or value.is_percentage or not self._starts_unit():
            return value
        value = Quantity(value.number, self._units())
        while self._peek().kind == "number" and self._starts_unit(1):  # 5 ft 11 in
            self.did_arithmetic = True
            value += Quantity(self._next().number(), self._units())
        return value

    def _written_fraction(self) -> Quantity | None:
        """1 1/2, or the 1/2 of "1/2 cup", which is not one over two cups."""
        start = int(self._peek().text.isdecimal() and self._peek(1).text.isdecimal())
        above, bar, below = (self._peek(start + ahead) for ahead in range(3))
        is_fraction = above.text.isdecimal() and bar.text == "/" and below.text.isdecimal()
        if not is_fraction or bar.spaced or below.spaced:
            return None
        if self._peek(start + 3).key in MULTIPLIERS and int(above.text) < int(below.text):
            raise BadInput(
                "A fraction before a word such as million has two readings. Add brackets."
            )
        if start:
            if (
                int(above.text) >= int(below.text)
                or above.text.startswith("0")
                or len(above.text) > 2
            ):
                return None  # "1 250/500" has a space between its thousands
        elif not self._starts_unit(3) or (self._at and self._peek(-1).text == "/"):
            return None
        whole = self._peek().number() if start else Number(Fraction(0))
        self._at += start + 3
        return Quantity(whole + above.number() / below.number())

    def _power(self) -> Quantity:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise LimitError(f"The expression nests over {MAX_DEPTH} deep. Split it into steps.")
        value = self._suffixed()
        if self._operator("^"):
            negative, exponent = self._is_negated(), self._power()
            value **= -exponent if negative else exponent
        self._depth -= 1
        return value

    def _suffixed(self) -> Quantity:
        value = self._atom()
        if self._operator("!"):
            value = Quantity(factorial(value.plain("A factorial's argument")))
        if word := self._take(*MULTIPLIERS):
            value *= Quantity(Number(Fraction(10 ** MULTIPLIERS[word])))
        if self._peek().text == "%" and not self._is_remainder():
            self._next()
            value = replace(value / Quantity(Number(Fraction(100))), is_percentage=True)
        return value

    def _is_remainder(self) -> bool:
        """Whether the next % stands between two operands, as in 10 % 3 and 10 % -3."""
        sign, after = self._peek(), self._peek(1)
        if after.text == "-":
            return sign.spaced and after.spaced and not self._peek(2).spaced
        if after.kind != "number" and not self._starts_factor(1):
            return False
        if sign.spaced != after.spaced:
            raise BadInput("That % has two readings. Write 10% of 80, or 10 mod 3 for a remainder.")
        return True

    def _atom(self) -> Quantity:
        if self._starts_unit():  # the "hour" of "12 / hour", or of "km to miles"
            return Quantity(ONE, self._units())
        token = self._next()
        if token.kind == "number":
            return Quantity(token.number())
        if token.text == "(":
            value = self._sum()
            self._expect(")")
            return value
        if token.key in CONSTANTS:
            return Quantity(constant(token.key))
        if token.key in FUNCTIONS:
            return self._call(token.key)
        raise unexpected(token)

    def _call(self, name: str) -> Quantity:
        self.did_arithmetic = True
        function = FUNCTIONS[name]
        if self._take("("):
            arguments = self._arguments(several=function.fewest > 1)
        else:
            arguments = [self._signed()]
            if self._starts_factor():
                raise BadInput(f"Put brackets around the argument of {name}.")
        if not function.fewest <= len(arguments) <= function.most:
            if function.most == 1:
                raise ambiguous_comma()
            raise BadInput(f"{name} cannot take {len(arguments)} argument(s). Write {name}(8, 2).")
        if len(arguments) == 1 and not arguments[0].units:
            self.notes.append(function.note)
        return function.apply(*arguments)

    def _arguments(self, several: bool) -> list[Quantity]:
        if several and self._peek().is_grouped and self._peek(1).text == ")":  # max(100,200)
            parts = self._next().text.split(",")
            self._next()
            return [Quantity(Token("number", part).number()) for part in parts]
        start, arguments, tight = self._at, [self._sum()], False
        while self._take(","):
            tight |= not self._peek().spaced
            arguments.append(self._sum())
        if tight and any(token.is_grouped for token in self._tokens[start : self._at]):
            raise ambiguous_comma()
        self._expect(")")
        return arguments

    def _units(self) -> Powers:
        """Units with no number between them: km/h, miles per gallon, kg*m/s^2."""
        units = self._unit()
        while self._peek().key in ("/", "per", "*") and self._starts_unit(1):
            units = units * self._unit() if self._next().text == "*" else units / self._unit()
        if units.number != ONE or not units.units:
            raise BadInput("Those units cancel each other. Put a number before each of them.")
        return units.units

    def _unit(self) -> Quantity:
        power = UNIT_POWERS.get(self._take(*UNIT_POWERS), 1)
        if not self._starts_unit():
            raise unexpected(self._peek())
        words = unit_phrase(self._tokens[self._at : self._at + 3])
        self._at += len(words)
        name = " ".join(word.text for word in words)
        unit = Quantity(ONE, look_up(name))
        self.notes += notes_on(name, unit.units)
        if self._take("^"):
            negative, exponent = self._is_negated(), self._power()
            return unit ** (-exponent if negative else exponent)
        if self._peek().text in ("2", "3") and not (self._peek().spaced or self._starts_unit(1)):
            power = int(self._next().text)  # m2
        return unit if power == 1 else unit ** Quantity(Number(Fraction(power)))

    def _starts_unit(self, ahead: int = 0) -> bool:
        token = self._peek(ahead)
        reserved = token.key in OPERATOR_WORDS or token.key in MULTIPLIERS
        return token.kind == "word" and not reserved and not self._starts_factor(ahead)

    def _starts_factor(self, ahead: int = 0) -> bool:
        key = self._peek(ahead).key
        if key in ("min", "degrees", "radians"):  # also units
            return self._peek(ahead + 1).text == "("
        return key == "(" or key in CONSTANTS or key in FUNCTIONS

    def _peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if at < len(self._tokens) else END

    def _next(self) -> Token:
        self._at += 1
        return self._peek(-1)

    def _take(self, *keys: str) -> str:
        return self._next().key if self._peek().key in keys else ""

    def _operator(self, *keys: str) -> str:
        key = self._take(*keys)
        self.did_arithmetic |= bool(key)
        return key

    def _expect(self, text: str) -> None:
        if self._peek().text != text:
            raise unexpected(self._peek())
        self._next()
