"""The dates, times and numbers of a text as whole values, and whether one text states another's."""

import re
from collections.abc import Iterable, Iterator
from datetime import time
from decimal import Decimal

from browser_lookup.text.dates import Day, find_dates, find_times
from browser_lookup.text.found import Found, in_plain_signs, without_overlaps
from browser_lookup.text.numbers import (
    EASTERN_NUMBER,
    Number,
    eastern_values,
    find_numbers,
    readings_of,
)

Value = Day | time | Number


def find_values(text: str, region: str = "", *, spelled: bool = False) -> list[Found[Value]]:
    """In the text's order. No part of a date or a time is also a number."""
    moments: list[Found[Value]] = [*find_dates(text, region), *find_times(text)]
    rest = list(text)
    for found in moments:
        rest[found.start : found.end] = ";" * len(found.text)
    return without_overlaps([*moments, *find_numbers("".join(rest), region, spelled=spelled)])


def states(source: Iterable[Found[Value]], claimed: Found[Value]) -> bool:
    """Whether the values of a source hold the claimed one, by any reading of either."""
    stated: set[Value] = set()
    previous = None
    for found in source:
        stated.update(found.readings, _implied_by(found, previous))
        previous = found
    days = [value for value in stated if isinstance(value, Day)]
    # A page gives its year once, and then its days without.
    years = [int(v) for v in stated if isinstance(v, Decimal) and 1000 < v < 3000 and v % 1 == 0]
    days += [Day(year, day.month, day.day) for day in days if not day.year for year in years]
    if claimed.text.endswith(("st", "nd", "rd", "th")):
        stated.update(Decimal(day.day) for day in days if day.day)
    parts = _spaced_parts(claimed)
    return bool(parts and all(stated.intersection(part) for part in parts)) or any(
        any(map(value.covers, days)) if isinstance(value, Day) else value in stated
        for value in (*claimed.readings, *_as_in_timetables(claimed.text))
    )


def _implied_by(found: Found[Value], previous: Found[Value] | None) -> Iterator[Value]:
    text = in_plain_signs(found.text)
    for value in found.readings:
        if isinstance(value, Day) and value.year:
            yield Decimal(value.year)
        elif isinstance(value, str):  # version 3.13.1 is a 3.13
            yield (series := value.rpartition(".")[0])
            yield from readings_of(series) if series else ()
    for part in _spaced_parts(found):
        yield from part
    if EASTERN_NUMBER.fullmatch(text):
        yield from eastern_values(text)
    yield from _as_in_timetables(text)
    if previous and previous.end + 1 == found.start and re.fullmatch(r"\d{4}", previous.text):
        next_year = str(int(previous.text) + 1)
        if next_year[2:] == text:  # the season 2019–20
            yield Decimal(next_year)


def _as_in_timetables(number: str) -> Iterator[time]:
    if re.fullmatch(r"(?:[01]?[0-9]|2[0-3])\.[0-5][0-9]", number):
        yield time(int(number[:-3]), int(number[-2:]))


def _spaced_parts(found: Found[Value]) -> list[list[Decimal]]:
    """What may be separate numbers: "in 12 500-page books"."""
    is_spaced = re.fullmatch(r"\d+(?: [\d.,]+)+", found.text)
    return [readings_of(part) for part in found.text.split()] if is_spaced else []
