"""The three lookups, as the front ends call them."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime, tzinfo
from zoneinfo import ZoneInfo

import anyio.from_thread
import anyio.to_thread

from browser_lookup.cache import Cache
from browser_lookup.errors import BadInput, LimitError, NetworkError, ServiceError
from browser_lookup.facts import exchange, open_meteo, wttr, zones
from browser_lookup.facts.calculator.evaluate import calculate
from browser_lookup.facts.geocoder import MAX_NAME_CHARS, Geocoder
from browser_lookup.facts.reports import (
    Calculation,
    Circumstances,
    Clock,
    Forecast,
    Place,
    PlaceMatch,
    Rates,
    TimeReport,
    WeatherReport,
)
from browser_lookup.net.client import HttpClient
from browser_lookup.settings import Settings

FORECAST_SECONDS = 10 * 60
RATES_SECONDS = 3600

_FAHRENHEIT_COUNTRIES = ("US", "PR", "GU", "VI", "AS", "MP", "BS", "BZ", "KY", "PW")
_OUTAGE = (ServiceError, NetworkError, LimitError)


class Facts:
    def __init__(self, settings: Settings, http: HttpClient, cache: Cache) -> None:
        self._settings = settings
        self._http = http
        self._cache = cache
        self._geocoder = Geocoder(settings, http, cache)
        self._one_sum = anyio.CapacityLimiter(1)  # Pint and mpmath are not made for threads

    async def calculate(self, expression: str) -> Calculation:
        given = Circumstances(
            datetime.now(self._settings.zone),
            self._settings.region,
            rates=lambda: anyio.from_thread.run(self._rates),
            zone_named=lambda name, at: anyio.from_thread.run(self._zone_named, name, at),
        )
        return await anyio.to_thread.run_sync(calculate, expression, given, limiter=self._one_sum)

    async def time(self, where: str = "", *, only_certain: bool = False) -> TimeReport:
        if len(where) > MAX_NAME_CHARS:
            raise BadInput("Give one city, an IANA zone such as Asia/Seoul, or an offset.")
        if zones.means_local(where):
            local = Clock(self._settings.timezone, datetime.now(self._settings.zone))
            return TimeReport((local,), is_local=True)
        if clocks := await anyio.to_thread.run_sync(zones.clocks_for, where, datetime.now(UTC)):
            return TimeReport(clocks, "" if "/" in where else where.strip())
        try:
            match = await self._locate(where.rpartition("/")[2].replace("_", " "), only_certain)
        except _OUTAGE as error:
            raise ServiceError(
                f"{where!r} is not a zone that is known offline, and the place lookup failed "
                f"({error.brief}). Give an IANA zone such as Asia/Seoul, or an offset."
            ) from error
        if not (zone := zones.iana_zone(match.place.timezone)):
            raise BadInput(f"No zone is known for {where!r}. Give an IANA zone such as Asia/Seoul.")
        rivals = tuple(rival for rival in match.rivals if rival.timezone != zone)
        return TimeReport((Clock(zone, datetime.now(ZoneInfo(zone))),), match.place.label, rivals)

    async def weather(
        self, location: str, days: int, units: str = "", *, only_certain: bool = False
    ) -> WeatherReport:
        """With `only_certain`, a doubtful place is an error: the caller can search instead."""
        if zones.means_local(location):
            location, only_certain = self._settings.location, False
        if not location:
            raise BadInput(
                "The user's location is not known: LOOKUP_LOCATION is not set. "
                "Give the name of one place, or ask."
            )
        days = min(max(days, 1), open_meteo.MAX_DAYS)
        match: PlaceMatch | None = None
        try:
            match = await self._locate(location, only_certain)
            forecast = await self._from_open_meteo(match.place, days, self._imperial(units, match))
        except _OUTAGE as first:
            if only_certain and not match:
                raise
            try:
                where = match.place if match else location
                forecast = await self._from_wttr(where, self._imperial(units, match))
            except _OUTAGE as second:
                raise ServiceError(
                    f"No weather for {location!r}. Open-Meteo: {first.brief}; "
                    f"wttr.in: {second.brief}. Try again later, or use web_search."
                ) from second
        zone = forecast.timezone or (match.place.timezone if match else "")
        forecast = replace(forecast, days=forecast.days[:days], timezone=zone)
        return WeatherReport(match, forecast, days, _today_in(zone))

    async def _rates(self) -> Rates:
        try:
            return await self._cache.remember(
                ("ecb",), Rates, RATES_SECONDS, lambda: exchange.rates(self._http)
            )
        except _OUTAGE as error:
            raise ServiceError(
                f"No exchange rates from the European Central Bank: {error.brief}. "
                "Search for the rate, then calculate with plain numbers."
            ) from error

    async def _zone_named(self, name: str, at: datetime) -> tzinfo:
        if zones.means_local(name):
            return self._settings.zone
        clocks = await anyio.to_thread.run_sync(zones.clocks_for, name, at)
        if not clocks:
            report = await self.time(name, only_certain=True)
            if report.rivals:
                places = "; ".join([report.place, *(rival.label for rival in report.rivals)])
                raise BadInput(f"{name!r} can mean several places. Name one of: {places}.")
            clocks = report.clocks
        if len(clocks) > 1:
            choices = ", ".join(clock.zone for clock in clocks[:6])
            raise BadInput(f"{name!r} can mean several time zones. Name one, such as {choices}.")
        return clocks[0].moment.tzinfo or UTC

    async def _locate(self, location: str, only_certain: bool) -> PlaceMatch:
        match = await self._geocoder.find(location)
        if only_certain and not match.certain:
            raise BadInput(f"{location!r} may not mean {match.place.label}. Name a city.")
        return match

    async def _from_open_meteo(self, place: Place, days: int, imperial: bool) -> Forecast:
        return await self._cache.remember(
            ("open-meteo", place.latitude, place.longitude, days, imperial),
            Forecast,
            FORECAST_SECONDS,
            lambda: open_meteo.forecast(self._http, place, days, imperial=imperial),
        )

    async def _from_wttr(self, where: Place | str, imperial: bool) -> Forecast:
        return await self._cache.remember(
            ("wttr", str(where), imperial),
            Forecast,
            FORECAST_SECONDS,
            lambda: wttr.forecast(self._http, where, imperial=imperial),
        )

    def _imperial(self, units: str, match: PlaceMatch | None) -> bool:
        """As asked; else as in the user's region; else as in the place itself."""
        if re.match(r"\W*(?:imp|f|us|화씨)", units, re.IGNORECASE):
            return True
        if re.match(r"\W*(?:met|c|si|섭씨)", units, re.IGNORECASE):
            return False
        country = self._settings.country or (match.place.country_code if match else "")
        return country in _FAHRENHEIT_COUNTRIES


def _today_in(zone: str) -> date | None:
    known = zones.iana_zone(zone)
    return datetime.now(ZoneInfo(known)).date() if known else None
