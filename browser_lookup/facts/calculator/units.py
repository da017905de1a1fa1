"""Units' names: from what people write to Pint's, and back into words."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from browser_lookup import profiles
from browser_lookup.errors import BadInput

Powers = tuple[tuple[str, int], ...]
"""Pint's name of each unit, with its power."""

DEGREES = {"degree_Celsius": "°C", "degree_Fahrenheit": "°F", "degree_Rankine": "°R", "kelvin": "K"}
_LABELS = {"ton": "short ton", "calorie": "small calorie"}
_PLURALS = {"foot": "feet", "inch": "inches", "century": "centuries", "henry": "henries"}
_SAME_IN_PLURAL = ("hertz", "siemens", "lux", "horsepower", "pyeong", "stone", "Hg", "money", "s")


def listed(table: str) -> Any:
    return profiles.load("units")[table]


def everyday_meaning(phrase: str) -> str | None:
    """What a listed name means, in Pint's terms."""
    meaning: str | None = listed("exact").get(phrase)
    return meaning or _everyday_names().get(phrase.lower())


def notes_on(phrase: str, units: Powers) -> list[str]:
    notes = [note for note, names in listed("notes").items() if dict(units).keys() & names]
    return [listed("assumptions").get(phrase.lower().removesuffix("s"), ""), *notes]


def look_up(phrase: str) -> Powers:
    return powers_of(registry().Quantity(1, everyday_meaning(phrase) or _pint_name(phrase)))


def powers_of(quantity: Any) -> Powers:
    return tuple((name, int(power)) for name, power in quantity.unit_items() if power)


def label(units: Powers, plural: bool = True) -> str:
    above = [(name, power) for name, power in units if power > 0]
    words = [_label(name, power, plural and name == above[-1][0]) for name, power in above]
    words += [f"per {_label(name, -power, False)}" for name, power in units if power < 0]
    return " ".join(words)


def _label(unit: str, power: int, plural: bool) -> str:
    plain = unit.removeprefix("international_").replace("pound_force", "pound")
    name, per, rest = _LABELS.get(plain, plain).replace("_", " ").partition(" per ")
    if plural and not name.endswith(_SAME_IN_PLURAL):
        name = _PLURALS.get(name, f"{name}s")
    name = DEGREES.get(unit, name + per + rest)
    return {1: name, 2: f"square {name}", 3: f"cubic {name}"}.get(power, f"{name}^{power}")


def _pint_name(word: str) -> str:
    ambiguous, singular = listed("ambiguous"), word.lower().removesuffix("s")
    if choices := ambiguous.get(word.lower()) or ambiguous.get(singular):
        raise BadInput(f"{word!r} has more than one meaning. Write {choices}.")
    # Without this, "a" is a year, "at" a pressure and "cats" a hundredth of one.
    if len(word) > 1 and singular not in ("a", "at", "cat"):
        for spelling in (word, word.lower()) if len(word) > 4 else (word,):
            for prefix, name, _ in registry().parse_unit_name(spelling):
                if name.startswith(("decibel", "decade", "octave", "neper")):
                    raise BadInput(f"A {name} is on a scale of its own. Write out its formula.")
                if not (prefix and name.startswith("degree_")):
                    return f"{prefix}{name}"
    raise BadInput(
        f"{word[:40]!r} is not a number, function or unit that I know. "
        "Write only the sum, such as 17.5% of 80, or a conversion, such as 5 km to miles."
    )


@cache
def _everyday_names() -> Mapping[str, str]:
    names = {name: meaning for meaning, spellings in listed("names").items() for name in spellings}
    return {f"{name}s": meaning for name, meaning in names.items() if len(name) > 2} | names


@cache
def registry() -> Any:
    """Pint takes half a second to load, so sums without units never come here."""
    import pint

    # Started empty, since a registry that is built on its definitions ignores changes to them.
    units: Any = pint.UnitRegistry(None, non_int_type=Fraction, on_redefinition="ignore")
    units.load_definitions(str(files("pint") / "default_en.txt"))
    units.load_definitions(listed("definitions"))
    return units
