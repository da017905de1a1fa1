"""A recursive-descent parser that works the value out as it reads."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from browser_lookup.errors import BadInput, LimitError
from browser_lookup.facts.calculator.functions import CONSTANTS, FUNCTIONS, constant, factorial
from browser_lookup.facts.calculator.numbers import Number
from browser_lookup.facts.calculator.quantities import ONE, Quantity
from browser_lookup.facts.calculator.tokens import END, Token, unexpected
from browser_lookup.facts.calculator.units import Powers, everyday_meaning, look_up, notes_on
from browser_lookup.facts.calculator.wording import SCALES

MAX_DEPTH = 50
_UNIT_POWERS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
OPERATOR_WORDS = frozenset({"of", "off", "mod", "per", "and"})
WORDS = frozenset({*SCALES, *_UNIT_POWERS, *OPERATOR_WORDS})


def unit_phrase(tokens: Sequence[Token]) -> Sequence[Token]:
    """The words at the start that are one unit's name: two for "fl oz", and else just one."""
    for length in (3, 2):
        if everyday_meaning(" ".join(token.text for token in tokens[:length])):
            return tokens[:length]
    return tokens[:1]


class Parser:
    def __init__(self, tokens: Sequence[Token], money: Mapping[str, Quantity], notes: list[str]):
        """`money` is what each currency is worth. What it assumes, it adds to `notes`."""
        self._money = money
        self._notes = notes
        self._tokens = list(tokens)
        self._at = 0
        self._depth = 0

    def expression(self, until: str = "") -> Quantity:
        value = self.sum()
        self.expect(until)
        return value

    def unit_list(self) -> list[Powers]:
        """A conversion's target: "km/h", or "feet and inches"."""
        targets = [self._units()]
        while self.take("and"):
            targets.append(self._units())
        self.expect("")
        if any(target.number != ONE or not target.units for target in targets):
            raise BadInput("Those units cancel each other. Convert to one unit, or one currency.")
        return [target.units for target in targets]

    def sum(self) -> Quantity:
        total = self._product()
        while sign := self.take("+", "-"):
            term = self._product()
            if term.is_percentage and not total.is_percentage:
                self._notes.append("A percentage added or taken away is of the amount before it.")
                term = total * term
            total += term if sign == "+" else -term
        return total

    def _product(self) -> Quantity:
        value, divided = self._signed(self._measure), False
        while True:
            sign = self.take("*", "/", "per", "//", "mod", "of", "off")
            if not sign and not self._starts_factor():
                return value
            if not sign and (divided or value.units):
                raise BadInput("With no sign, as in 6/2(1+2), that has two readings. Add + or *.")
            value = self._combine(value, sign, self._signed(self._measure))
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
        if sign in ("//", "mod"):
            a, b = left.number, right.to(left.units).number
            if a.value * b.value < 0:
                self._notes.append("Division rounds down: a remainder has the divisor's sign.")
            return Quantity(a // b) if sign == "//" else Quantity(a % b, left.units)
        return left * right

    def _signed(self, read: Callable[[], Quantity]) -> Quantity:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        return -read() if negative else read()

    def _measure(self) -> Quantity:
        """A number with its units, which bind tighter than division: 100 km / 2 h."""
        value = self._power()
        if value.units or value.is_percentage or not self._starts_unit():
            return value
        value = self._in_units(value.number)
        while self._peek().kind == "number" and self._starts_unit(1):  # 5 ft 11 in
            value += self._in_units(self._next().number())
        return value

    def _in_units(self, amount: Number) -> Quantity:
        unit = self._units()
        return Quantity(amount * unit.number, unit.units)

    def _power(self) -> Quantity:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise LimitError(f"The expression nests over {MAX_DEPTH} deep. Split it into steps.")
        value = self._suffixed()
        if self.take("^"):
            value **= self._signed(self._power)
        self._depth -= 1
        return value

    def _suffixed(self) -> Quantity:
        value = self._atom()
        if self.take("!"):
            value = Quantity(factorial(value.plain("A factorial's argument")))
        if word := self.take(*SCALES):
            above, bar, below = (self._peek(back) for back in (-4, -3, -2))
            if bar.text == "/" and not below.spaced and len(above.text) <= len(below.text):
                raise BadInput(f"A fraction before {word} has two readings. Add brackets.")
            value *= Quantity(Number.of(SCALES[word]))
        if self.take("%"):
            if self._peek().kind == "number" or self._starts_factor():
                raise BadInput("That % has two readings. Write 10% of 80, or 10 mod 3.")
            value = replace(value / Quantity(Number.of(100)), is_percentage=True)
        return value

    def _atom(self) -> Quantity:
        if self._starts_unit():  # the "hour" of "12 / hour", or of "km to miles"
            return self._units()
        token = self._next()
        if token.kind == "number":
            return Quantity(token.number())
        if token.text == "(":
            return self.expression(until=")")
        if token.key in CONSTANTS:
            return Quantity(constant(token.key))
        if token.key in FUNCTIONS:
            return self._call(token.key)
        raise unexpected(token)

    def _call(self, name: str) -> Quantity:
        function = FUNCTIONS[name]
        if self.take("("):
            arguments = [self.sum()]
            while self.take(","):
                arguments.append(self.sum())
            self.expect(")")
        else:
            arguments = [self._signed(self._measure)]
            if self._starts_factor():
                raise BadInput(f"Put brackets around the argument of {name}.")
        if not function.fewest <= len(arguments) <= function.most:
            raise BadInput(f"{name} cannot take {len(arguments)} argument(s). Check its commas.")
        if len(arguments) == 1 and not arguments[0].units:
            self._notes.append(function.note)
        return function.apply(*arguments)

    def _units(self) -> Quantity:
        """Units with no number between them: km/h, miles per gallon, kg*m/s^2."""
        units = self._unit()
        while self._peek().key in ("/", "per", "*") and self._starts_unit(1):
            units = units * self._unit() if self._next().text == "*" else units / self._unit()
        return units

    def _unit(self) -> Quantity:
        power = _UNIT_POWERS.get(self.take(*_UNIT_POWERS), 1)
        if not self._starts_unit():
            raise unexpected(self._peek())
        words = unit_phrase(self._tokens[self._at : self._at + 3])
        self._at += len(words)
        name = " ".join(word.text for word in words)
        unit = self._money.get(name) or Quantity(ONE, look_up(name))
        self._notes += notes_on(name, unit.units)
        if self.take("^"):
            return unit ** self._signed(self._power)
        if self._peek().text in ("2", "3") and not (self._peek().spaced or self._starts_unit(1)):
            power = int(self._next().text)  # m2
        return unit if power == 1 else unit ** Quantity(Number.of(power))

    def _starts_unit(self, ahead: int = 0) -> bool:
        token = self._peek(ahead)
        reserved = token.key in OPERATOR_WORDS or token.key in SCALES
        return token.kind == "word" and not reserved and not self._starts_factor(ahead)

    def _starts_factor(self, ahead: int = 0) -> bool:
        key = self._peek(ahead).key
        if key in ("min", "degrees", "radians"):  # also units
            return self._peek(ahead + 1).text == "("
        return key == "(" or key in CONSTANTS or key in FUNCTIONS

    def _peek(self, ahead: int = 0) -> Token:
        at = self._at + ahead
        return self._tokens[at] if 0 <= at < len(self._tokens) else END

    def _next(self) -> Token:
        self._at += 1
        return self._peek(-1)

    def take(self, *keys: str) -> str:
        return self._next().key if self._peek().key in keys else ""

    def expect(self, text: str) -> None:
        if self._peek().text != text:
            raise unexpected(self._peek())
        self._next()
