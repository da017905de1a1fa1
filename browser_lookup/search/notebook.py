"""What providers have told us, such as to stay away. Unlike results, it is never optional."""

from typing import Any, TypeVar

from browser_lookup.cache import Cache

T = TypeVar("T")
_Key = tuple[str, str]


class Notebook:
    """Kept in the cache, where other processes share it; failing that, in memory."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._unsaved: dict[_Key, Any] = {}

    async def read(self, key: _Key, kind: type[T]) -> T | None:
        return self._unsaved.get(key) or await self._cache.get(key, kind)

    async def write(self, key: _Key, value: object, seconds: float) -> None:
        """With no `seconds` it ends with the process."""
        self._unsaved[key] = value
        if seconds:
            await self._cache.put(key, type(value), seconds, value)
            if await self._cache.get(key, type(value)) == value:
                self._unsaved.pop(key, None)

    async def erase(self, key: _Key) -> None:
        self._unsaved.pop(key, None)
        await self._cache.forget(key)
