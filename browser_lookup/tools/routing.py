"""Rules that tell a plain question about weather, time, a sum or a torrent from any other.

A rule must match the whole question. In doubt there is no route, and the question is searched.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from browser_lookup import profiles
from browser_lookup.facts import names, zones
from browser_lookup.facts.calculator.dates import MONTHS
from browser_lookup.facts.calculator.evaluate import is_calculation

MAX_QUESTION_CHARS = 200
DEFAULT_DAYS = 3


class Lookup(StrEnum):
    WEATHER = "weather"
    TIME = "time"
    CALCULATION = "calculation"
    TORRENTS = "torrents"


@dataclass(frozen=True)
class Route:
    lookup: Lookup
    subject: str
    """The place, zone, expression or title; empty for the local time."""
    days: int = DEFAULT_DAYS
    units: str = ""


def _any(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(pattern, re.IGNORECASE) for pattern in patterns)


_COURTESY = re.compile(
    r"^(?:(?:please|hey|can you|could you|tell me|show me|give me|get me|check),? )+|,? please$",
    re.IGNORECASE,
)
_WHAT_IS = r"(?:what is|what's|whats)"
_KOREAN_ASK = (
    r"(?:[은는이가을를])?(?: ?좀)?"
    r"(?: ?(?:알려 ?(?:줘|줘요|주세요|줄래)|어때요?|어떤가요|뭐야|뭐예요|어떻게 (?:돼|되나요)))?"
)

_PART_OF_DAY = r"(?:morning|afternoon|evening|night)"
# Only where it cannot be the start of a name, such as Friday Harbor.
_WEEKDAY = rf"(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: {_PART_OF_DAY}|(?=$| (?:in|at|for) ))"
_WHEN = re.compile(
    r"(?:\b(?:(?:for|on|over|in) )?(?:the )?(?:(?:right )?now|currently|(?:today|tonight|tomorrow)"
    rf"(?:'s| {_PART_OF_DAY})?|(?:this|next) (?:week(?:end)?|{_WEEKDAY})|this {_PART_OF_DAY}"
    rf"|weekend|{_WEEKDAY}|day after tomorrow|(?:next )?(?P<days>1[0-5]|[1-9])[ -]days?)\b)"
    r"|(?:오늘|내일|모레|지금|현재|(?:이번|다음) ?주말?|주말|주간)(?:[의은는]|\b|(?=날씨))",
    re.IGNORECASE,
)
_UNITS = re.compile(r" in (celsius|fahrenheit|metric|imperial)\b", re.IGNORECASE)
_WEATHER = r"(?:current )?(?:weather(?: forecast)?|temperature|forecast)"
_WEATHER_IN = _any(
    rf"(?:(?:{_WHAT_IS}|how is|how'?s|what will) )?(?:the )?(?:current |daily )?weather"
    r"(?: forecast| report| conditions)?(?: going to be| be)?(?: like)? (?:in|for|at) "
    r"(.+?)(?: be)?(?: like)?",
    r"(?:will it|is it going to|is it) (?:rain|snow)(?:ing)? in (.+)",
    r"(?:how (?:hot|cold|warm) is it|is it (?:hot|cold|warm|sunny|windy)) in (.+)",
)
# In these two, the other words are as often not a place: "space weather", "forecast for Nvidia".
_WEATHER_BEFORE_PLACE = _any(
    rf"(?:(?:{_WHAT_IS}|how is|how's) )?(?:the )?{_WEATHER} (?:in|for|at) (.+)",
    rf"{_WEATHER} (.+)",
)
_WEATHER_AFTER_PLACE = _any(
    rf"(?:(?:{_WHAT_IS}|how is|how's) )?(?:the )?(?:current )?(.+?)(?:'s)? {_WEATHER}"
)
_KOREAN_WEATHER = _any(
    rf"(.+?)(?:의)? ?(?:날씨(?: ?예보)?|기온|일기 ?예보){_KOREAN_ASK}",
    r"(.+?)(?:에|[은는])? (?:[비눈]가? ?(?:와요?|오나요|올까요?)|몇 ?도(?:야|예요|인가요)?)",
)
_PLACES = profiles.load("places")
_NO_PLACE = re.compile(
    r"\b(?!(?-i:IN|ON|OR|ME)$)"  # but for the codes of states
    rf"(?<!-)(?:{'|'.join((*MONTHS, *_PLACES['not_places'], *_PLACES['descriptions']))})\b"
    r"|[^\w\s,.'-]|\d|[와과] ",
    re.IGNORECASE,
)
# After "weather in", such a word is a name if it has a capital or stands alone: Bad Homburg, nice.
_DESCRIPTION_AS_NAME = re.compile(
    r"\b(?:{0})\b|^(?i:{0})(?=,|$)".format("|".join(map(str.title, _PLACES["descriptions"])))
)

_NOW = r"(?: (?:right )?now| today| currently)?"
_CLOCK = (
    r"(?:(?:current|local|exact|today's|todays) )*"
    r"(?:(?:date|day) and (?:current )?time|time and date|time|date)"
)
_LOCAL_TIME = _any(
    rf"what (?:time|date|year|month|day(?: of the week)?) is (?:it|today){_NOW}",
    rf"(?:{_WHAT_IS} )?(?:the )?(?=.*(?:current|today|now|local)){_CLOCK}{_NOW}",
    rf"{_WHAT_IS} the (?:{_CLOCK}|current year)",
    r"what time it is|current year",
)
_TIME_IN = _any(
    rf"what (?:time|date|day) (?:is it|it is){_NOW} in (.+?){_NOW}",
    rf"{_WHAT_IS} the (?=.*time){_CLOCK}{_NOW} in (.+?){_NOW}",
)
# Here the other words are as often not a place: "current time in Java", "hammer time".
_TIME_OF_KNOWN_PLACE = _any(
    rf"(?:{_WHAT_IS} )?(?:the )?(?!^date in){_CLOCK}{_NOW} in (.+?){_NOW}",
    rf"(?:{_WHAT_IS} )?(?:the )?current (.+?) {_CLOCK}{_NOW}",
    rf"(?:current time|time now) (.+?){_NOW}",
    rf"(.+?) (?:(?:current|local) time{_NOW}|time (?:right )?now)",
)
_KOREAN_NOW = re.compile(r"(?:오늘|지금|현재)(?:[의은이])?")
_KOREAN_CLOCK = re.compile(
    r"(?:날짜|시간|시각|몇 ?시|몇 ?월|며칠|몇 ?일|무슨 ?요일|요일)"
    r"(?:이야|야|인가요|이에요|[예에]요|입니까|인지|이랑|하고|[와과은는이가을를])?(?= |$)"
)

_TORRENT = r"(?:torrents?(?: (?:file|link|download)s?)?|magnet (?:link|url|uri)s?)"
_FIND = r"(?:(?:find|get|download|search for|i need|i want)(?: me)? )?(?:(?:an?|the) )?"
_TORRENT_OF = _any(
    rf"(?!(?:an? |the )?torrents? of){_FIND}{_TORRENT} (?:for|of) (.+)",  # not "a torrent of rain"
    rf"{_FIND}(.+?) {_TORRENT}",
    r"(.+?) ?(?:토렌트|마그넷)(?: ?(?:링크|파일|주소))?[을를]?"
    r"(?: ?(?:찾아|알려) ?(?:줘|주세요))?",
)
_ABOUT_TORRENTS = re.compile(
    r"^(?:how|what|what's|why|when|where|who|which|is|are|can|does|do|should|best|safe|free|open"
    r"|create|make|seed|block|parse|convert|add|define|explain)(?: |$)"
    r"|^(?:bit|mac|windows|linux|android|ios|python|find|download|get|비트|유)$"
    r"|\b(?:vs|versus|legal|illegal|vpn|clients?|to|for|about|with|and|or|of|ion|an?|the)$",
    re.IGNORECASE,
)


def route(question: str) -> Route | None:
    if len(question) > MAX_QUESTION_CHARS:
        return None
    text = _COURTESY.sub("", " ".join(question.replace("’", "'").split()).rstrip("?？. "))
    if is_calculation(text):
        return Route(Lookup.CALCULATION, text)
    text = text.rstrip("!")
    return _torrents(text) or _time(text) or _korean_time(text) or _weather(text)


def _subjects(patterns: Iterable[re.Pattern[str]], text: str) -> list[str]:
    return [match[1].strip(", ") for pattern in patterns if (match := pattern.fullmatch(text))]


def _torrents(text: str) -> Route | None:
    for title in _subjects(_TORRENT_OF, text):
        if not _ABOUT_TORRENTS.search(title):
            return Route(Lookup.TORRENTS, title)
    return None


def _time(text: str) -> Route | None:
    if any(pattern.fullmatch(text) for pattern in _LOCAL_TIME):
        return Route(Lookup.TIME, "")
    places = list(filter(_names_place, _subjects(_TIME_IN, text)))
    places += filter(_is_plainly_a_place, _subjects((*_TIME_IN, *_TIME_OF_KNOWN_PLACE), text))
    return Route(Lookup.TIME, places[0]) if places else None


def _korean_time(text: str) -> Route | None:
    """Its words come in any order, so they are struck out; what is left must be a place."""
    rest, says_now = _KOREAN_NOW.subn(" ", re.sub(f"{_KOREAN_ASK}$", "", text))
    rest, asks_clock = _KOREAN_CLOCK.subn(" ", rest.strip())
    if not asks_clock:
        return None
    if not (place := rest.strip()):
        return Route(Lookup.TIME, "") if says_now or re.search("몇 ?시", text) else None
    for spelling in (place, re.sub("[은는의]$", "", place)):
        if spelling and zones.is_known(spelling):
            return Route(Lookup.TIME, spelling)
    return None


def _weather(text: str) -> Route | None:
    days = max(map(_days_covering, _WHEN.finditer(text)), default=0)
    units = _UNITS.search(text)
    rest = " ".join(_WHEN.sub(" ", _UNITS.sub("", text)).split()).strip(", ")
    says_weather = bool(re.search("(?i)weather|날씨|예보", rest))
    is_forecast = says_weather and bool(days or re.search("(?i)forecast|예보", rest))
    is_reading = bool(days) and "temperature in " in rest.lower()

    def guesses(patterns: Iterable[re.Pattern[str]], any_name: bool) -> Iterator[str]:
        for place in filter(_may_be_place, _subjects(patterns, rest)):
            if any_name or _is_known_town(place) or (says_weather and _ends_in_region(place)):
                yield place

    for place in chain(
        filter(_names_place, _subjects(_WEATHER_IN, rest)),
        guesses(_WEATHER_BEFORE_PLACE, is_reading),
        guesses((*_WEATHER_AFTER_PLACE, *_KOREAN_WEATHER), is_forecast),
    ):
        return Route(Lookup.WEATHER, place, days or DEFAULT_DAYS, units[1].lower() if units else "")
    return None


def _days_covering(when: re.Match[str]) -> int:
    """How many days of forecast, today included, are sure to hold the time that is meant."""
    if when["days"]:
        return int(when["days"]) + when[0].lower().startswith("in ")
    if re.search("(?i)next|다음", when[0]):
        return 14
    return 8 if re.search(f"(?i)week|{_WEEKDAY}|주", when[0]) else DEFAULT_DAYS


def _may_be_place(text: str) -> bool:
    return 0 < len(text.split()) <= 5 and not _NO_PLACE.search(text)


def _names_place(text: str) -> bool:
    """For the words after "weather in" or "time is it in", which nearly always do."""
    return _may_be_place(_DESCRIPTION_AS_NAME.sub("name", text))


def _is_plainly_a_place(text: str) -> bool:
    return zones.is_known(text) or ("," in text and _ends_in_region(text) and _may_be_place(text))


def _is_known_town(text: str) -> bool:
    is_abbreviation = len(text) <= 4 and text.isascii()  # such as EST
    if names.english_city(text) or names.zone_of_city(text):
        return True
    return not is_abbreviation and not names.country_code(text) and bool(zones.zones_named(text))


def _ends_in_region(text: str) -> bool:
    words = text.replace(",", " ").split()
    return any(names.is_region_or_country(" ".join(words[at:])) for at in range(1, len(words)))
