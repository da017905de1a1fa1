"""A small memory that forgets by age and by number."""

import time
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._values: dict[K, tuple[float, V]] = {}

    def get(self, key: K) -> V | None:
        since, value = self._values.get(key, (0, None))
        return value if 0 <= time.time() - since < self._seconds else None

    def put(self, key: K, value: V) -> None:
        self._values.pop(key, None)
        self._values[key] = (time.time(), value)
        if len(self._values) > self._most:
            del self._values[next(iter(self._values))]
