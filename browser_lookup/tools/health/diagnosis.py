"""One line of doctor's report."""

from dataclasses import dataclass
from enum import StrEnum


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

    def __str__(self) -> str:
        return f"{self.grade:5} {self.subject}: {self.text}"
