"""Chromium's temporary folder. Pages live in contexts of their own, so it holds nothing of them."""

import json
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from browser_lookup import profiles

_PREFIX = "browser-lookup-profile-"
_LOCK = "in-use.lock"
_PREFERENCES = "Default/Preferences"


@contextmanager
def temporary_user_data() -> Iterator[Path]:
    """Locked while in use. The system lifts the lock however this process ends."""
    user_data = Path(tempfile.mkdtemp(prefix=_PREFIX))
    try:
        with FileLock(user_data / _LOCK):
            (user_data / _PREFERENCES).parent.mkdir()
            (user_data / _PREFERENCES).write_text(
                json.dumps(profiles.load("chromium")["preferences"])
            )
            yield user_data
    finally:
        _remove(user_data)


def sweep_stale_user_data() -> None:
    """Removes those of servers that were killed."""
    for user_data in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # still locked, or another user's
            # A new one without preferences is being made, and may not have its lock yet.
            is_made = (
                user_data / _PREFERENCES
            ).exists() or time.time() - user_data.stat().st_mtime > 60
            if is_made and not user_data.is_symlink():
                with FileLock(user_data / _LOCK, blocking=False):
                    pass
                _remove(user_data)


def _remove(user_data: Path) -> None:
    with suppress(OSError):  # on Linux and macOS, Chromium keeps a socket in a second folder
        sockets = (user_data / "SingletonSocket").readlink().parent
        for name in ("SingletonSocket", "SingletonCookie"):
            (sockets / name).unlink(missing_ok=True)
        sockets.rmdir()
    shutil.rmtree(user_data, ignore_errors=True)
