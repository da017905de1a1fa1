"""wttr.in, for when Open-Meteo fails. It has three days, and every number is a string."""

import re
from datetime import date, datetime
from functools import partial
from typing import Any
from urllib.parse import quote

from browser_lookup.facts.fetching import fetch_parsed, number, optional_number
from browser_lookup.facts.reports import Conditions, DailyWeather, Forecast, Place
from browser_lookup.net.client import HttpClient
from browser_lookup.text.dates import find_times, parse_day

URL = "https://wttr.in/"


async def forecast(http: HttpClient, where: Place | str, *, imperial: bool) -> Forecast:
    if isinstance(where, Place):
        path = f"{where.latitude:.4f},{where.longitude:.4f}"
    else:  # signs such as ~, @ and : are commands there
        path = " ".join(re.sub(r"[^\w,'-]", " ", where).split())
    parse = partial(_parse, imperial=imperial)
    return await fetch_parsed(http, URL + quote(path, safe=","), {"format": "j1"}, parse)


def _parse(reply: Any, *, imperial: bool) -> Forecast:
    reply = reply.get("data", reply)
    current, area = reply["current_condition"][0], reply.get("nearest_area", [{}])[0]
    scale, speed = ("F", "Miles") if imperial else ("C", "Kmph")
    now = Conditions(
        _local_time(current.get("localObsDateTime", "")),
        _value(current, "weatherDesc").lower(),
        number(current[f"temp_{scale}"]),
        *(
            optional_number(current.get(name))
            for name in (f"FeelsLike{scale}", "humidity", f"windspeed{speed}", "winddirDegree")
        ),
    )
    station = (_value(area, name) for name in ("areaName", "region", "country"))
    return Forecast(
        "wttr.in",
        now,
        tuple(_day(day, scale) for day in reply.get("weather", ())),
        temperature_unit=f"°{scale}",
        wind_unit="mph" if imperial else "km/h",
        precipitation_unit="inch" if imperial else "mm",
        station=", ".join(dict.fromkeys(filter(None, station))),
    )


def _day(day: Any, scale: str) -> DailyWeather:
    hours = day.get("hourly", ())
    chances = [
        number(hour[name])
        for hour in hours
        for name in ("chanceofrain", "chanceofsnow")
        if name in hour
    ]
    return DailyWeather(
        date.fromisoformat(day["date"]),
        _value(hours[len(hours) // 2], "weatherDesc").lower() if hours else "",  # at noon
        low=optional_number(day.get(f"mintemp{scale}")),
        high=optional_number(day.get(f"maxtemp{scale}")),
        precipitation=None,
        precipitation_chance=max(chances, default=None),
    )


def _value(holder: Any, name: str) -> str:
    return str(holder[name][0]["value"]).strip() if holder.get(name) else ""


def _local_time(text: str) -> datetime | None:
    """From "2026-04-03 10:37 PM"."""
    day, times = parse_day(text), find_times(text)
    return datetime.combine(day, times[0].readings[0]) if day and times else None
