"""Tells a plain question about weather, time, a sum or a torrent from any other.

A rule must match the whole question, and the lookup then confirms the guess: the geocoder must know
the place, and the calculator the sum. In doubt the question is searched.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from browser_lookup.facts import names, zones
from browser_lookup.facts.calculator.evaluate import is_calculation
from browser_lookup.facts.reports import Place
from browser_lookup.text.dates import find_dates
from browser_lookup.text.languages import stop_words
from browser_lookup.text.terms import fold_loosely

MAX_QUESTION_CHARS = 200
DEFAULT_DAYS = 3

_WELL_KNOWN_TOWN = 20_000


class Lookup(StrEnum):
    WEATHER = "weather"
    TIME = "time"
    CALCULATION = "calculation"
    TORRENTS = "torrents"


@dataclass(frozen=True)
class Route:
    lookup: Lookup
    subject: str
    """The place, zone, expression or title; empty for where the user is."""
    days: int = DEFAULT_DAYS
    units: str = ""
    is_doubtful: bool = False
    """The subject may as well be something else: "24/7" is no sum, nor "mountain" a town."""

    def may_mean(self, place: Place) -> bool:
        """Nearly every word is the name of some village, or begins that of a city: Gold Coast."""
        is_named = fold_loosely(place.name) == fold_loosely(self.subject)
        is_well_known = place.population >= _WELL_KNOWN_TOWN
        return not self.is_doubtful or (
            is_well_known and (is_named or zones.is_known(self.subject))
        )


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

_TWO_NUMBERS = re.compile(rf"(?i)(?:{_WHAT_IS} )?((\d{{1,9}})([x×÷/-])(\d{{1,9}}))")

_PART_OF_DAY = r"(?:morning|afternoon|evening|night)"
# Only where it cannot be the start of a name, such as Friday Harbor.
_WEEKDAY = rf"(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: {_PART_OF_DAY}|(?=$| (?:in|at|for) ))"
_WHEN = re.compile(
    r"(?:\b(?:(?:for|on|over|in) )?(?:the )?(?:(?:right )?now|currently|(?:today|tonight|tomorrow)"
    rf"(?:'s| {_PART_OF_DAY})?|(?:this|next) (?:week(?:end)?|{_WEEKDAY})|this {_PART_OF_DAY}"
    rf"|weekend|{_WEEKDAY}|day after tomorrow|(?:next )?(?P<days>1[0-5]|[1-9])[ -]days?)\b)"
    r"|\b(?:heute|morgen|hoy|mañana|aujourd'hui|demain|oggi|domani|hoje|amanhã|сегодня|завтра)\b"
    r"|[今明][日天][の的]?|"
    r"(?:오늘|내일|모레|지금|현재|(?:이번|다음) ?주말?|주말|주간)(?:[의은는]|\b|(?=날씨))",
    re.IGNORECASE,
)
_UNITS = re.compile(r" in (celsius|fahrenheit|metric|imperial)\b", re.IGNORECASE)
_HOW_IS = rf"(?:(?:{_WHAT_IS}|how is|how'?s|what will) )?(?:the )?"
_IN_PLACE = r"(?: (?:in|for|at) (.+?)| here| outside| near me)?"
_WEATHER = _any(
    rf"{_HOW_IS}(?:current |daily |local )?weather(?: forecast| report| conditions)?"
    rf"(?: (?:going to |gonna )?be)?(?: like)?{_IN_PLACE}(?: be)?(?: like)?",
    rf"(?:will it|is it(?: going to| gonna)?) (?:rain|snow)(?:ing)?{_IN_PLACE}",
    rf"(?:how (?:hot|cold|warm) is it|is it (?:hot|cold|warm|sunny|windy)){_IN_PLACE}",
    r"(?:wie (?:ist|wird) )?(?:das )?wetter(?: (?:in|für) (.+))?",
    r"(?:el tiempo|clima|qué tiempo hace) en (.+)",
    r"(?:quel temps fait-il|(?:la )?m[ée]t[ée]o|che tempo fa) [àa] (.+)",
    rf"(?:날씨(?: ?예보)?|일기 ?예보){_KOREAN_ASK}()",
)
_WEATHER_WORD = r"(?:weather(?: forecast)?|temperature|forecast|wetter|m[ée]t[ée]o|pogoda|погода)"
# Here the other words are as often not a place: "space weather", "forecast for Nvidia".
_PERHAPS_WEATHER = _any(
    rf"{_HOW_IS}(?:current )?{_WEATHER_WORD}(?: in| for| at)? (.+)",
    rf"{_HOW_IS}(?:current )?(.+?)(?:'s)? {_WEATHER_WORD}",
    rf"(.+?)(?:의)? ?(?:날씨(?: ?예보)?|기온|일기 ?예보){_KOREAN_ASK}",
    r"(.+?)(?:에|[은는])? (?:[비눈]가? ?(?:와요?|오나요|올까요?)|몇 ?도(?:야|예요|인가요)?)",
    r"(.+?)[の的]? ?天[気气氣](?:予報|预报)?",
)
_OF_OTHER_THINGS = re.compile(r"(?i)(?!.*weather).*(?:temperature|forecast|몇 ?도).*")
# A forecast does not reach these times.
_ANOTHER_TIME = re.compile(
    r"(?i)\b(?:yesterday|last|ago|history|average|spring|summer|autumn|fall|winter)$"
    r"|\b(?:last|next|every) |어제|작년|지난|평균|(?<!\S)(?:봄|여름|가을|겨울)(?!\S)"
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
    r"what time it is|current year|wie (?:spät|viel uhr) ist es|qué hora es|quelle heure est-il",
)
_TIME_IN = _any(
    rf"what (?:time|date|day) (?:is it|it is){_NOW} in (.+?){_NOW}",
    r"(?:wie (?:spät|viel uhr) ist es in|qué hora es en|quelle heure est-il à|che ore sono a) (.+)",
    rf"{_WHAT_IS} the (?=.*time){_CLOCK}{_NOW} in (.+?){_NOW}",
)
# Here the other words are as often not a place: "current time in Java", "hammer time".
_TIME_OF_KNOWN_PLACE = _any(
    rf"(?:{_WHAT_IS} )?(?:the )?(?!^date in){_CLOCK}{_NOW} in (.+?){_NOW}",
    rf"(?:{_WHAT_IS} )?(?:the )?current (.+?) {_CLOCK}{_NOW}",
    rf"(?:current time|time now) (.+?){_NOW}",
    rf"(.+?) (?:current |local )?time{_NOW}",
)
_KOREAN_NOW = re.compile(r"(?:오늘|지금|현재)(?:[의은이])?")
_KOREAN_CLOCK = re.compile(
    r"(?:날짜|시간|시각|몇 ?시|몇 ?월|며칠|몇 ?일|무슨 ?요일|요일)"
    r"(?:이야|야|인가요|이에요|[예에]요|입니까|인지|이랑|하고|[와과은는이가을를])?(?= |$)"
)

_TORRENT = r"(?:torrents?(?: (?:file|link|download)s?)?|magnet (?:link|url|uri)s?)"
_FIND = r"(?:find|get|download|search for|i need|i want)(?: me)?(?: an?| the)? "
_TORRENT_OF = _any(
    rf"(?!torrents? of)(?:{_FIND})?{_TORRENT} (?:for|of) (.+)",  # not "torrent of rain"
    rf"{_FIND}(.+?) {_TORRENT}",
    # One word before a bare "torrent" more often describes it: "bit torrent", "best torrent".
    rf"(?!\w+ torrents?$)(.+?) {_TORRENT}",
    r"(.+?) (?:토렌트|마그넷)(?: ?(?:링크|파일|주소))?[을를]?(?: ?(?:찾아|알려) ?(?:줘|주세요))?",
)


def route(question: str) -> Route | None:
    if len(question) > MAX_QUESTION_CHARS:
        return None
    text = _COURTESY.sub(
        "", " ".join(question.replace("’", "'").split()).strip("¿?？ ").rstrip(". ")
    )
    if bare := _TWO_NUMBERS.fullmatch(text):
        return Route(Lookup.CALCULATION, bare[1], is_doubtful=not _is_plainly_a_sum(bare))
    if is_calculation(text):
        return Route(Lookup.CALCULATION, text)
    text = text.rstrip("!")
    return _torrents(text) or _time(text) or _korean_time(text) or _weather(text)


def _is_plainly_a_sum(bare: re.Match[str]) -> bool:
    """Such pairs are also names, sizes and spans: 9/11, 4x4, 1914-1918. Few of those divide,
    and those that do have two digits a side: 80/20.
    """
    left, sign, right = int(bare[2]), bare[3], int(bare[4])
    divides = sign == "/" and 0 < right < left and left % right == 0
    return sign == "÷" or (divides and (left >= 100 or right < 10))


def _subjects(patterns: Iterable[re.Pattern[str]], text: str) -> list[str]:
    matches = filter(None, (pattern.fullmatch(text) for pattern in patterns))
    return [(match[1] or "").strip(", ") for match in matches]


def _torrents(text: str) -> Route | None:
    for title in _subjects(_TORRENT_OF, text):
        # "how to open a", "is it legal to": a question about torrents, and no title.
        words = title.lower().split()
        if words and not {words[0], words[-1]} & (stop_words("en") - {"the"}):
            return Route(Lookup.TORRENTS, title)
    return None


def _time(text: str) -> Route | None:
    if any(pattern.fullmatch(text) for pattern in _LOCAL_TIME):
        return Route(Lookup.TIME, "")
    places = list(filter(_may_be_place, _subjects(_TIME_IN, text)))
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
    days = max(map(_days_covering, _WHEN.finditer(text)), default=DEFAULT_DAYS)
    units = found[1].lower() if (found := _UNITS.search(text)) else ""
    rest = " ".join(_WHEN.sub(" ", _UNITS.sub("", text)).split()).strip(", ")
    for place in _subjects(_WEATHER, rest):
        if not place or zones.means_local(place):
            return Route(Lookup.WEATHER, "", days, units)
        if _may_be_place(place):
            return Route(Lookup.WEATHER, place, days, units)
    for place in filter(_may_be_place, _subjects(_PERHAPS_WEATHER, rest)):
        if names.english_city(place) or names.zone_of_city(place):
            return Route(Lookup.WEATHER, place, days, units)
        # Other things have a temperature or a forecast too ("Nokia"), but seldom for a given day.
        if _OF_OTHER_THINGS.fullmatch(rest) and not _WHEN.search(text):
            continue
        if (is_qualified := _ends_in_region(place)) or place.istitle() or place == place.lower():
            return Route(Lookup.WEATHER, place, days, units, is_doubtful=not is_qualified)
    return None


def _days_covering(when: re.Match[str]) -> int:
    """How many days of forecast, today included, are sure to hold the time that is meant."""
    if when["days"]:
        return int(when["days"]) + when[0].lower().startswith("in ")
    if re.search("(?i)next|다음", when[0]):
        return 14
    return 8 if re.search(f"(?i)week|{_WEEKDAY}|주", when[0]) else DEFAULT_DAYS


def _may_be_place(text: str) -> bool:
    """A few words that could be a name: no number, no other time, and no start of a clause."""
    words = text.replace(",", " ").split()
    joining = stop_words("en") - {"of", "the", "am"}  # Isle of Man, Frankfurt am Main
    return (
        0 < len(words) <= 5
        and not re.search(r"[^\w\s,.'-]|\d|[와과] ", text)
        and not joining.intersection(words)
        and words[-1] not in stop_words("en")
        and not _ANOTHER_TIME.search(text)
        and not (len(words) == 1 and find_dates(f"1 {text}"))  # a month
    )


def _is_plainly_a_place(text: str) -> bool:
    return zones.is_known(text) or ("," in text and _ends_in_region(text) and _may_be_place(text))


def _ends_in_region(text: str) -> bool:
    words = text.replace(",", " ").split()
    return any(names.is_region_or_country(" ".join(words[at:])) for at in range(1, len(words)))
