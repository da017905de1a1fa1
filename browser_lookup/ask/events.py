"""A question, the events on the way to its answer, and the answer. They are the HTTP API too."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import ClassVar, Literal

from browser_lookup.research.evidence import Effort
from browser_lookup.search.query import Recency

MAX_QUESTION_CHARS = 2_000

Depth = Literal["auto", "fast", "balanced", "deep", "deepsearch"]


@dataclass(frozen=True)
class Turn:
    """An earlier question of the conversation, and its answer."""

    question: str
    answer: str


@dataclass(frozen=True)
class UserQuestion:
    text: str
    mode: Depth = "auto"
    freshness: Recency | None = None
    history: tuple[Turn, ...] = ()
    """Oldest first."""
    model: str = ""
    """Instead of the one in the settings."""


class Strategy(StrEnum):
    """researched: the model wrote it from the sources. direct: the clock, the calculator or the
    weather service. model_only: no search was needed. evidence: no model answered, so the
    answer is the sources' passages."""

    RESEARCHED = "researched"
    DIRECT = "direct"
    MODEL_ONLY = "model_only"
    EVIDENCE = "evidence"


@dataclass(frozen=True)
class LinkedPassage:
    """Plain text from a page, and a link that scrolls to it."""

    text: str
    link: str


@dataclass(frozen=True)
class Citation:
    """A source under its number. With a snippet_reason, the page itself was not read."""

    id: int
    url: str
    title: str
    passages: tuple[LinkedPassage, ...]
    published: date | None
    snippet_reason: str


@dataclass(frozen=True)
class Answer:
    """sources: all the evidence. citations: the sources that the answer cites, each with the
    passages that it is cited for. html: the model's answer, safe to show."""

    answer: str
    answer_strategy: Strategy
    citations: tuple[Citation, ...] = ()
    sources: tuple[Citation, ...] = ()
    warnings: tuple[str, ...] = ()
    finished: bool = True
    html: str = ""
    mode: str | None = None
    model: str | None = None
    queries: tuple[str, ...] = ()
    providers: tuple[str, ...] = ()
    cache: Effort = field(default_factory=Effort)
    timings_ms: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class ProgressNote:
    event: ClassVar[str] = "progress"
    message: str


@dataclass(frozen=True)
class Sources:
    """All the evidence so far."""

    event: ClassVar[str] = "sources"
    sources: tuple[Citation, ...]


@dataclass(frozen=True)
class Delta:
    """The next piece of the model's answer."""

    event: ClassVar[str] = "delta"
    text: str


@dataclass(frozen=True)
class Restart:
    """The pieces so far were not the answer after all."""

    event: ClassVar[str] = "restart"


Event = ProgressNote | Sources | Delta | Restart
Listener = Callable[[Event], Awaitable[None]]
