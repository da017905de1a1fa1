"""Typed values over the store, with one fetch for identical calls in flight."""

import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import anyio
from anyio.to_thread import run_sync
from pydantic import ConfigDict, TypeAdapter

from browser_lookup.cache.store import Store, default_path
from browser_lookup.settings import Settings

T = TypeVar("T")
Key = tuple[object, ...]

_NETWORK_SETTINGS = ("cross_host", "allow_hosts", "allow_private_urls", "fake_ip", "readers")
_SWEEP_SECONDS = 60
_PACKED_FROM_BYTES = 2**20


@dataclass
class _Flight:
    landed: anyio.Event = field(default_factory=anyio.Event)
    values: list[Any] = field(default_factory=list)
    error: Exception | None = None


@cache
def _codec(kind: Any) -> TypeAdapter[tuple[Any]]:
    # Inside a tuple, since pydantic takes no config for a bare dataclass.
    config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(tuple[kind], config=config)


class Cache:
    def __init__(self, settings: Settings) -> None:
        self.store = _store_for(settings.cache_db)
        # Part of every key, so what looser settings let in is not served under stricter ones.
        self._scope = [getattr(settings, name) for name in _NETWORK_SETTINGS]
        self._secrets = [secret.encode() for secret in settings.secrets]
        self._flights: dict[bytes, _Flight] = {}

    async def remember(
        self, key: Key, kind: type[T], seconds: float, produce: Callable[[], Awaitable[T]]
    ) -> T:
        """The stored value, or else `produce()`, which is stored unless it raises."""

        async def get_or_produce() -> T:
            value = await self.get(key, kind)
            if value is None:
                await self.put(key, kind, seconds, value := await produce())
            return value

        return await self.share(key, get_or_produce)

    async def share(self, key: Key, work: Callable[[], Awaitable[T]]) -> T:
        """Calls with one key that are in flight together get the outcome of one `work()`."""
        digest = self._digest(key)
        while flight := self._flights.get(digest):
            await flight.landed.wait()
            if flight.error:
                raise flight.error
            if flight.values:
                return cast(T, flight.values[0])
            # Its caller was cancelled, so one of those who waited takes over.
        flight = self._flights[digest] = _Flight()
        try:
            flight.values.append(value := await work())
            return value
        except Exception as error:
            flight.error = error
            raise
        finally:
            del self._flights[digest]
            flight.landed.set()

    async def get(self, key: Key, kind: type[T]) -> T | None:
        def load(store: Store) -> T | None:
            if stored := store.get(self._digest(key)):
                with suppress(ValueError, zlib.error):  # another version's shape is a miss
                    stored = stored if stored.startswith(b"[") else zlib.decompress(stored)
                    return cast(T, _codec(cast(Any, kind)).validate_json(stored)[0])
            return None

        return await run_sync(load, self.store) if self.store else None

    async def put(self, key: Key, kind: type[T], seconds: float, value: T) -> None:
        def save(store: Store) -> None:
            with suppress(ValueError):  # such as text that is not valid Unicode
                encoded = _codec(cast(Any, kind)).dump_json((value,))
                if not any(secret in encoded for secret in self._secrets):
                    is_large = len(encoded) >= _PACKED_FROM_BYTES
                    packed = zlib.compress(encoded, 1) if is_large else encoded
                    store.put(self._digest(key), packed, seconds)

        if self.store:
            await run_sync(save, self.store)

    async def forget(self, key: Key) -> None:
        if self.store:
            await run_sync(self.store.delete, self._digest(key))

    async def keep_swept(self) -> None:
        """From the start, and also while no call comes."""
        while self.store:
            await run_sync(self.store.sweep)
            await anyio.sleep(_SWEEP_SECONDS)

    async def aclose(self) -> None:
        if self.store:
            await run_sync(self.store.sweep)
            await run_sync(self.store.close)

    def _digest(self, key: Key) -> bytes:
        return sha256(ascii((self._scope, key)).encode()).digest()


def _store_for(setting: str) -> Store | None:
    if setting == "off":
        return None
    if setting == "memory":
        return Store(None)
    return Store(Path(setting) if setting else default_path())
