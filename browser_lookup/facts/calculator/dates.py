"""Days between dates, a date some time away, and the weekday of a date."""

import re
from collections.abc import Mapping
from datetime import date

from dateutil.relativedelta import relativedelta

from browser_lookup.errors import BadInput
from browser_lookup.facts.reports import WEEKDAYS, Calculation

MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_RELATIVE: Mapping[str, int] = {"today": 0, "now": 0, "tomorrow": 1, "yesterday": -1, "오늘": 0}

_HOLIDAYS = (
    (r"christmas eve", "december 24"),
    (r"christmas(?: day)?|크리스마스", "december 25"),
    (r"new year'?s eve", "december 31"),
    (r"(?:the )?new year(?:'?s(?: day)?)?", "january 1"),
    (r"halloween", "october 31"),
)

_MONTH = rf"(?:{'|'.join(MONTHS)}|sept|{'|'.join(month[:3] for month in MONTHS)})\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"({'|'.join(_RELATIVE)}"
    r"|\d{4}-\d\d?-\d\d?|\d{4}/\d\d?/\d\d?|\d{4}\. ?\d\d?\. ?\d\d?"
    r"|[0-3]?\d[-/.][0-3]?\d[-/.](?:19|20|21)\d\d"
    r"|(?:\d{4}년 ?)?\d\d?월 ?\d\d?일"
    rf"|(?:{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH})(?:,? \d{{4}})?)"
)
_SPAN = r"(\d{1,7}) ?(day|week|month|year)s?"
_DAYS = (
    r"(?:(?:how many|number of) )?(?:days|weeks|months|years)"
    r"(?: are there| are left| left| are| is it)?"
)

_BETWEEN = re.compile(
    rf"{_DAYS} (?:between|from) {_DATE} (?:and|to|until) {_DATE}"
    rf"|{_DATE} (?:to|until) {_DATE}(?: in days)?|{_DATE} ?부터 {_DATE} ?까지(?: 며칠\w*)?"
)
_DIFFERENCE = re.compile(rf"{_DATE} ?(?:-|minus) ?{_DATE}(?: in days)?")
_UNTIL = re.compile(rf"{_DAYS} (?:until|till|to) {_DATE}|{_DATE} ?까지 며칠[\w ]*")
_SINCE = re.compile(rf"{_DAYS} since {_DATE}")
_SHIFT = re.compile(rf"{_DATE} ?(\+|-|plus|minus) ?{_SPAN}")
_AWAY = re.compile(rf"(?:(?:what )?date (?:is )?)?{_SPAN} (?:(after|from|before) {_DATE}|ago)")
_WEEKDAY = re.compile(rf"(?:(?:what )?(?:day(?: of the week)?|weekday) (?:is|was|of) )?{_DATE}")
_SUMS = (_BETWEEN, _DIFFERENCE, _UNTIL, _SINCE, _SHIFT, _AWAY)


def is_date_question(tidied: str) -> bool:
    """A date by itself is not one: it may be the name of an event."""
    text = _plain(tidied)
    asks_weekday = _WEEKDAY.fullmatch(text) and re.match(r"(what )?(day of the|weekday)", text)
    return bool(asks_weekday) or any(pattern.fullmatch(text) for pattern in _SUMS)


def calculate_dates(tidied: str, today: date) -> Calculation | None:
    """None if the text is not about dates."""
    try:
        return _calculate(_plain(tidied), today)
    except (ValueError, OverflowError):
        raise BadInput("That date does not exist. Write dates as 2026-12-31.") from None


def _plain(tidied: str) -> str:
    text = re.sub(rf"^(?:date )?in ({_SPAN})$", r"\1 from today", tidied.lower())
    for name, day in _HOLIDAYS:
        text = re.sub(name, day, text)
    return text


def _calculate(text: str, today: date) -> Calculation | None:
    def parts(pattern: re.Pattern[str]) -> list[str]:
        match = pattern.fullmatch(text)
        return [group for group in match.groups() if group] if match else []

    between = _months if re.search("months|years", text) else _days
    if found := parts(_BETWEEN):
        return between(*_read_both(found[0], found[1], today))
    if found := parts(_DIFFERENCE):
        return between(*_read_both(found[1], found[0], today))
    if found := parts(_UNTIL):
        return between(today, _read(found[0], today, direction=1))
    if found := parts(_SINCE):
        return between(_read(found[0], today, direction=-1), today)
    if found := parts(_SHIFT):
        start, sign, count, unit = found
        return _shifted(
            _read(start, today), int(count) * (-1 if sign in ("-", "minus") else 1), unit
        )
    if found := parts(_AWAY):
        count, unit, word, start = [*found, "before", "today"][:4]
        return _shifted(_read(start, today), int(count) * (-1 if word == "before" else 1), unit)
    if found := parts(_WEEKDAY):
        day = _read(found[0], today)
        return Calculation(day.isoformat(), WEEKDAYS[day.weekday()])
    if re.search(r"(?<![\d.])\d{4}-\d\d-\d\d\b", text):  # never to be read as a subtraction
        raise BadInput(
            "That sum of dates cannot be read. Write days between 2026-01-01 and 2026-03-01, "
            "or 2026-01-01 + 30 days."
        )
    return None


def _read_both(start: str, end: str, today: date) -> tuple[date, date]:
    """A date without a year takes the one that keeps the two in order."""
    if start in _RELATIVE or re.search(r"\d{4}", start):
        first = _read(start, today)
        return first, _read(end, today if end in _RELATIVE else first, direction=1)
    last = _read(end, today)
    return _read(start, last, direction=-1), last


def _read(text: str, today: date, direction: int = 0) -> date:
    """A date without a year is in this one or, with a direction, the next or last such day."""
    if text in _RELATIVE:
        return date.fromordinal(today.toordinal() + _RELATIVE[text])
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if name := re.search(_MONTH, text):
        month = [month[:3] for month in MONTHS].index(name[0][:3]) + 1
        numbers = [*numbers[1:], month, numbers[0]]
    elif len(numbers) == 3 and not re.match(r"\d{4}", text):
        first, second, year = numbers
        if first != second and max(first, second) <= 12:
            raise BadInput(
                f"{text} could have the day or the month first. Write dates as 2026-12-31, "
                "and a division with spaces."
            )
        numbers = [year, min(first, second), max(first, second)]
    if len(numbers) == 3:
        return date(*numbers)
    if not direction:
        return date(today.year, *numbers)
    month, day = numbers
    passed = (month, day) < (today.month, today.day)
    to_come = (month, day) > (today.month, today.day)
    return date(today.year + (passed if direction > 0 else -to_come), month, day)


def _days(start: date, end: date) -> Calculation:
    days = (end - start).days
    weeks, rest = divmod(abs(days), 7)
    in_weeks = f" ({_counted(weeks, 'week')} and {_counted(rest, 'day')})" if days > 7 else ""
    return Calculation(
        f"From {_written(start)} to {_written(end)}", _counted(days, "day") + in_weeks
    )


def _months(start: date, end: date) -> Calculation:
    span = relativedelta(end, start)
    months, days = span.years * 12 + span.months, _counted(span.days, "day")
    result = f"{_counted(months, 'month')} and {days}"
    if span.years:
        years = f"{_counted(span.years, 'year')}, {_counted(span.months, 'month')}"
        result = f"{years} and {days} ({result})"
    return Calculation(f"From {_written(start)} to {_written(end)}", result)


def _shifted(start: date, count: int, unit: str) -> Calculation:
    one = {"day": relativedelta(days=count), "week": relativedelta(weeks=count)}
    step = one.get(unit, relativedelta(months=count * (12 if unit == "year" else 1)))
    sign = "-" if count < 0 else "+"
    expression = f"{_written(start)} {sign} {_counted(abs(count), unit)}"
    return Calculation(expression, _written(start + step))


def _written(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.isoformat()}"


def _counted(count: int, unit: str) -> str:
    return f"{count} {unit}" if abs(count) == 1 else f"{count} {unit}s"
