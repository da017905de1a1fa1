"""Dates and times of day, in running text and in the fields of pages and services."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from email.utils import parsedate_to_datetime
from functools import cache

from browser_lookup.text.found import WORD, Found, found_at, in_plain_signs, without_overlaps
from browser_lookup.text.locales import language_of, locale_of, names_in, widely_read

_START, _END = r"(?<!\d)(?<!\d[.,:/])", r"(?!\d|[.,:/]\d)"
_ORDINAL = r"(?:st|nd|rd|th|er|º)?"
_DAY = rf"(?P<day>\d\d?){_ORDINAL}"
_NAME = rf"(?P<name>{WORD})"
_YEAR = r"\.?(?:, ?| del? | of |[ /-])(?P<year>[12]\d{3})(?!\d)"
_DAY_NAME = rf"\.?(?: of | de |[ /-])?{_NAME}"
_NAME_DAY = rf"\b{_NAME}\.? (?:the )?"
_THROUGH = r"\.?(?: ?[-–] ?| to | and | bis )"
# The more telling come first. A group called "span" is one end of a range: "3–5 May".
_DATES = (
    rf"{_START}(?P<year>[12]\d{{3}})(?P<by>[-/]|\. ?)(?P<month>\d\d?)(?P=by){_DAY}(?!\d|\.\d)",
    rf"{_START}(?P<first>\d\d?)(?P<by>[-/]|\. ?)(?P<second>\d\d?)(?P=by)"
    rf"(?P<year>[12]\d{{3}}){_END}",
    # With points and a short year it takes all six digits not to be a version.
    rf"{_START}(?<!\d-)(?!\d\.|\d\d\.\d\.)(?P<first>\d\d?)(?P<by>[-/.])(?P<second>\d\d?)(?P=by)"
    rf"(?P<year>\d\d){_END}(?!-\d)",
    rf"{_START}(?:(?P<year>\d{{4}}) ?[년年] ?)?(?P<month>\d\d?) ?[월月](?: ?{_DAY} ?[일日号])?",
    rf"{_START}{_DAY}{_DAY_NAME}{_YEAR}",
    rf"{_NAME_DAY}{_DAY}{_YEAR}",
    rf"{_NAME_DAY}{_DAY}{_END}(?=(?:{_THROUGH}\d\d?{_ORDINAL}{_YEAR})?)",
    rf"{_START}{_DAY}{_DAY_NAME}",
    rf"\b{_NAME}{_YEAR}",
    rf"{_START}{_DAY}(?={_THROUGH}\d\d?{_ORDINAL}{_DAY_NAME}(?:{_YEAR})?)",
    rf"{_NAME_DAY}\d\d?{_ORDINAL}[-–](?P<span>{_DAY}{_END}(?:{_YEAR})?)",
)
_HALF = r"(?P<half>[ap])(?:\. ?m\.?|m\b)"
_O_CLOCK = r"(?:uhr|uur|o'clock)\b"
_TIMES = (
    rf"{_START}(?P<hour>0?\d|1[0-2])(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)? ?{_HALF}",
    r"(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?!\d|:\d)"
    rf"(?: ?{_O_CLOCK})?",
    rf"{_START}(?P<hour>\d\d?)(?:\.(?P<minute>\d\d))? ?{_O_CLOCK}",
    rf"{_START}(?P<hour>\d\d?)(?:h| h )(?P<minute>\d\d)\b(?! m(?:in\w*)?\b)",
    r"(?:(?P<half>오전|오후|午前|午後|上午|下午|晚上) ?)?"
    r"(?<![\d.])(?P<hour>\d\d?)[시時时点](?![간間间])"
    r"(?: ?(?P<minute>\d\d?)[분分]| ?(?P<thirty>[반半]))?",
)
_MORNING = ("a", "오전", "午前", "上午")
_VERB_AFTER_MAY = re.compile(r" (?:be|have|not|also)\b")
_LEAP_YEAR = 2000
_PLACEHOLDERS = (date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1))


@dataclass(frozen=True, slots=True)
class Day:
    """A date that may lack its year or its day."""

    year: int | None
    month: int
    day: int | None

    def covers(self, other: "Day") -> bool:
        """March 2024 and 3 March both cover 3 March 2024."""
        same_year, same_day = self.year in (None, other.year), self.day in (None, other.day)
        return same_year and self.month == other.month and same_day


def find_dates(text: str, region: str = "") -> list[Found[Day]]:
    """A year by itself is a number, not a date."""
    if not re.search(r"\d", text):
        return []
    plain, language = in_plain_signs(text), language_of(text, region)
    return without_overlaps(
        found_at(text, match.span("span" if "span" in match.re.groupindex else 0), days)
        for pattern in _DATES
        for match in re.finditer(pattern, plain, re.IGNORECASE)
        if (days := list(_days(match, region, language)))
    )


def find_times(text: str) -> list[Found[time]]:
    """A bare "9:15" has two readings, and "09:15" one."""
    plain = in_plain_signs(text)
    return without_overlaps(
        found_at(text, match.span(), _times(match.groupdict("")))
        for pattern in _TIMES
        for match in re.finditer(pattern, plain, re.IGNORECASE)
    )


def has_date(text: str) -> bool:
    """Quick, and so by signs alone: a year, or a month in English, Korean, Chinese or Japanese."""
    return bool(_date_signs().search(text))


def is_year_first(region: str) -> bool:
    return _order(region).startswith("y")


def parse_day(text: str) -> date | None:
    """The day as a field gives it. "03/04/2024" and "March 2024" name no one day."""
    text = re.sub(r"^\s*(\d{4})(\d\d)(\d\d)(?!\d)", r"\1-\2-\3", text)
    text = re.sub(r"\d\d:\d\d:\d\d(?: [A-Z]{3,4})? (?=\d{4}$)", "", text)  # as C's asctime
    match find_dates(text):
        case [Found(readings=[Day(int(year), month, int(day))]), *_]:
            return None if (named := date(year, month, day)) in _PLACEHOLDERS else named
    return None


def parse_moment(value: object) -> datetime | None:
    """From ISO 8601, RFC 2822 or Unix seconds. A time without a zone counts as UTC."""
    if isinstance(value, int | float) and value > 1:
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(value, UTC)
    for parse in (datetime.fromisoformat, parsedate_to_datetime) if isinstance(value, str) else ():
        with suppress(ValueError, OverflowError):
            moment = parse(str(value).strip())
            if 1970 < moment.year < 9999:  # the ends of the range stand for "unknown"
                return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None


def _days(match: re.Match[str], region: str, language: str) -> Iterator[Day]:
    parts = match.groupdict()
    year, day = (int(parts[name]) if parts.get(name) else None for name in ("year", "day"))
    if year is not None and len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900  # as POSIX has it
    if "first" in parts:
        orders = [(int(parts["first"]), int(parts["second"]))]
        orders.insert(not _is_month_first(region, parts["by"]), orders[0][::-1])
        candidates = [Day(year, month, day) for day, month in orders]
        if is_year_first(region) and len(parts["year"]) == 2:
            year_first = Day(2000 + int(parts["first"]), int(parts["second"]), int(parts["year"]))
            if _exists(year_first):
                yield year_first
    else:
        month = int(parts["month"]) if "month" in parts else _month(match, language)
        candidates = [Day(year, month, day)]
    real = [each for each in candidates if _exists(each)]
    # Nobody puts the month first with points; where the year leads, a region is no guide.
    settled = parts.get("by", "").startswith(".") or (region and not is_year_first(region))
    yield from real[:1] if settled else real


def _is_month_first(region: str, separator: str) -> bool:
    return not separator.startswith(".") and _order(region).lstrip("y").startswith("M")


def _order(region: str) -> str:
    return re.sub("[^yMd]", "", locale_of(region).date_formats["short"].pattern)


def _exists(day: Day) -> bool:
    with suppress(ValueError):
        return bool(date(day.year or _LEAP_YEAR, day.month, 1 if day.day is None else day.day))
    return False


def _month(match: re.Match[str], language: str) -> int:
    """0 for a word that is no month here."""
    name = match["name"]
    if name == "may" and _VERB_AFTER_MAY.match(match.string, match.end("name")):
        return 0
    return _months(language).get(name.lower(), 0)


@cache
def _months(language: str) -> Mapping[str, int]:
    months: dict[str, int] = {}
    for each in (language, *widely_read()):
        names = names_in(each)
        # Other languages' short names are English words too: "15 out of 2000", "15 Pro 2023".
        short = names["short_months"] if each in (language, "en") else {}
        months = names["months"] | short | months
    return months


@cache
def _date_signs() -> re.Pattern[str]:
    english = names_in("en")
    names = "|".join(name.title() for name in english["months"] | english["short_months"])
    return re.compile(rf"(?<![\d,.])(?:1\d|20)\d\d(?!\d)|\d ?[년年월月]|\b(?:{names}|century)\b")


def _times(parts: Mapping[str, str]) -> Iterator[time]:
    hour, half = int(parts["hour"]), parts.get("half", "").lower()
    if half:
        hours = [hour % 12 + (0 if half in _MORNING else 12)]
    else:
        either_half = 1 <= hour <= 12 and not parts["hour"].startswith("0")
        hours = [hour, (hour + 12) % 24] if either_half else [0 if hour == 24 else hour]
    minute = 30 if parts.get("thirty") else int(parts["minute"] or 0)
    for each in hours:
        with suppress(ValueError):
            yield time(each, minute, int(parts.get("second") or 0))
