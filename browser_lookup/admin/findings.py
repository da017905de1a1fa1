"""One line of doctor's report."""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    FAULT = "FAULT"
    WARNING = "warn"
    OK = "ok"


@dataclass(frozen=True, slots=True)
class Finding:
    health: Health
    subject: str
    text: str
    """What was found and, unless all is well, the remedy."""

    def __str__(self) -> str:
        return f"{self.health:5} {self.subject}: {self.text}"
