"""What goes into a search and what comes out of it."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

from browser_lookup.errors import BadInput

MAX_RESULTS = 20

_ABSENT = frozenset({"", "null", "none", "any", "all", "auto", "n/a", "*"})
_SITE_OPERATOR = re.compile(r"(?:^|\s)site:(\S+)", re.IGNORECASE)
_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*")


class Recency(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"

    @property
    def span(self) -> timedelta:
        return timedelta(days={"day": 1, "week": 7, "month": 31, "year": 366}[self.value])


@dataclass(frozen=True)
class SearchQuery:
    text: str
    recency: Recency | None = None
    domain: str = ""  # a host, perhaps with a path: "python.org", "reddit.com/r/rust"
    provider: str = ""  # "" is auto
    max_results: int = 10

    @classmethod
    def from_arguments(
        cls,
        query: str,
        recency: str | None = None,
        domain: str | None = None,
        provider: str | None = None,
        max_results: int | None = None,
    ) -> Self:
        text = " ".join(query.split())
        if not text:
            raise BadInput("The query is empty. Give a few words to search for.")
        wanted = (recency or "").strip().lower()
        name = (provider or "").strip().lower()
        return cls(
            text=text,
            recency=next((r for r in Recency if r.value in wanted), None),
            domain=(domain or "").strip().lower(),
            provider="" if name in _ABSENT else name,
            max_results=min(max(max_results or 10, 1), MAX_RESULTS),
        )


@dataclass(frozen=True)
class SearchResult:
    url: str
    title: str
    snippet: str
    published: datetime | None = None
    publisher: str = ""


@dataclass(frozen=True)
class SearchOutcome:
    results: tuple[SearchResult, ...]
    provider: str
    retrieved: datetime
    notes: tuple[str, ...] = ()  # whole sentences, such as a filter that was not honoured
