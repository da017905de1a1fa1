"""What the lookups return."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from decimal import Decimal
from typing import Literal

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
"""In English whatever the locale, which strftime would follow."""


def zone_label(moment: datetime) -> str:
    """As in "CET, UTC+01:00"."""
    offset, abbreviation = f"UTC{moment:%z}", moment.tzname() or ""
    named = f"{abbreviation}, " if re.fullmatch("(?!UTC)[A-Za-z]{3,5}", abbreviation) else ""
    return f"{named}{offset[:6]}:{offset[6:]}"


@dataclass(frozen=True)
class Rates:
    day: date
    per_euro: dict[str, Decimal]


@dataclass(frozen=True)
class Circumstances:
    """What a sum may depend on. The two functions may use the network."""

    now: datetime
    region: str
    rates: Callable[[], Rates]
    zone_named: Callable[[str, datetime], tzinfo]
    """The zone that a name means at a moment; the user's own for no name."""


@dataclass(frozen=True)
class Calculation:
    expression: str
    result: str
    exact: bool = True
    notes: tuple[str, ...] = ()
    """How anything that has two readings was read."""
    kind: Literal["calculation"] = field(default="calculation", kw_only=True)


@dataclass(frozen=True)
class Place:
    name: str
    latitude: float
    longitude: float
    region: str = ""
    country: str = ""
    country_code: str = ""
    timezone: str = ""
    population: int = 0
    is_country: bool = False

    @property
    def label(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, (self.name, self.region, self.country))))


@dataclass(frozen=True)
class PlaceMatch:
    place: Place
    rivals: tuple[Place, ...] = ()
    certain: bool = True
    """False when the name only resembles what was asked, or is that of a hamlet or a country."""


@dataclass(frozen=True)
class Clock:
    zone: str
    """An IANA name; empty for a bare offset and for the system's zone."""
    moment: datetime


@dataclass(frozen=True)
class TimeReport:
    clocks: tuple[Clock, ...]
    """Several where the name covers several offsets, as "Australia" and "IST" do."""
    place: str = ""
    rivals: tuple[Place, ...] = ()
    is_local: bool = False
    kind: Literal["time"] = field(default="time", kw_only=True)


@dataclass(frozen=True)
class Conditions:
    time: datetime | None
    """On the place's own clock."""
    summary: str
    temperature: float | None
    feels_like: float | None
    humidity: float | None
    wind_speed: float | None
    wind_degrees: float | None


@dataclass(frozen=True)
class DailyWeather:
    date: date
    summary: str
    low: float | None
    high: float | None
    precipitation: float | None
    precipitation_chance: float | None


@dataclass(frozen=True)
class Forecast:
    source: str
    now: Conditions | None
    days: tuple[DailyWeather, ...]
    temperature_unit: str
    wind_unit: str
    precipitation_unit: str
    timezone: str = ""
    station: str = ""
    """The area that the service says it reported on, where it names one."""


@dataclass(frozen=True)
class WeatherReport:
    match: PlaceMatch | None
    """None when only the fallback service could look the name up."""
    forecast: Forecast
    days_asked: int
    today: date | None
    kind: Literal["weather"] = field(default="weather", kw_only=True)
