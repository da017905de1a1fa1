"""The dates, times and numbers of a text as whole values, and whether one text states another's."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import time
from decimal import Decimal
from itertools import pairwise

from browser_lookup.text.dates import Day, find_dates, find_times
from browser_lookup.text.found import Found, in_plain_signs, without_overlaps
from browser_lookup.text.numbers import (
    DIGITS,
    EASTERN_NUMBER,
    Number,
    eastern_values,
    find_numbers,
    readings_of,
)

Value = Day | time | Number

_THROUGH = re.compile(r"(?: ?[-–~] ?| [^\W\d]{1,3} )[$€£]?")


def find_values(text: str, region: str = "", *, spelled: bool = False) -> list[Found[Value]]:
    """In the text's order. No part of a date or a time is also a number."""
    moments: list[Found[Value]] = [*find_dates(text, region), *find_times(text)]
    rest = list(text)
    for found in moments:
        rest[found.start : found.end] = ";" * len(found.text)
    values = without_overlaps([*moments, *find_numbers("".join(rest), region, spelled=spelled)])
    for at, (first, last) in enumerate(pairwise(values)):
        if _THROUGH.fullmatch(text, first.end, last.start):
            values[at] = replace(first, readings=(*first.readings, *_as_start(first, last)))
    return values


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


def _as_start(first: Found[Value], last: Found[Value]) -> Iterator[Value]:
    """A range names its scale or its half of the day once: 2–3 million, 9–11 pm."""
    start, end = first.readings[0], last.readings[0]
    if not isinstance(start, Decimal) or not first.text[-1].isdigit():
        return
    if isinstance(end, time) and start in range(1, 13):
        morning, evening = time(int(start) % 12), time(int(start) % 12 + 12)
        yield evening if evening < end or end < morning else morning
    elif isinstance(end, Decimal) and (scaled := re.match(rf"({DIGITS}) ?[^\d ]", last.text)):
        yield from (start * end / each for each in readings_of(scaled[1])[:1] if start < each)


def _implied_by(found: Found[Value], previous: Found[Value] | None) -> Iterator[Value]:
    text = in_plain_signs(found.text)
    for value in found.readings:
        if isinstance(value, Day) and value.year:
            yield Decimal(value.year)
        elif isinstance(value, str):  # version 3.13.1 is a 3.13
            yield (series := value.rpartition(".")[0])
            yield from readings_of(series) if series else ()
    if " h " in text:  # or a length of time
        yield from map(Decimal, text.split(" h "))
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
