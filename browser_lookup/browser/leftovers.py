"""Removes the temporary profiles of servers that were killed along with their browsers.

Playwright deletes a profile when its browser ends. That fails only when its driver dies too.
"""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_LOCK = "browser-lookup.lock"
_MARK = "browser-lookup.profile"


@contextmanager
def claimed(profile: Path) -> Iterator[None]:
    """Marks a profile as ours and in use. The system lifts the lock however this process ends."""
    with FileLock(profile / _LOCK, thread_local=False):
        (profile / _MARK).touch()  # only now, or a sweep could find the lock still free
        yield


def sweep() -> None:
    for mark in Path(tempfile.gettempdir()).glob(f"playwright_*/{_MARK}"):
        with suppress(OSError):  # still locked, or another user's
            with FileLock(mark.with_name(_LOCK), blocking=False):
                pass
            remove(mark.parent)


def remove(profile: Path) -> None:
    with suppress(OSError):  # on Linux and macOS, Chromium keeps a socket in a second folder
        sockets = (profile / "SingletonSocket").readlink().parent
        for name in ("SingletonSocket", "SingletonCookie"):
            (sockets / name).unlink(missing_ok=True)
        sockets.rmdir()
    shutil.rmtree(profile, ignore_errors=True)
