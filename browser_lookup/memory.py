"""glibc keeps what is freed, such as parsed pages or the idle model, unless it is told not to."""

import ctypes
import sys

import anyio

_TRIM_SECONDS = 10
_M_ARENA_MAX = -8


async def keep_memory_small() -> None:
    """Start it before any thread, each of which would get a heap of its own that only grows."""
    libc = ctypes.CDLL(None) if sys.platform == "linux" else None
    if libc is None or not hasattr(libc, "malloc_trim"):  # musl has none of this
        return
    libc.mallopt(_M_ARENA_MAX, 1)
    while True:
        await anyio.sleep(_TRIM_SECONDS)
        await anyio.to_thread.run_sync(libc.malloc_trim, 0)
