"""Numbers that stay exact for as long as they can, and know when they no longer are."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from browser_lookup.errors import BadInput, LimitError

MAX_DIGITS = 3_000
WORKING_DIGITS = 80
TRUSTED_DIGITS = 45  # Pint's pi has 50. Inexact numbers that agree in so many are equal.
SHOWN_DIGITS = 12
MAX_SHOWN_EXACTLY = 200

_MAX_EXACT_ROOT = 100
_MAX_BITS = int(MAX_DIGITS / math.log10(2))


def out_of_range() -> LimitError:
    return LimitError(
        f"That needs a number of more than {MAX_DIGITS} digits. "
        "Use smaller numbers, or work with their logarithms."
    )


@dataclass(frozen=True)
class Number:
    value: Fraction
    exact: bool = True

    @staticmethod
    def of(value: Fraction | int, exact: bool = True) -> "Number":
        """Every result passes here, so that no later step has a huge operand."""
        value = Fraction(value)
        if abs(value.numerator.bit_length() - value.denominator.bit_length()) > _MAX_BITS:
            raise out_of_range()
        if exact and _bits(value) <= _MAX_BITS:
            return Number(value)
        return Number(Fraction(_decimal(value, WORKING_DIGITS)), exact=False)

    def __neg__(self) -> "Number":
        return Number(-self.value, self.exact)

    def __add__(self, other: "Number") -> "Number":
        total, exact = self.value + other.value, self.exact and other.exact
        only_rounding_left = not exact and abs(total) * 10**TRUSTED_DIGITS < abs(self.value)
        return Number.of(0 if only_rounding_left else total, exact)

    def __sub__(self, other: "Number") -> "Number":
        return self + -other

    def __mul__(self, other: "Number") -> "Number":
        return Number.of(self.value * other.value, self.exact and other.exact)

    def __truediv__(self, other: "Number") -> "Number":
        if not other.value:
            raise BadInput("Division by zero has no result. Check the divisor.")
        return Number.of(self.value / other.value, self.exact and other.exact)

    def __floordiv__(self, other: "Number") -> "Number":
        return Number.of(math.floor((self / other).settled()))

    def __mod__(self, other: "Number") -> "Number":
        return self - other * (self // other)

    def __pow__(self, other: "Number") -> "Number":
        base, exponent = self.value, other.value
        if not base:
            if exponent <= 0:
                raise BadInput("0 to a power of 0 or less has no result. Check the exponent.")
            return self
        if base < 0:
            if exponent.denominator % 2 == 0 or not other.exact:
                raise BadInput("That root of a negative number is not a real number.")
            size = (-self) ** other
            return -size if exponent.numerator % 2 else size
        exact = self.exact and other.exact
        if exact and abs(exponent.numerator) * (_bits(base) - 1) <= _MAX_BITS:
            root = _exact_root(base, exponent.denominator)
            if root is not None:
                return Number.of(root**exponent.numerator)
        # By logarithms, whose cost does not grow with the exponent.
        logarithm = approximate("ln", self) * other
        if abs(logarithm.value) > MAX_DIGITS * math.log(10):
            raise out_of_range()
        return approximate("exp", logarithm)

    def settled(self) -> Fraction:
        """The value for a step that jumps, such as floor, where 1.999…9 must count as 2."""
        if self.exact:
            return self.value
        if abs(self.value) >= 10 ** (TRUSTED_DIGITS - SHOWN_DIGITS):
            raise LimitError("That needs more digits than are kept of a number that is not exact.")
        return Fraction(_decimal(self.value, TRUSTED_DIGITS))

    def written(self) -> tuple[str, bool]:
        """The number in decimal, and whether those digits are all there is to it."""
        limit = MAX_SHOWN_EXACTLY if self.value.denominator == 1 else 30
        whole = _decimal(self.value, limit)
        if self.exact and Fraction(whole) == self.value:
            return _digits(whole, places=len(whole.as_tuple().digits) + 30), True
        units_and_cents = whole.adjusted() + 3
        shown = max(SHOWN_DIGITS, units_and_cents) if units_and_cents <= 20 else SHOWN_DIGITS
        return _digits(_decimal(self.value, shown), places=shown), False


def approximate(function: str, *arguments: Number) -> Number:
    """One of mpmath's functions. It gets its arguments whole, and widens its own precision."""
    context = _mpmath()
    context.dps = WORKING_DIGITS + sum(_bits(number.value) for number in arguments) // 3
    whole = [context.convert(number.value) for number in arguments]
    context.dps = WORKING_DIGITS
    result = getattr(context, function)(*whole)
    if not isinstance(result, context.mpf) or not context.isfinite(result):
        given = ", ".join(number.written()[0] for number in arguments)
        raise BadInput(f"{function}({given}) is not a real number. Check the argument.")
    if result and abs(context.mag(result)) > _MAX_BITS:
        raise out_of_range()
    return Number.of(Fraction(*result.as_integer_ratio()), exact=False)


def in_base(whole: int, base: int) -> str:
    from numpy import base_repr

    return base_repr(int(Number.of(whole).value), base)


@cache
def _mpmath() -> Any:
    import mpmath

    return mpmath.MPContext()  # which takes longer to make than most sums do


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree == 1:
        return value
    if degree > min(_bits(value), _MAX_EXACT_ROOT):
        return value if value == 1 else None
    context = _mpmath()
    context.prec = _bits(value) // degree + 64
    root = Fraction(*(int(context.nint(context.root(n, degree))) for n in value.as_integer_ratio()))
    return root if root**degree == value else None


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _decimal(value: Fraction, digits: int) -> Decimal:
    context = Context(prec=digits, rounding=ROUND_HALF_UP)
    return context.divide(value.numerator, value.denominator).normalize(context)


def _digits(number: Decimal, places: int) -> str:
    """Plain digits up to so many places before the point, and an exponent beyond."""
    return f"{number:f}" if -10 <= number.adjusted() < places else f"{number:e}"
