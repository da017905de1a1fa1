"""From a zone's name, an offset, a city or a country to time zones, without the network."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from browser_lookup import profiles
from browser_lookup.errors import BadInput
from browser_lookup.facts import names
from browser_lookup.facts.reports import Clock

# People write both +5.5 and +5.30 for five and a half hours.
_OFFSET = re.compile(
    r"(?:utc|gmt)? ?([-+−]) ?(\d\d?)(?:[.,](5|[27]5|50|0)|[:.,h]?(\d\d))?", re.IGNORECASE
)
_ZONE_WORDS = re.compile(r" (?:standard |daylight |summer )?time(?: ?zone)?$| timezone$")
_LOCAL = re.compile(
    r"(?:(?:my|users?|current|local|system|default|unknown) ?)*(?:location|city)?"
    r"|here|now|auto|현지|여기|현재 위치"
)


def means_local(text: str) -> bool:
    return bool(_LOCAL.fullmatch(_ZONE_WORDS.sub("", names.name_key(text))))


def is_known(text: str) -> bool:
    return bool(_OFFSET.fullmatch(text) or zones_named(text))


def clocks_for(text: str, now: datetime) -> tuple[Clock, ...]:
    """One clock for each offset that the name covers; none if the name is not known."""
    text = re.sub(r"\((?:[A-Z]{3,4}|UTC[^()]*)\)$", "", text.strip())  # Asia/Seoul (KST)
    if offset := _offset(text.strip()):
        return (Clock("", now.astimezone(offset)),)
    clocks: dict[timedelta | None, Clock] = {}
    for zone in zones_named(text):
        moment = now.astimezone(ZoneInfo(zone))
        clocks.setdefault(moment.utcoffset(), Clock(zone, moment))
    return tuple(clocks.values())


def zones_named(text: str) -> tuple[str, ...]:
    if "/" in text:
        if zone := iana_zone(text):
            return (zone,)
        return zones_named(text.rpartition("/")[2])  # models invent such as Asia/Beijing
    name = _ZONE_WORDS.sub("", names.name_key(text))
    region = names.region_named(name)
    zones = (
        *_listed().get(name, ()),
        *filter(None, [names.zone_of_city(name)]),
        *_zones_of_country(names.country_code(name)),
        *(region.zones if region else ()),
    )
    if zones or "," not in text:
        return tuple(dict.fromkeys(zones))
    # "Tokyo, Japan" is known, but "Paris, Texas" is not Europe/Paris.
    city, _, area = (part.strip() for part in text.partition(","))
    in_area = {*_zones_of_country(names.country_code(area)), *names.zones_of_region(area)}
    return tuple(zone for zone in zones_named(city) if zone in in_area)


def iana_zone(text: str) -> str:
    """The database's own spelling of a zone, or nothing."""
    return _iana_names().get(re.sub(r" ?/ ?", "/", text.strip().lower()).replace(" ", "_"), "")


def _offset(text: str) -> tzinfo | None:
    if not (match := _OFFSET.fullmatch(text)):
        return None
    sign, hours, fraction, minutes = match.groups(default="0")
    offset = timedelta(hours=int(hours) + float(f".{fraction}"), minutes=int(minutes))
    if offset > timedelta(hours=14) or int(minutes) > 45 or offset.seconds % 900:
        raise BadInput(f"{text} is no UTC offset. Give one from UTC-12 to UTC+14, as in UTC+5:30.")
    return timezone(offset if sign == "+" else -offset)


def _zones_of_country(code: str) -> Iterable[str]:
    """The listed zones come first, so that an offset goes by a city that people know."""
    zones = [zone for zone, country in names.zone_countries().items() if country == code]
    listed = profiles.load("places")["zones"]
    return sorted(zones, key=lambda zone: zone not in listed)


@cache
def _listed() -> Mapping[str, tuple[str, ...]]:
    zones: dict[str, tuple[str, ...]] = {"utc": ("UTC",)}
    for zone, spellings in profiles.load("places")["zones"].items():
        for name in map(names.name_key, spellings):
            zones[name] = (*zones.get(name, ()), zone)
    return zones


@cache
def _iana_names() -> Mapping[str, str]:
    zones = files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {zone.lower(): zone for zone in zones}
