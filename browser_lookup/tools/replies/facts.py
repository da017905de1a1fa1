"""The wording of weather, time and calculator replies."""

from collections.abc import Iterable
from datetime import date

from browser_lookup.document.imitation import one_line
from browser_lookup.facts.reports import (
    WEEKDAYS,
    Calculation,
    Clock,
    Conditions,
    DailyWeather,
    Forecast,
    Place,
    TimeReport,
    WeatherReport,
    zone_label,
)
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.layout import Reply, compose, room_for_content

_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


def calculation_reply(calculation: Calculation, budget: Budget) -> Reply:
    answer = f" {'=' if calculation.exact else '≈'} {calculation.result}"
    # A cut would change the number, so it is the echo of the question that gives way.
    room = budget.less(answer).less("…")
    asked = one_line(calculation.expression, min(200, len(room.cut(calculation.expression)) + 1))
    if not budget.fits(asked + answer):
        text = "The result is longer than max_chars allows. Ask again with a larger one."
        return Reply(budget.cut(text), data=calculation)
    notes = " ".join(calculation.notes)
    fits = budget.fits(f"{asked}{answer}\n\n[{notes}]")
    return Reply(compose([asked + answer], "", notes if fits else "", budget), data=calculation)


def time_reply(report: TimeReport, budget: Budget) -> Reply:
    place = one_line(report.place, 100)
    if len(report.clocks) > 1:
        header = f"{place} can mean several time zones. The time now in each:"
        lines = [f"{clock.zone}: {_reading(clock)}" for clock in report.clocks]
        return Reply(_whole_lines([header], lines, "", budget), data=report)
    [clock] = report.clocks
    name = "Local time" if report.is_local else f"Time in {place or clock.zone}"
    if clock.zone and clock.zone.lower() not in name.lower():
        name += f" ({clock.zone})"
    line = f"{name}: {_reading(clock)}"
    return Reply(compose([line], "", _rivals(report.rivals), budget), data=report)


def weather_reply(report: WeatherReport, budget: Budget) -> Reply:
    forecast, match = report.forecast, report.match
    place = match.place.label if match else forecast.station or "the place asked for"
    details = [f"from {forecast.source}"]
    if match and forecast.station:
        details.append(f"reported at {forecast.station}")
    if forecast.timezone:
        details.append(f"times in {forecast.timezone}")
    header = one_line(f"Weather in {place} ({', '.join(details)})", 250)
    lines = [_now(forecast.now, forecast)] if forecast.now else []
    lines += [_day(day, forecast, report.today) for day in forecast.days]
    notes = [_rivals(match.rivals)] if match else ["Check that this is the place meant."]
    if match and match.place.is_country:
        notes.append("This is for the middle of the country; name a city for better.")
    if len(forecast.days) < report.days_asked:
        notes.append(f"{forecast.source} has only {len(forecast.days)} day(s).")
    last_line = " ".join(filter(None, notes))
    return Reply(_whole_lines([header], map(one_line, lines), last_line, budget), data=report)


def _whole_lines(header: list[str], lines: Iterable[str], last_line: str, budget: Budget) -> str:
    """A line that does not fit is left out whole, since half a number is a wrong one."""
    kept, room = list(lines), room_for_content(header, last_line, budget)
    if not room.fits("\n".join(kept)):
        last_line = f"{last_line} More did not fit.".strip()
        room = room_for_content(header, last_line, budget)
        while kept and not room.fits("\n".join(kept)):
            kept.pop()
    return compose(header, "\n".join(kept), last_line, budget)


def _reading(clock: Clock) -> str:
    moment = clock.moment
    day = f"{WEEKDAYS[moment.weekday()]} {moment:%Y-%m-%d}"
    return f"{day} {moment:%H:%M:%S} ({zone_label(moment)})"


def _rivals(rivals: Iterable[Place]) -> str:
    labels = one_line("; ".join(rival.label for rival in rivals))
    return f"Same name: {labels}. To get one of those, ask with its region." if labels else ""


def _now(now: Conditions, forecast: Forecast) -> str:
    degrees = forecast.temperature_unit
    parts = [now.summary]
    if now.temperature is not None:
        feels = "" if now.feels_like is None else f" (feels like {round(now.feels_like)}{degrees})"
        parts.append(f"{now.temperature + 0:g}{degrees}{feels}")
    if now.humidity is not None:
        parts.append(f"humidity {now.humidity:g}%")
    if now.wind_speed is not None:
        origin = ""
        if now.wind_degrees is not None and round(now.wind_speed):
            origin = f" from {_COMPASS[round(now.wind_degrees / 45) % 8]}"
        parts.append(f"wind {round(now.wind_speed)} {forecast.wind_unit}{origin}")
    when = f" ({WEEKDAYS[now.time.weekday()][:3]} {now.time:%H:%M})" if now.time else ""
    return f"Now{when}: {', '.join(filter(None, parts))}"


def _day(day: DailyWeather, forecast: Forecast, today: date | None) -> str:
    relative = {0: " (today)", 1: " (tomorrow)"}.get((day.date - today).days, "") if today else ""
    parts = [day.summary]
    for name, value in (("low", day.low), ("high", day.high)):
        if value is not None:
            parts.append(f"{name} {round(value)}{forecast.temperature_unit}")
    wet = [] if day.precipitation_chance is None else [f"{day.precipitation_chance:g}%"]
    if day.precipitation:
        wet.append(f"{round(day.precipitation, 2):g} {forecast.precipitation_unit}")
    if wet:
        parts.append(f"precipitation {' / '.join(wet)}")
    facts = ", ".join(filter(None, parts)) or "no forecast"
    return f"{WEEKDAYS[day.date.weekday()][:3]} {day.date.isoformat()}{relative}: {facts}"
