"""The dates and times of day that an expression names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.wording import rewritten
from browser_lookup.facts.reports import WEEKDAYS, Circumstances, zone_label
from browser_lookup.text.dates import find_dates, find_times, is_year_first
from browser_lookup.text.found import Found

_NAMED_DAYS = {"today|오늘": 0, "tomorrow|내일": 1, "yesterday|어제": -1}


@dataclass(frozen=True)
class Moment:
    at: datetime
    has_day: bool = True
    has_time: bool = True
    has_zone: bool = True
    others: tuple[datetime, ...] = ()
    """What else it can be, where it leaves its year or its day open."""

    def __str__(self) -> str:
        day = f"{WEEKDAYS[self.at.weekday()]} {self.at.date()}" * self.has_day
        clock = f" {self.at:%H:%M:%S}".removesuffix(":00") * self.has_time
        return f"{day}{clock}{f' ({zone_label(self.at)})' * self.has_zone}".strip()


class MarkedText:
    """In lower case, with D0 in place of the first date, T0 of the first time, and N of "now"."""

    def __init__(self, tidied: str, region: str, today: date) -> None:
        text = rewritten(tidied.lower(), "moments")
        for name, days in _NAMED_DAYS.items():
            text = re.sub(name, str(today + timedelta(days)), text)
        # 12/25/26 shows that the month comes first in 12/1/26 too.
        pairs = re.findall(r"(?<![\d/-])(\d\d?)[-/](\d\d?)[-/]\d\d", text)
        shown = {"GB" if int(a) > 12 else "US" for a, b in pairs if max(int(a), int(b)) > 12}
        shown -= {"GB"} if is_year_first(region) else set()  # where 26/12/25 may be Christmas 2026
        dates = find_dates(text, shown.pop() if len(shown) == 1 else region)
        self._dates = [
            d for d in dates if d.readings[0].day and not re.match(r"(?!19|2[01])\d{4}/", d.text)
        ]
        text = _marked(text, "D", self._dates)
        self._times = find_times(text)
        self.text = " ".join(_marked(text, "T", self._times).split())
        self.has_only_lengths = not re.search("[DN]", text) and all(
            re.fullmatch(r"[\d:h]+", clock.text) for clock in self._times
        )

    def moment(self, part: str, given: Circumstances, zone_name: str = "") -> Moment:
        """`zone_name` holds where the part names none of its own."""
        day, clock = re.search(r"D(\d+)", part), re.search(r"T(\d+)", part)
        name = zone_in(part) or zone_name
        on = self._day(int(day[1]), given.now.year) if day else None
        zone = given.zone_named(name, datetime.combine(on or given.now, time(12), UTC))
        if "N" in part:
            return Moment(given.now.astimezone(zone))
        times = self._times[int(clock[1])].readings if clock else (time(),)
        at = datetime.combine(on or given.now.astimezone(zone), times[0], zone)
        if name and at.utcoffset() != at.replace(fold=1).utcoffset():
            raise BadInput("The clocks change at that hour there. Give its offset, as in UTC+1.")
        others = [datetime.combine(at + timedelta(n), t, zone) for n in (0, 1, -1) for t in times]
        if day:
            is_open = not self._dates[int(day[1])].readings[0].year
            others = [at.replace(year=at.year + step) for step in (1, -1) if is_open]
        return Moment(at, bool(day or name), bool(clock), bool(name and clock), tuple(others))

    def _day(self, number: int, this_year: int) -> date:
        day, *others = self._dates[number].readings
        if others:
            raise BadInput(
                f"{self._dates[number].text} has more than one reading as a date. "
                "Write dates as 2026-12-31, and a division with spaces."
            )
        years = (day.year, *(found.readings[0].year for found in self._dates), this_year)
        return date(next(filter(None, years)), day.month, day.day or 1)


def _marked(text: str, letter: str, places: Sequence[Found[Any]]) -> str:
    for number, place in reversed(list(enumerate(places))):
        rest = text[place.end :]
        text = f"{text[: place.start]}{letter}{number}{' ' * rest[:1].isdigit()}{rest}"
    return text


def zone_in(part: str) -> str:
    return re.sub(r".*(?:[DT]\d+|N) ?(?:in )?", "", part)
