"""Sums of dates and times: how far apart, how much later, in another zone, as Unix time."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from dateutil.relativedelta import relativedelta

from browser_lookup.errors import BadInput
from browser_lookup.facts import zones
from browser_lookup.facts.calculator.moments import MarkedText, Moment, zone_in
from browser_lookup.facts.calculator.units import everyday_meaning
from browser_lookup.facts.calculator.wording import pattern, rewritten
from browser_lookup.facts.reports import WEEKDAYS, Calculation, Circumstances
from browser_lookup.text.numbers import readings_of

_SECONDS = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_UNITS = ("year", "month", "week", *_SECONDS)


def is_date_question(tidied: str) -> bool:
    """Not where it may be a name or a topic: a date alone, "Midnight in Paris", "Unix time"."""
    kind, *parts = _parsed(MarkedText(tidied, "US", date(2000, 1, 1)))
    places = [zone_in(part) for part in parts[: 1 if kind in ("shift", "unix") else 2]]
    signs = {"day": "^(what )?(day of the|weekday)", "unix": r"\d{9}", "to unix": r"\d|now|current"}
    is_asked = re.search(signs.get(kind, " "), tidied.lower()) and (kind != "zone" or all(places))
    are_known = all(zones.is_known(name) or zones.means_local(name) for name in places)
    return bool(kind and is_asked and are_known)


def calculate_dates(tidied: str, given: Circumstances) -> Calculation | None:
    """None if the text is not about dates or times of day."""
    marked = MarkedText(tidied, given.region, given.now.date())
    with suppress(ValueError, OverflowError, OSError):
        match _parsed(marked):
            case ["between" | "minus" as kind, start, end]:
                first = marked.moment(start, given, zone_in(end))
                last = marked.moment(end, given, zone_in(start))
                if kind == "minus" and last.others and last.at < first.at:
                    first, last = last, first  # "9am - 5pm" is a range
                return _between(first, last, tidied.lower())
            case ["shift", start, steps]:
                return _shifted(marked.moment(start, given), steps, given.region)
            case ["zone", start, zone]:
                at = marked.moment(start, given, "local").at
                there = at.astimezone(given.zone_named(zone, at))
                hours = (there.replace(tzinfo=at.tzinfo) - at).total_seconds() / 3600
                gap = f"{_listed(hour=abs(hours))} {'behind' if hours < 0 else 'ahead'}"
                return Calculation(str(Moment(at)), f"{Moment(there)}, {gap}")
            case ["unix", zone, count]:
                unit, size = ("ms", 1000) if len(count) > 11 else ("s", 1)
                at = datetime.fromtimestamp(int(count) // size, UTC)
                there = at.astimezone(given.zone_named(zone or "utc", at))
                return Calculation(f"Unix time {count} {unit}", str(Moment(there)))
            case ["to unix", start]:
                at = marked.moment(start, given, "utc").at
                return Calculation(f"{Moment(at)} as Unix time", str(int(at.timestamp())))
            case ["day", start] if not re.fullmatch(r"\d\d?([-/])\d\d?\1\d\d", tidied):
                day = marked.moment(start, given).at.date()
                return Calculation(day.isoformat(), WEEKDAYS[day.weekday()])
            case [""] if marked.has_only_lengths and not re.search(pattern("<dated>"), tidied):
                return None
    raise BadInput(
        "That date does not exist, or that sum of dates cannot be read. Write days between "
        "2026-01-01 and 2026-03-01, 2026-01-01 + 30 days, or 15:00 London to Tokyo. "
        "For arithmetic, put spaces around the signs."
    )


def _parsed(marked: MarkedText) -> list[str]:
    """The kind of sum, and its parts. The kind is empty where there is none."""
    # 17:30 - 9:15 - 0:30 and 1:30 to minutes are arithmetic on lengths of time.
    is_arithmetic = re.fullmatch(r"(?:T\d+|[-+*/() ])+(?:(?:to|in) (\w+))?", marked.text)
    if is_arithmetic and marked.has_only_lengths and everyday_meaning(is_arithmetic[1] or "h"):
        return [""]
    text = rewritten(marked.text, "date_sums")
    return text.split("|")[1:] if text.startswith("|") and "|" not in marked.text else [""]


def _between(first: Moment, last: Moment, question: str) -> Calculation:
    if not (first.has_time and last.has_time) and not re.search("hours|minutes|seconds", question):
        first, last = (_as_day(each) for each in (first, last))
    # A year or a day that was left open is taken so as to keep the two in order.
    pairs = [(a, b) for a in (first.at, *first.others) for b in (last.at, *last.others) if a <= b]
    start, end = min(
        pairs or [(first.at, last.at)], key=lambda pair: (pair[0] != first.at, pair[1] - pair[0])
    )
    span = end.astimezone(UTC) - start if first.has_zone or last.has_zone else end - start
    asked = re.search(rf"({'|'.join(_UNITS)})s|born|\bage\b", question)
    unit = (asked[1] or "year") if asked else "hour" if first.has_time else "day"
    if unit in ("month", "year"):
        apart = relativedelta(end.date(), start.date())
        result = _listed(month=apart.years * 12 + apart.months, day=apart.days)
        whole = _listed(year=apart.years, month=apart.months, day=apart.days)
        result = f"{whole} ({result})" if apart.years else result
    elif unit in ("week", "day") and not first.has_time:
        weeks = f" ({_listed(week=span.days // 7, day=span.days % 7)})" * (span.days > 7)
        result = _listed(day=span.days) + weeks
    else:
        unit, seconds = unit if unit in _SECONDS else "day", span.total_seconds()
        result = _listed(**{unit: round(seconds / _SECONDS[unit], 4)})
        if seconds % _SECONDS[unit]:
            result += f" ({_listed(hour=abs(seconds) // 3600, minute=abs(seconds) // 60 % 60)})"
    return Calculation(f"From {replace(first, at=start)} to {replace(last, at=end)}", result)


def _as_day(moment: Moment) -> Moment:
    at, *others = (
        datetime(*each.timetuple()[:3], tzinfo=UTC) for each in (moment.at, *moment.others)
    )
    return Moment(at, has_time=False, has_zone=False, others=tuple(others))


def _shifted(start: Moment, steps: str, region: str) -> Calculation:
    at, sign, words, by_clock = start.at, "", "", False
    for new_sign, digits, name in re.findall(r"([-+]?) ?(\d[\d.,]*) ?([^\W\d]+)", steps):
        unit = "minute" if name == "m" and start.has_time else everyday_meaning(name) or ""
        if unit not in _UNITS or not (counts := readings_of(digits, region)):
            raise ValueError("not a length of time")
        sign, count = new_sign or sign, float(counts[0])
        step: dict[str, Any] = {f"{unit}s": -count if sign == "-" else count}
        # Hours pass alike everywhere, but a day may hold a change of the clocks.
        is_short = unit in _UNITS[4:]
        zone = UTC if is_short and start.has_zone else at.tzinfo
        at = (at.astimezone(zone) + relativedelta(**step)).astimezone(at.tzinfo)
        words += f" {sign} {_listed(**{unit: count})}"
        by_clock |= is_short or bool(count % 1)
    start, days = replace(start, has_time=start.has_time or by_clock), at.date() - start.at.date()
    other_day = f" ({_listed(day=abs(days.days))} {'later' if days.days > 0 else 'earlier'})"
    result = str(replace(start, at=at)) + other_day * bool(days and not start.has_day)
    return Calculation(f"{start}{words}", result)


def _listed(**counts: float) -> str:
    *words, last = (f"{n:.15g} {unit}{'s' * (abs(n) != 1)}" for unit, n in counts.items())
    return f"{', '.join(words)} and {last}" if words else last
