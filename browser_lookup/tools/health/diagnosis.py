"""One line of doctor's report."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum

Check = Callable[[], Awaitable[str]]
"""Says what it found, or raises with the remedy."""


class Grade(StrEnum):
    FAULT = "FAULT"
    WARNING = "warn"
    OK = "ok"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    grade: Grade
    subject: str
    text: str
    """What was found and, unless all is well, the remedy."""
    searches: str = ""
    """What it covers, if the subject is a search provider."""

    def __str__(self) -> str:
        return f"{self.grade:5} {self.subject}: {self.text}"
