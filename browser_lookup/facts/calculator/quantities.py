"""Arithmetic on numbers that may carry units."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.numbers import Number
from browser_lookup.facts.calculator.units import FUEL_USE, Powers, Unit, convert_temperature

ONE = Number(Fraction(1))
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
        if self._scale or other._scale:
            raise _temperature_sum()
        total = self.number + other.to(self.units).number
        return Quantity(total, self.units, self.is_percentage and other.is_percentage)

    def __mul__(self, other: "Quantity") -> "Quantity":
        number, powers = self.number * other.number, dict(self.units)
        for unit, power in other.units:
            # Minutes cancel against hours, and bits against bytes.
            alike = next((held for held in powers if held.base == unit.base), unit)
            number *= (unit.size / alike.size) ** Number(Fraction(power))
            powers[alike] = powers.get(alike, 0) + power
        if any(unit.name.startswith("degree_") for unit, _ in (*self.units, *other.units)):
            raise _temperature_sum()
        units = tuple((unit, power) for unit, power in powers.items() if power)
        if units and not _base(units):
            return Quantity(number * _size(units))
        return Quantity(number, units)

    def __truediv__(self, other: "Quantity") -> "Quantity":
        inverse = tuple((unit, -power) for unit, power in other.units)
        return Quantity(self.number / other.number, self.units) * Quantity(ONE, inverse)

    def __pow__(self, other: "Quantity") -> "Quantity":
        exponent = other.plain("An exponent")
        powers = [(unit, power * exponent.value) for unit, power in self.units]
        if any(power.denominator != 1 or abs(power) > MAX_UNIT_POWER for _, power in powers):
            raise BadInput("Those units cannot be raised to that power. Leave the units out.")
        units = tuple((unit, int(power)) for unit, power in powers)
        return Quantity(self.number**exponent) * Quantity(ONE, units)

    def plain(self, role: str) -> Number:
        if self.units:
            raise BadInput(f"{role} must be a plain number, not {_name(self.units)}.")
        return self.number

    def to(self, target: Powers) -> "Quantity":
        scale, target_scale = self._scale, Quantity(ONE, target)._scale
        if scale and target_scale:
            return Quantity(convert_temperature(self.number, scale, target_scale), target)
        amount = self.number * _size(self.units)
        if _base(self.units) == _base(target):
            return Quantity(amount / _size(target), target)
        inverse = {name: -power for name, power in _base(target).items()}
        is_fuel = any(unit.name == FUEL_USE for unit, _ in (*self.units, *target))
        if is_fuel and _base(self.units) == inverse:
            return Quantity(ONE / amount / _size(target), target)
        raise UnitMismatch(
            f"The units do not match: {_name(self.units)} and {_name(target)} measure "
            "different things. Check the units."
        )

    def written(self) -> tuple[str, bool]:
        """The quantity in words, and whether it is given exactly."""
        if self.is_percentage:
            digits, exact = (self.number * Number(Fraction(100))).written()
            return f"{digits}%", exact
        digits, exact = self.number.written()
        return f"{digits} {_label(self.units, plural=digits != '1')}".strip(), exact

    @property
    def _scale(self) -> Unit | None:
        """The temperature scale, if this is a temperature."""
        match self.units:
            case ((unit, 1),) if unit.is_temperature:
                return unit
        return None


def _temperature_sum() -> BadInput:
    return BadInput(
        "A temperature in a sum could be a reading or a difference. "
        "Do the sum without units, then convert, as in (20 + 5) C to F."
    )


def _base(units: Powers) -> dict[str, int]:
    total: Counter[str] = Counter()
    for unit, power in units:
        total.update({name: inner * power for name, inner in unit.base})
    return {name: power for name, power in total.items() if power}


def _size(units: Powers) -> Number:
    size = ONE
    for unit, power in units:
        size *= unit.size ** Number(Fraction(power))
    return size


def _name(units: Powers) -> str:
    return _label(units, plural=True) or "plain numbers"


def _label(units: Powers, plural: bool) -> str:
    def one(unit: Unit, power: int, plural: bool) -> str:
        name = unit.label(plural)
        return {1: name, 2: f"square {name}", 3: f"cubic {name}"}.get(power, f"{name}^{power}")

    above = [(unit, power) for unit, power in units if power > 0]
    words = [one(unit, power, plural and unit is above[-1][0]) for unit, power in above]
    words += [f"per {one(unit, -power, False)}" for unit, power in units if power < 0]
    return " ".join(words)
