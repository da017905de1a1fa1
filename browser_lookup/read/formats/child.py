"""Runs one function in a process of its own.

For parsers that are not thread-safe, cannot be interrupted, or may crash or swell on a bad file.
"""

import faulthandler
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from importlib import import_module
from typing import Any

from browser_lookup.errors import LimitError, LookupFailure
from browser_lookup.read.limits import MAX_FILE_MEMORY_BYTES, MAX_FILE_SECONDS

_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)


async def run_in_child(function: str, *arguments: object) -> Any:
    """`function` is "module:name" in this package, so that only the child loads its libraries.

    Cancelling kills the child.
    """
    import anyio  # here, since the child runs this file too

    child = await anyio.run_process(
        (sys.executable, "-P", "-m", __name__, function),
        input=pickle.dumps(arguments),
        check=False,
        creationflags=_NO_CONSOLE,
    )
    if child.returncode:
        raise LimitError(
            f"The file could not be read in {MAX_FILE_SECONDS} seconds and the memory allowed: it "
            "is damaged or too complex. Look for another copy.",
            "a damaged or too complex file",
        ) from RuntimeError(child.stderr.decode(errors="replace")[-2000:])
    outcome = await anyio.to_thread.run_sync(pickle.loads, child.stdout)
    if isinstance(outcome, LookupFailure):
        raise outcome
    return outcome


def _confine() -> None:
    """Bounds this process even if the server that waits for it has been killed."""
    gc.set_threshold(200_000)  # readers make many small objects, and few that are garbage
    faulthandler.dump_traceback_later(MAX_FILE_SECONDS, exit=True)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (MAX_FILE_MEMORY_BYTES, MAX_FILE_MEMORY_BYTES))


def _serve(module: str, name: str) -> object:
    function: Callable[..., object] = getattr(import_module(f".{module}", __package__), name)
    try:
        return function(*pickle.load(sys.stdin.buffer))
    except LookupFailure as failure:
        return failure


if __name__ == "__main__":
    _confine()
    with redirect_stdout(sys.stderr):  # what a library prints is no part of the outcome
        served = _serve(*sys.argv[1].split(":"))
    sys.stdout.buffer.write(pickle.dumps(served))
    sys.stdout.flush()
    os._exit(0)  # freeing all that was read would take a tenth of the time
