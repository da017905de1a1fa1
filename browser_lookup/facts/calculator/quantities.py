"""Numbers that may carry units. Pint does the algebra of the units."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.numbers import Number
from browser_lookup.facts.calculator.units import DEGREES, Powers, label, powers_of, registry

ONE = Number.of(1)
MONEY: Powers = (("money", 1),)
MAX_UNIT_POWER = 12


class UnitMismatch(BadInput):
    """Two units measure different things."""


@dataclass(frozen=True)
class Quantity:
    number: Number
    units: Powers = ()
    is_percentage: bool = False

    def __neg__(self) -> "Quantity":
        return replace(self, number=-self.number)

    def __add__(self, other: "Quantity") -> "Quantity":
        if self._is_temperature or other._is_temperature:
            raise _temperature_sum()
        total = self.number + other.to(self.units).number
        return Quantity(total, self.units, self.is_percentage and other.is_percentage)

    def __mul__(self, other: "Quantity") -> "Quantity":
        return self._joined(operator.mul, other)

    def __truediv__(self, other: "Quantity") -> "Quantity":
        return self._joined(operator.truediv, other)

    def __pow__(self, other: "Quantity") -> "Quantity":
        exponent = other.plain("An exponent")
        powers = [power * exponent.value for _, power in self.units]
        if any(power.denominator != 1 or abs(power) > MAX_UNIT_POWER for power in powers):
            raise BadInput("Those units cannot be raised to that power. Leave the units out.")
        units = powers_of(1 * _pint(self.units).units ** exponent.value) if powers else ()
        return Quantity(self.number**exponent) * Quantity(ONE, units)

    def plain(self, role: str) -> Number:
        if self.units:
            raise BadInput(f"{role} must be a plain number, not {label(self.units)}.")
        return self.number

    def to(self, target: Powers) -> "Quantity":
        if target == self.units:
            return Quantity(self.number, target)
        amount, unit = _pint(self.units, self.number.value), _pint(target).units
        if self._is_temperature and amount.to("kelvin").magnitude < 0:
            raise BadInput("That temperature is below absolute zero. Check the sign and the scale.")
        if amount.dimensionality == unit.dimensionality:
            exact = self.number.exact and _is_exact(amount.units / unit)
            return Quantity(Number.of(Fraction(amount.to(unit).magnitude), exact), target)
        is_fuel = "liter_per_100_km" in dict(self.units + target)
        if is_fuel and (amount.units * unit).dimensionless:
            return (Quantity(ONE) / self).to(target)
        one, other = (label(units) or "plain numbers" for units in (self.units, target))
        raise UnitMismatch(
            f"The units do not match: {one} and {other} measure different things. Check the units."
        )

    def written(self) -> tuple[str, bool]:
        """The quantity in words, and whether it is given exactly."""
        if self.is_percentage:
            digits, exact = (self.number * Number.of(100)).written()
            return f"{digits}%", exact
        digits, exact = self.number.written()
        return f"{digits} {label(self.units, plural=digits != '1')}".strip(), exact

    @property
    def _is_temperature(self) -> bool:
        return len(self.units) == 1 and self.units[0][0] in DEGREES and self.units[0][1] == 1

    def _joined(self, operation: Callable[[Any, Any], Any], other: "Quantity") -> "Quantity":
        if not (self.units or other.units):
            return Quantity(operation(self.number, other.number))
        if any(name.startswith("degree_") for name, _ in self.units + other.units):
            raise _temperature_sum()
        # Minutes cancel against hours, and bits against bytes.
        measure = registry().get_dimensionality
        held = {measure(name): name for name, _ in self.units}
        other = other.to(tuple((held.get(measure(name), name), n) for name, n in other.units))
        unit = operation(_pint(self.units), _pint(other.units))
        result = Quantity(operation(self.number, other.number), powers_of(unit))
        fitting = (plain for plain in ((), MONEY) if unit.is_compatible_with(_pint(plain)))
        return result.to(next(fitting, result.units))  # watts * hours * EUR/kWh are euros


def _pint(units: Powers, magnitude: Fraction = ONE.value) -> Any:
    unit = registry().Unit("")
    for name, power in units:
        unit *= registry().Unit(name) ** power
    return registry().Quantity(magnitude, unit)


def _is_exact(ratio: Any) -> bool:
    """A size that comes from pi or from a root is a float, or has a long denominator."""
    size, _ = registry().get_root_units(ratio, check_nonmult=False)
    return not isinstance(size, float) and max(Fraction(size).as_integer_ratio()) < 10**35


def _temperature_sum() -> BadInput:
    return BadInput(
        "A temperature in a sum could be a reading or a difference. "
        "Do the sum without units, then convert, as in (20 + 5) C to F."
    )
