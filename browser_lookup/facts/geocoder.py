"""From a place as people write it to coordinates, through Open-Meteo's geocoder."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from browser_lookup.cache import Cache
from browser_lookup.errors import BadInput
from browser_lookup.facts import names
from browser_lookup.facts.fetching import fetch_parsed, number
from browser_lookup.facts.names import name_key
from browser_lookup.facts.reports import Place, PlaceMatch
from browser_lookup.net.client import HttpClient
from browser_lookup.settings import Settings

URL = "https://geocoding-api.open-meteo.com/v1/search"
KEEP_SECONDS = 30 * 24 * 3600
MAX_NAME_CHARS = 200

_RIVAL_SHARE = 1 / 25  # of the chosen place's population: London, Ontario but not Paris, Texas
_TOWN = 1_000
_CITY = 200_000
_COORDINATES = re.compile(r"(-?\d\d?(?:\.\d+)?) ?[, ] ?(-?\d{1,3}(?:\.\d+)?)")


@dataclass(frozen=True)
class _Found:
    place: Place
    areas: tuple[str, ...]
    """Every administrative area that it lies in."""
    is_capital: bool
    is_minor: bool
    """A hamlet, a hill or the like: nearly every word is the name of one."""

    def lies_in(self, qualifier: str) -> bool:
        place, wanted = self.place, name_key(qualifier)
        codes = (place.country_code, names.region_code(place.region))
        return (
            wanted.upper() in codes
            or (bool(place.country_code) and names.country_code(qualifier) == place.country_code)
            or any(f" {wanted} " in f" {name_key(area)} " for area in (*self.areas, place.country))
        )


class Geocoder:
    def __init__(self, settings: Settings, http: HttpClient, cache: Cache) -> None:
        self._settings = settings
        self._http = http
        self._cache = cache

    async def find(self, location: str) -> PlaceMatch:
        text = " ".join(location.replace("，", ",").split()).strip("\"'?!, ")
        if not re.search(r"[^\W_]", text) or len(text) > MAX_NAME_CHARS:
            raise BadInput("Give the name of one place, such as Paris or Portland, Oregon.")
        if at := _COORDINATES.fullmatch(text):
            latitude, longitude = float(at[1]), float(at[2])
            if abs(latitude) > 90 or abs(longitude) > 180:
                raise BadInput(f"{text} is off the map. Give the latitude, then the longitude.")
            return PlaceMatch(Place(f"{latitude:g}, {longitude:g}", latitude, longitude))
        key = ("place", text.casefold(), self._settings.region)
        return await self._cache.remember(key, PlaceMatch, KEEP_SECONDS, lambda: self._find(text))

    async def _find(self, text: str) -> PlaceMatch:
        region = names.region_named(text)
        if region and region.name not in ("New York", "Washington", "Quebec", "Georgia"):
            raise BadInput(f"{region.name} is a whole state or province. Name a city in it.")
        elsewhere: list[_Found] = []
        for name, qualifiers in _readings(text):
            found = await self._search(", ".join([name, *qualifiers[:1]]))
            if qualifiers and not found:
                # The service may cut its list before it applies the qualifier.
                everywhere = await self._search(name, count=100)
                found = [each for each in everywhere if each.lies_in(qualifiers[0])]
                elsewhere = elsewhere or everywhere
            for qualifier in qualifiers:
                # The service knows more abbreviations than we do, so none matching is no fault.
                found = [each for each in found if each.lies_in(qualifier)] or found
            if found:
                return self._choose(name, found, qualified=bool(qualifiers))
        others = "; ".join(dict.fromkeys(each.place.label for each in elsewhere[:3]))
        advice = f"Did you mean: {others}?" if others else "Try the nearest city, in English."
        raise BadInput(f"No place called {text!r} was found. {advice}")

    async def _search(self, name: str, count: int = 10) -> list[_Found]:
        """The service matches a name only in the language that it is asked in."""
        script = names.script_language(name)
        spoken = self._settings.language if script == "en" else script
        for language in dict.fromkeys([spoken or "en", script]):
            params: dict[str, str | int] = {"name": name, "count": count, "language": language}
            if found := await fetch_parsed(self._http, URL, params, _parse):
                return found
        return []

    def _choose(self, name: str, found: Sequence[_Found], *, qualified: bool) -> PlaceMatch:
        wanted = name_key(name)

        def standing(each: _Found) -> tuple[bool, bool, int]:
            place, called = each.place, name_key(each.place.name)
            merely_begins = called.startswith(wanted) and not f"{called} ".startswith(f"{wanted} ")
            weight = 5 if called == wanted else 1
            weight *= 10 if place.country_code == self._settings.country else 1
            is_city_state = each.is_capital and called == wanted == name_key(place.country)
            return not merely_begins, is_city_state, place.population * weight

        ranked = sorted(found, key=standing, reverse=True)
        best, *others = (each.place for each in ranked)
        rivals = {
            place.label: place
            for place in others
            if name_key(place.name) in (wanted, name_key(best.name))
            and place.population >= best.population * _RIVAL_SHARE
            and place.label != best.label
            and not (place.is_country and place.country_code == best.country_code)
        }
        # "Frankfurt" is Frankfurt am Main, but "Spanish" need not be Spanish Town.
        is_short_for = name_key(best.name).startswith(f"{wanted} ")
        is_named_so = name_key(best.name) == wanted or (
            is_short_for and (qualified or best.population >= _CITY)
        )
        certain = is_named_so and not best.is_country and (qualified or not ranked[0].is_minor)
        return PlaceMatch(best, tuple(rivals.values())[:2], certain)


def _readings(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each way to take the text as a name and what it lies in, the likeliest first."""
    if english := names.english_city(text):
        name, qualifier = english.split(", ")
        yield name, [qualifier]
    name, *qualifiers = (part.strip() for part in text.split(",") if part.strip())
    if qualifiers:
        yield names.english_city(name).partition(",")[0] or name, qualifiers
        return
    yield name, []
    words = name.split()
    if len(words) > 1 and names.script_language(name) == "ko":  # the larger area comes first
        if english := names.english_city(words[-1]):
            yield english.partition(",")[0], [names.country_code(words[0]) or words[0]]
        yield words[-1], words[:1]
        return
    splits = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    known = [split for split in splits if names.is_region_or_country(split[1])]
    for name, qualifier in (known or splits[-1:])[:2]:
        yield name, [qualifier]


def _parse(reply: Any) -> list[_Found]:
    """Empty fields are left out, and so is `results` when nothing matches."""
    if reply.get("error"):
        raise ValueError("an error document")
    return [
        _Found(
            Place(
                name=str(row["name"]),
                latitude=number(row.get("latitude", 0)),
                longitude=number(row.get("longitude", 0)),
                region=str(row.get("admin1", "")),
                country=str(row.get("country", "")),
                country_code=str(row.get("country_code", "")),
                timezone=str(row.get("timezone", "")),
                population=int(number(row.get("population", 0))),
                is_country=row.get("feature_code", "").startswith("PCL"),
            ),
            areas=tuple(str(row.get(f"admin{level}", "")) for level in range(1, 5)),
            is_capital=row.get("feature_code") == "PPLC",
            is_minor=row.get("population", 0) < _TOWN
            and not row.get("feature_code", "PPLA").startswith(("PPLA", "PPLC")),
        )
        for row in reply.get("results", ())
    ]
