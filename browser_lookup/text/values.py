"""The dates, times and numbers of a text as whole values, and whether one text states another's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import time
from decimal import Decimal
from itertools import pairwise

from browser_lookup.text.dates import Day, find_dates, find_times
from browser_lookup.text.found import Found, in_plain_signs, without_overlaps
from browser_lookup.text.numbers import (
    DIGITS,
    EASTERN_NUMBER,
    NumberValue,
    eastern_values,
    find_numbers,
    readings_of,
)

Value = Day | time | NumberValue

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


class StatedValues:
    """What a source's values say and imply. A claimed one is in it by any reading of either."""

    def __init__(self, source: Sequence[Found[Value]]) -> None:
        self._values: set[Value] = set()
        for previous, found in zip((None, *source), source, strict=False):
            self._values.update(found.readings, _implied_by(found, previous))
        self._days: defaultdict[int, list[Day]] = defaultdict(list)
        for value in self._values:
            if isinstance(value, Day):
                self._days[value.month].append(value)

    def __contains__(self, claimed: Found[Value]) -> bool:
        readings = (*claimed.readings, *_as_in_timetables(claimed.text))
        parts = _spaced_parts(claimed)
        if ordinal := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", claimed.text):
            readings += tuple(Day(None, month, int(ordinal[1])) for month in range(1, 13))
        return any(map(self._has, readings)) or bool(
            parts and all(self._values.intersection(part) for part in parts)
        )

    def _has(self, value: Value) -> bool:
        if not isinstance(value, Day):
            return value in self._values
        # A page gives its year once, and then its days without.
        is_that_year = value.year in self._values
        return any(
            (replace(value, year=None) if is_that_year and not day.year else value).covers(day)
            for day in self._days[value.month]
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
