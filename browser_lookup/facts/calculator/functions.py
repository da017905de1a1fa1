"""The functions and constants that an expression may name."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.numbers import (
    MAX_DIGITS,
    TRUSTED_DIGITS,
    Number,
    approximate,
    out_of_range,
)
from browser_lookup.facts.calculator.quantities import Quantity
from browser_lookup.facts.calculator.units import look_up

CONSTANTS = ("pi", "e")
_MANY = 1_000
_MAX_FACTORIAL = 1_500  # past the digit limit already, and still instant
_DEGREES = "For degrees, write sin(30 deg) or asin(0.5) to deg."


@dataclass(frozen=True)
class Function:
    apply: Callable[..., Quantity]
    fewest: int = 1
    most: int = 1
    note: str = ""
    """Said when it is given one plain number, which is when it could be misread."""


def constant(name: str) -> Number:
    return approximate("exp", Number.of(1)) if name == "e" else approximate("acos", Number.of(-1))


def factorial(number: Number) -> Number:
    return _count(math.perm, number)


def _plain(function: Callable[..., Number]) -> Callable[..., Quantity]:
    return lambda *given: Quantity(function(*(each.plain("That argument") for each in given)))


def _whole(number: Number) -> int:
    if number.settled().denominator != 1:
        raise BadInput(f"That function needs whole numbers, not {number.written()[0]}.")
    return int(number.settled())


def _count(function: Callable[..., int], *numbers: Number) -> Number:
    """Factorials, permutations and combinations."""
    counts = [_whole(number) for number in numbers]
    if min(counts) < 0:
        raise BadInput("Factorials and combinations need numbers of 0 or more.")
    factors = min(counts[1], counts[0] - counts[1]) if function is math.comb else min(counts)
    if factors > _MAX_FACTORIAL or factors * counts[0].bit_length() > 10 * MAX_DIGITS:
        raise out_of_range()
    return Number.of(function(*counts))


def _common(function: Callable[..., int], *numbers: Number) -> Number:
    return reduce(lambda a, b: Number.of(function(_whole(a), _whole(b))), numbers)


def _stepped(step: Callable[[Fraction], int], given: Quantity) -> Quantity:
    return Quantity(Number.of(step(given.number.settled())), given.units)


def rounded(given: Quantity, places: int) -> Quantity:
    """Halves go away from zero, as at school."""
    scale = Number.of(10) ** Number.of(places)
    scaled = (given.number * scale).settled()
    nearest = math.floor(abs(scaled) + Fraction(1, 2))
    return Quantity(Number.of(-nearest if scaled < 0 else nearest) / scale, given.units)


def _round(given: Quantity, places: Quantity | None = None) -> Quantity:
    return rounded(given, _whole(places.plain("The number of places")) if places else 0)


def _root(degree: int, given: Quantity) -> Quantity:
    return given ** Quantity(Number.of(Fraction(1, degree)))


def _log(number: Number, base: Number | None = None) -> Number:
    base = base or Number.of(10)
    if base.value == 1:
        raise BadInput("A logarithm cannot have the base 1.")
    result = approximate("ln", number) / approximate("ln", base)
    whole = Number.of(round(result.value))
    is_power = number.exact and not (result - whole).value and base**whole == number
    return whole if is_power else result


def _radians(degrees: Number) -> Number:
    return degrees * constant("pi") / Number.of(180)


def _hyperbolic(name: str, number: Number) -> Number:
    if abs(number.value) > 3 * MAX_DIGITS:
        raise out_of_range()
    return approximate(name, number)


def _wave(name: str, angle: Quantity) -> Quantity:
    radians = angle.to(look_up("radian")).number if angle.units else angle.number
    radians.settled()
    result = approximate(name, radians)
    if not radians.exact and abs(result.value) * 10**TRUSTED_DIGITS < abs(radians.value):
        return Quantity(Number.of(0))
    return Quantity(result)


def _tan(angle: Quantity) -> Quantity:
    cosine = _wave("cos", angle)
    if not cosine.number.value:
        raise BadInput("The tangent of a right angle has no value.")
    return _wave("sin", angle) / cosine


def _alike(given: Sequence[Quantity]) -> list[Quantity]:
    return sorted((each.to(given[0].units) for each in given), key=lambda each: each.number.value)


def _mean(*given: Quantity) -> Quantity:
    return sum(given[1:], given[0]) / Quantity(Number.of(len(given)))


def _median(*given: Quantity) -> Quantity:
    ordered = _alike(given)
    return _mean(ordered[(len(given) - 1) // 2], ordered[len(given) // 2])


def _inverse(name: str, arguments: int = 1) -> Function:
    note = f"{name} gives radians. {_DEGREES}"
    return Function(_plain(partial(approximate, name)), arguments, arguments, note)


_RADIANS = f"The angle was read as radians. {_DEGREES}"
_BY_NAME = {
    "sqrt": Function(partial(_root, 2)),
    "cbrt": Function(partial(_root, 3)),
    "pow power": Function(pow, 2, 2),
    "exp": Function(_plain(lambda power: constant("e") ** power)),
    "ln": Function(_plain(partial(approximate, "ln"))),
    "log": Function(_plain(_log), 1, 2, "log is to base 10; ln is the natural logarithm."),
    "log10": Function(_plain(_log)),
    "log2": Function(_plain(partial(_log, base=Number.of(2)))),
    "sin": Function(partial(_wave, "sin"), note=_RADIANS),
    "cos": Function(partial(_wave, "cos"), note=_RADIANS),
    "tan": Function(_tan, note=_RADIANS),
    "asin arcsin": _inverse("asin"),
    "acos arccos": _inverse("acos"),
    "atan arctan": _inverse("atan"),
    "atan2": _inverse("atan2", 2),
    "radians": Function(_plain(_radians)),
    "degrees": Function(_plain(lambda radians: radians / _radians(Number.of(1)))),
    **{name: Function(_plain(partial(_hyperbolic, name))) for name in ("sinh", "cosh", "tanh")},
    "abs": Function(lambda given: -given if given.number.value < 0 else given),
    "floor": Function(partial(_stepped, math.floor)),
    "ceil ceiling": Function(partial(_stepped, math.ceil)),
    "round": Function(_round, 1, 2),
    "factorial": Function(_plain(factorial)),
    "comb ncr": Function(_plain(partial(_count, math.comb)), 2, 2),
    "perm npr": Function(_plain(partial(_count, math.perm)), 2, 2),
    "gcd": Function(_plain(partial(_common, math.gcd)), 2, _MANY),
    "lcm": Function(_plain(partial(_common, math.lcm)), 2, _MANY),
    "min": Function(lambda *given: _alike(given)[0], 2, _MANY),
    "max": Function(lambda *given: _alike(given)[-1], 2, _MANY),
    "sum": Function(lambda *given: sum(given[1:], given[0]), 2, _MANY),
    "mean average avg": Function(_mean, 2, _MANY),
    "median": Function(_median, 2, _MANY),
}
FUNCTIONS: Mapping[str, Function] = {
    name: function for names, function in _BY_NAME.items() for name in names.split()
}
