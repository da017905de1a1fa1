"""Unit names, and their sizes from Pint. Pint loads only when a size is needed."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from browser_lookup import profiles
from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.numbers import Number

FUEL_USE = "liter_per_100_km"

_SCALES = {"degree_Celsius": "°C", "degree_Fahrenheit": "°F", "degree_Rankine": "°R", "kelvin": "K"}
_LABELS = {"ton": "short ton", "calorie": "small calorie"}
_PLURALS = {"foot": "feet", "inch": "inches", "century": "centuries", "henry": "henries"}
_SAME_IN_PLURAL = ("hertz", "siemens", "lux", "horsepower", "pyeong", "stone", "Hg")


@dataclass(frozen=True)
class Unit:
    name: str
    size: Number
    """In base units."""
    base: frozenset[tuple[str, int]]
    """Pint's base units, with radian and bit kept, so that hertz never passes for rpm."""

    @property
    def is_temperature(self) -> bool:
        return self.name in _SCALES

    @property
    def note(self) -> str:
        notes: dict[str, list[str]] = profiles.load("units")["notes"]
        return next((note for note, names in notes.items() if self.name in names), "")

    def label(self, plural: bool) -> str:
        if self.is_temperature:
            return _SCALES[self.name]
        plain = self.name.removeprefix("international_").replace("pound_force", "pound")
        name, per, rest = _LABELS.get(plain, plain).replace("_", " ").partition(" per ")
        if plural and not name.endswith((*_SAME_IN_PLURAL, "s")):
            name = _PLURALS.get(name, f"{name}s")
        return name + per + rest


Powers = tuple[tuple[Unit, int], ...]


def everyday_meaning(phrase: str) -> str | None:
    """What a listed name means, in Pint's terms."""
    exact: dict[str, str] = profiles.load("units")["exact"]
    return exact.get(phrase) or _everyday_names().get(phrase.lower())


def second_meaning(word: str) -> str | None:
    meanings: dict[str, str] = profiles.load("units")["second_meanings"]
    return meanings.get(word.lower())


def assumption_about(phrase: str) -> str:
    assumptions: dict[str, str] = profiles.load("units")["assumptions"]
    return assumptions.get(phrase.lower().removesuffix("s"), "")


def look_up(phrase: str) -> Powers:
    meaning = everyday_meaning(phrase)
    if meaning is None:
        return ((_unit(_pint_name(phrase)), 1),)
    parts = _registry().parse_units_as_container(meaning)
    return tuple((_unit(name), int(power)) for name, power in parts.items())


def convert_temperature(reading: Number, scale: Unit, target: Unit) -> Number:
    quantity = _registry().Quantity(reading.value, scale.name)
    if quantity.to("kelvin").magnitude < 0:
        raise BadInput("That temperature is below absolute zero. Check the sign and the scale.")
    return Number.of(Fraction(quantity.to(target.name).magnitude), reading.exact)


def _pint_name(word: str) -> str:
    ambiguous = profiles.load("units")["ambiguous"]
    if choices := ambiguous.get(word.lower()) or ambiguous.get(word.lower().removesuffix("s")):
        raise BadInput(f"{word!r} has more than one meaning. Write {choices}.")
    spellings = [word, word.lower()] if len(word) > 4 else [word]
    for spelling in spellings:
        # Without this, "a" is a year, "at" a pressure and "cats" a hundredth of one.
        if len(word) > 1 and word.lower().removesuffix("s") not in ("a", "at", "cat"):
            for prefix, name, _ in _registry().parse_unit_name(spelling):
                if not prefix or _registry().Quantity(1, name)._is_multiplicative:
                    return f"{prefix}{name}"
    raise BadInput(
        f"{word[:40]!r} is not a number, function or unit that I know. "
        "Write only the sum, such as 17.5% of 80, or a conversion, such as 5 km to miles."
    )


@cache
def _unit(name: str) -> Unit:
    registry = _registry()
    if name in _SCALES:
        size = Fraction(1) if name in ("kelvin", "degree_Celsius") else Fraction(5, 9)
        return Unit(name, Number(size), frozenset({("kelvin", 1)}))
    if not registry.Quantity(1, name)._is_multiplicative:
        raise BadInput(f"A {name} is on a scale of its own. Write out its formula instead.")
    size, base = registry.get_root_units(name)
    powers = registry.Quantity(1, base).unit_items()
    if any(power != int(power) for _, power in powers):
        raise BadInput(f"A {name} is a Gaussian unit. Use an SI one.")
    # A size that comes from pi or from a square root has a long denominator.
    exact = not isinstance(size, float) and Fraction(size).denominator < 10**35
    return Unit(
        name,
        Number(Fraction(size), exact),
        frozenset((unit, int(power)) for unit, power in powers),
    )


@cache
def _everyday_names() -> Mapping[str, str]:
    listed: dict[str, list[str]] = profiles.load("units")["names"]
    names = {name: meaning for meaning, spellings in listed.items() for name in spellings}
    return {f"{name}s": meaning for name, meaning in names.items() if len(name) > 2} | names


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    # Pint's own rest on the survey foot, which was retired in 2023.
    for name, feet in {"fathom": 6, "rod": 16.5, "chain": 66, "furlong": 660}.items():
        registry.define(f"international_{name} = {feet} * foot")
    registry.define("international_acre = 43560 * foot ** 2")
    registry.define("pyeong = 400 / 121 * meter ** 2")
    registry.define(f"{FUEL_USE} = liter / (100 * kilometer)")
    return registry
