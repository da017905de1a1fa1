"""How much text a reply may hold."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class Budget:
    limit: int
    in_bytes: bool = False
    """Count UTF-8 bytes, so that Korean or Chinese costs about as many tokens as English."""

    def cost(self, text: str) -> int:
        return len(text.encode(errors="replace")) if self.in_bytes else len(text)

    def fits(self, text: str) -> bool:
        return self.cost(text) <= self.limit

    def less(self, spent: str | int) -> Self:
        cost = spent if isinstance(spent, int) else self.cost(spent)
        return replace(self, limit=max(0, self.limit - cost))

    def cut(self, text: str) -> str:
        """The longest start of `text` that fits."""
        start = text[: self.limit]
        if not self.in_bytes:
            return start
        return start[: len(start.encode(errors="replace")[: self.limit].decode(errors="ignore"))]

    def shorten(self, text: str) -> str:
        """Like `cut`, but an ellipsis shows that something is missing."""
        if self.fits(text):
            return text
        return f"{self.less('…').cut(text)}…" if self.fits("…") else ""
