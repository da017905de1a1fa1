"""Open-Meteo's forecast."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from browser_lookup.facts.fetching import fetch_parsed, optional_number
from browser_lookup.facts.reports import Conditions, DailyWeather, Forecast, Place
from browser_lookup.net.client import HttpClient

URL = "https://api.open-meteo.com/v1/forecast"
MAX_DAYS = 16

_CURRENT = (
    "temperature_2m",
    "apparent_temperature",
    "relative_humidity_2m",
    "wind_speed_10m",
    "wind_direction_10m",
)
_DAILY = (
    "temperature_2m_min",
    "temperature_2m_max",
    "precipitation_sum",
    "precipitation_probability_max",
)
_IMPERIAL: Mapping[str, str] = {
    "temperature_unit": "fahrenheit",
    "wind_speed_unit": "mph",
    "precipitation_unit": "inch",
}
_WMO_CODES: Mapping[int, str] = {
    0: "clear",
    1: "mostly clear",
    2: "partly cloudy",
    3: "overcast",
    45: "fog",
    48: "rime fog",
    51: "light drizzle",
    53: "drizzle",
    55: "dense drizzle",
    56: "light freezing drizzle",
    57: "dense freezing drizzle",
    61: "light rain",
    63: "rain",
    65: "heavy rain",
    66: "light freezing rain",
    67: "heavy freezing rain",
    71: "light snow",
    73: "snow",
    75: "heavy snow",
    77: "snow grains",
    80: "light showers",
    81: "showers",
    82: "violent showers",
    85: "light snow showers",
    86: "heavy snow showers",
    95: "thunderstorm",
    96: "thunderstorm with light hail",
    99: "thunderstorm with heavy hail",
}


async def forecast(http: HttpClient, place: Place, days: int, *, imperial: bool) -> Forecast:
    params: dict[str, str | int] = {
        "latitude": f"{place.latitude:.4f}",
        "longitude": f"{place.longitude:.4f}",
        "timezone": "auto",
        "current": ",".join(("weather_code", *_CURRENT)),
        "daily": ",".join(("weather_code", *_DAILY)),
        "forecast_days": days,
    }
    return await fetch_parsed(http, URL, params | dict(_IMPERIAL if imperial else {}), _parse)


def _parse(reply: Any) -> Forecast:
    """Any value may be null. Units are taken from the reply, so they always fit its numbers."""
    current, daily, units = reply["current"], reply["daily"], reply["current_units"]
    now = Conditions(
        datetime.fromisoformat(current["time"]),
        _WMO_CODES.get(current.get("weather_code"), ""),
        *(optional_number(current.get(name)) for name in _CURRENT),
    )
    missing = [None] * len(daily["time"])
    days = tuple(
        DailyWeather(
            date.fromisoformat(day),
            _WMO_CODES.get(daily.get("weather_code", missing)[at], ""),
            *(optional_number(daily.get(name, missing)[at]) for name in _DAILY),
        )
        for at, day in enumerate(daily["time"])
    )
    if now.temperature is None and all(day.high is None for day in days):
        raise ValueError("no temperature at all")
    return Forecast(
        "Open-Meteo",
        now,
        days,
        temperature_unit=str(units["temperature_2m"]),
        wind_unit=units.get("wind_speed_10m", "").replace("mp/h", "mph"),
        precipitation_unit=str(reply["daily_units"].get("precipitation_sum", "")),
        timezone=str(reply.get("timezone", "")),
    )
