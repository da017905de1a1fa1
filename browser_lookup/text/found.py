"""A value found in running text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from types import MappingProxyType
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)

_PLAIN = MappingProxyType(
    {wide: wide - 0xFEE0 for wide in range(ord("！"), ord("～")) if wide != ord("，")}
    | str.maketrans("\u00a0\u2009\u202f\u3000’٫٬", "    '.,")
)
_WIDE_GROUPING = re.compile(r"(?<=\d)，(?=\d{3}(?!\d))")

WORD = r"(?:[^\W\d_]|[\u0900-\u0963\u0e31-\u0e4e]){1,15}+"
"""A pattern for a name of a month or a scale. `\\w` leaves out the vowels of Hindi and Thai."""


@dataclass(frozen=True, slots=True)
class Found(Generic[T_co]):
    start: int
    end: int
    text: str
    readings: tuple[T_co, ...]
    """More than one where it is ambiguous, as "1.500" is; the likeliest comes first."""


def in_plain_signs(text: str) -> str:
    """With ASCII for other forms of signs and spaces. Unlike folding, it moves no character."""
    return text if text.isascii() else _WIDE_GROUPING.sub(",", text.translate(_PLAIN))


def found_at(text: str, span: tuple[int, int], readings: Iterable[T_co]) -> Found[T_co]:
    return Found(*span, text[slice(*span)], tuple(dict.fromkeys(readings)))


def without_overlaps(candidates: Iterable[Found[T_co]]) -> list[Found[T_co]]:
    """In the text's order. Of two that overlap, the one given first stays."""
    taken: set[int] = set()
    kept = []
    for found in candidates:
        if found.readings and taken.isdisjoint(places := range(found.start, found.end)):
            taken.update(places)
            kept.append(found)
    return sorted(kept, key=lambda found: found.start)
