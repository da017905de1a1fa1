"""What goes into a search."""

import re
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, StrEnum, auto
from typing import Self

from browser_lookup.errors import BadInput
from browser_lookup.search.domains import lift_site_operator, read_domain

MAX_RESULTS = 20
MAX_QUERY_CHARS = 2_000

_UNSET = re.compile(r"null|none|auto|n/a|\*|(?:any|all)(?:[ _-]?time)?")
_PERIOD = re.compile(
    r"(?:qdr:|(?:(?:in )?the )?(?:past|last|this|이번|지난|최근) ?)?(\d{0,4}) ?(\w+?)(?: ago)?"
)
_UNITS = (
    (1 / 1440, ("min", "mins", "minute", "minutes")),
    (1 / 24, ("h", "hr", "hrs", "hour", "hours", "시간")),
    (1, ("d", "pd", "day", "days", "daily", "today", "오늘", "일")),
    (2, ("yesterday", "어제")),
    (7, ("w", "pw", "week", "weeks", "weekly", "주")),
    (30, ("m", "pm", "mo", "month", "months", "monthly", "개월", "달")),
    (365, ("y", "py", "yr", "year", "years", "yearly", "년", "올해")),
)


class Recency(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"

    @property
    def span(self) -> timedelta:
        return timedelta(days={"day": 1, "week": 7, "month": 31, "year": 366}[self.value])

    @classmethod
    def covering(cls, period: str) -> Self | None:
        """The shortest filter that covers a period such as "week", "24h" or "past 3 days"."""
        match = _PERIOD.fullmatch(re.sub("[_-]", " ", period[:40]).strip("'\" ."))
        days = match and next((days for days, names in _UNITS if match[2] in names), None)
        if not match or not days:
            return None
        wanted = timedelta(days=int(match[1] or 1) * days)
        return next((recency for recency in cls if recency.span >= wanted), None)


class Need(Enum):
    """How much depends on a search, which decides whose allowance it may spend."""

    ASKED = auto()
    FRESH = auto()
    """The question again, within the period that its words seem to name."""
    VARIANT = auto()
    """Our own rewording."""


@dataclass(frozen=True)
class SearchQuery:
    text: str
    recency: Recency | None = None
    domain: str = ""
    """Hosts, each perhaps with a path, between commas: "python.org", "reddit.com/r/rust"."""
    provider: str = ""
    """Empty is `auto`."""
    max_results: int = 10
    notes: tuple[str, ...] = ()
    """Sentences on arguments that made no sense and were left out."""
    need: Need = Need.ASKED

    @classmethod
    def from_arguments(
        cls,
        query: str,
        recency: str | None = None,
        domain: str | None = None,
        provider: str | None = None,
        max_results: int | None = None,
    ) -> Self:
        if len(query) > MAX_QUERY_CHARS:
            raise BadInput(f"The query is over {MAX_QUERY_CHARS} characters. Use a few key words.")
        text = " ".join(query.encode(errors="ignore").decode().split())
        if not text:
            raise BadInput("The query is empty. Give a few words to search for.")
        period, site = _given(recency), _given(domain)
        if not site:
            text, site = lift_site_operator(text)
        notes = []
        if period and not Recency.covering(period):
            notes.append("Ignored recency: it takes day, week, month or year.")
        if site and not read_domain(site):
            notes.append("Ignored domain: it takes a site such as python.org.")
        return cls(
            text=text,
            recency=Recency.covering(period),
            domain=read_domain(site),
            provider=_given(provider),
            max_results=min(max(max_results or 10, 1), MAX_RESULTS),
            notes=tuple(notes),
        )

    @property
    def sites(self) -> list[str]:
        return self.domain.split(",") if self.domain else []


def _given(argument: str | None) -> str:
    text = (argument or "").strip().lower()
    return "" if _UNSET.fullmatch(text) else text
