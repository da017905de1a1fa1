"""Names of places that are known without asking anyone: from tzdata, CLDR and places.toml."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from browser_lookup import profiles
from browser_lookup.text.languages import detect_language, is_latin
from browser_lookup.text.terms import fold_loosely


@dataclass(frozen=True)
class Region:
    name: str
    code: str
    zones: tuple[str, ...]


def name_key(name: str) -> str:
    """The same for "St. John's", "saint_johns" and "ST JOHNS"."""
    words = fold_loosely(re.sub("[.'’]", "", name).replace("&", " and "))
    return words.removeprefix("the ").replace("saint ", "st ")


def script_language(name: str) -> str:
    """The likeliest language of a name, from its script; "en" for Latin letters."""
    language = detect_language(name)
    return "en" if is_latin(language) else language


def country_code(name: str) -> str:
    return _countries(script_language(name)).get(name_key(name), "")


def region_named(name: str) -> Region | None:
    return _regions().get(name_key(name))


def region_code(name: str) -> str:
    region = region_named(name)
    return region.code if region else ""


def zones_of_region(text: str) -> list[str]:
    """By name, or by a state's code such as OR."""
    wanted = name_key(text)
    regions = (each for name, each in _regions().items() if wanted in (name, each.code.lower()))
    return [zone for region in regions for zone in region.zones]


def is_region_or_country(text: str) -> bool:
    return bool(zones_of_region(text) or country_code(text))


def zone_of_city(name: str) -> str:
    """The zone that is named after a city, in any script: Asia/Seoul for 서울."""
    languages = {"zh": ("zh", "ja")}.get(language := script_language(name), (language,))
    return next(filter(None, (_zone_cities(each).get(name_key(name)) for each in languages)), "")


def english_city(name: str) -> str:
    """ "Seoul, KR" for 서울, and "New York, US" for NYC; empty where no better name is known."""
    for english, names in profiles.load("places")["cities"].items():
        if name_key(name) in map(name_key, names):
            return str(english)
    if script_language(name) != "en" and (zone := zone_of_city(name)):
        return f"{city_of(zone)}, {zone_countries()[zone]}"
    return ""


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


@cache
def zone_countries() -> Mapping[str, str]:
    """Each inhabited zone with its country."""
    table = files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {row[2]: row[0] for row in rows if not row[2].startswith("Antarctica/")}


@cache
def _zone_cities(language: str) -> Mapping[str, str]:
    namesakes = profiles.load("places")["namesakes"]
    zones = [
        zone
        for zone in zone_countries()
        if city_of(zone) not in namesakes and not re.match(r"America/(?!Argentina)\w+/", zone)
    ]
    if language == "en":
        return {name_key(city_of(zone)): zone for zone in zones}
    from babel import Locale
    from babel.core import get_global

    # CLDR files a zone under the first name that it ever had, such as Asia/Calcutta.
    first_names, spelled = get_global("zone_aliases"), Locale(language).time_zones
    cities = ((spelled.get(first_names.get(zone, zone), {}).get("city"), zone) for zone in zones)
    return {name_key(city): zone for city, zone in cities if city}


@cache
def _countries(language: str) -> Mapping[str, str]:
    from babel import Locale

    inhabited = set(zone_countries().values())
    territories = Locale(language).territories.items()
    listed: dict[str, list[str]] = profiles.load("places")["countries"]
    return (
        {name_key(name): code for code, name in territories if code in inhabited}
        | {name_key(name): code for code, names in listed.items() for name in names}
        | {"us": "US"}
    )


@cache
def _regions() -> Mapping[str, Region]:
    return {
        name_key(name): Region(name, entry["code"], tuple(entry["zones"]))
        for name, entry in profiles.load("places")["regions"].items()
    }
