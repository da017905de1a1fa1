"""What a question says about time."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from browser_lookup.search.query import Recency
from browser_lookup.text.dates import find_dates
from browser_lookup.text.terms import fold

# The words; the narrowest filter that covers the period; and the period's start, in days ago.
_PERIODS = (
    (r"\b(?:yesterday|last night|gestern|ayer)\b|어제|어젯밤|昨日|昨天", Recency.WEEK, 1),
    (
        r"\b(?:today|tonight|this (?:morning|afternoon|evening)|(?:past|last) 24 hours|heute|hoy"
        r"|aujourd.hui|сегодня)\b|오늘(?!날)|금일|今日|今天",
        Recency.DAY,
        0,
    ),
    (
        r"\b(?:this week(?:end)?|past week|(?:past|last) (?:few|7|seven) days|diese woche"
        r"|esta semana|cette semaine)\b|이번 ?주(?![가식제문소택])|今週|本周|[這这][週周]",
        Recency.WEEK,
        7,
    ),
    (r"(?<!the )\blast week(?:end)?\b|지난 ?주|先週|上[週周]", Recency.MONTH, 14),
    (r"\b(?:this month|past month|(?:past|last) 30 days)\b|이번 ?달|今月|本月", Recency.MONTH, 31),
)
_NOT_ABOUT_NOW = re.compile(
    r"\b(?:in history|on this day|years? ago|anniversary|born (?:today|this)"
    r"|(?:usa|psychology|india|the) today|today show|tonight show|last week tonight|today's money"
    r"|(?:still|used|spoken|known|called|worth|alive|exists?)\b.{0,40}\btoday)\b"
    r"|\b(?:lyrics|chords|function|formula|datetime|timestamp|sql|today's date in)\b"
    r"|^how (?:to|do i|can i) (?!watch|stream|follow|listen)|\bdate (?:today|yesterday)\b"
    r"|역사 ?속|년 ?전|오늘의 ?집"
)
_UPCOMING = re.compile(
    r"\b(?:will|upcoming|tomorrow|next(?!\.?js)|schedule[ds]?|going to|coming (?:up|out)|fixtures"
    r"|(?:when|what time) (?:is|are|does|do)|things to do)\b|예정|일정|내일|다음 ?[주달]|몇 ?시"
)
_LATEST = re.compile(
    r"\b(?:latest|newest|recent(?:ly)?|currently|(?<!electric )current(?! in\b)|now|this year"
    r"|news|neueste\w*|aktuell\w*)\b|최신|최근|현재|요즘|지금|올해|뉴스|最新|最近|現在|目前"
)
_OUTCOME = re.compile(
    r"^(?:did|has|have|were)\b"
    r"|^was (?!(?:ist|sind|war|hat|wird|kann|gibt|gilt|\w+(?:tet|iert))\b)"  # not the German word
    r"|\b(?:who won|what happened|winner|outcome|results?|final score"
    r"|whether)\b|결과|우승|이겼|여부|(?:했|됐|되었|났|렸)(?:나|어|는지|습니까|니)"
)
# Not a model ("GTX 1660", "1660 Ti") or a screen's size ("1920x1080").
_YEAR = re.compile(r"(?<![\d.x])(?<![gr]tx )(?:1[5-9]|20)\d\d(?![\dxp]| ?(?:ti|super|xt)\b)")
_WORDED_YEAR = (
    r"\b(?:in|of|from|since|until|before|after|around|year|jahre?|en|de|в) \d{4}"
    r"|\d{4} ?(?:[년年]|'?s\b|ad\b|год)"
)


@dataclass(frozen=True, slots=True)
class Timing:
    recency: Recency | None
    """The filter that the question's words imply."""
    prefers_new: bool
    asks_outcome: bool
    """It asks whether something happened, or how it ended."""
    event_day: date | None
    """The earliest day that the question can be about, if it says."""


def timing_of(question: str, today: date) -> Timing:
    text = fold(question).strip()
    years = _years(text, today)
    historical = bool(_NOT_ABOUT_NOW.search(text)) or any(year < today.year for year in years)
    upcoming = bool(_UPCOMING.search(text))
    recency, event_day = None, _stated_day(text, years, today)
    for words, covering, days_ago in () if historical else _PERIODS:
        if re.search(words, text):
            recency, event_day = covering, event_day or today - timedelta(days_ago)
            break
    return Timing(
        recency=None if upcoming else recency,
        prefers_new=not historical and bool(recency or _LATEST.search(text)),
        asks_outcome=bool(_OUTCOME.search(text)),
        event_day=event_day,
    )


def _years(text: str, today: date) -> list[int]:
    """A number far from now is more likely a name: "Cyberpunk 2077", "Nokia 1600"."""
    earliest = 0 if re.search(_WORDED_YEAR, text) or find_dates(text) else 1900
    return [year for year in map(int, _YEAR.findall(text)) if earliest <= year <= today.year + 1]


def _stated_day(text: str, years: list[int], today: date) -> date | None:
    for stated in (found.readings[0] for found in find_dates(text)):
        with suppress(ValueError):  # 29 February, in the wrong year
            day = date(max(years, default=today.year), stated.month, stated.day or 1)
            # Asked in January, "on 30 December" means last year's.
            far_ahead = not years and (day - today).days > 183
            return day.replace(year=day.year - 1) if far_ahead else day
    return date(max(years), 1, 1) if years else None
