"""The temporary profile. Pages live in contexts of their own, so it holds nothing of theirs."""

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
def temporary_profile() -> Iterator[Path]:
    """Locked while in use. The system lifts the lock however this process ends."""
    profile = Path(tempfile.mkdtemp(prefix=_PREFIX))
    try:
        with FileLock(profile / _LOCK):
            (profile / _PREFERENCES).parent.mkdir()
            (profile / _PREFERENCES).write_text(
                json.dumps(profiles.load("chromium")["preferences"])
            )
            yield profile
    finally:
        _remove(profile)


def sweep_stale_profiles() -> None:
    """Removes those of servers that were killed."""
    for profile in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # still locked, or another user's
            # A new one without preferences is being made, and may not have its lock yet.
            is_made = (
                profile / _PREFERENCES
            ).exists() or time.time() - profile.stat().st_mtime > 60
            if is_made and not profile.is_symlink():
                with FileLock(profile / _LOCK, blocking=False):
                    pass
                _remove(profile)


def _remove(profile: Path) -> None:
    with suppress(OSError):  # on Linux and macOS, Chromium keeps a socket in a second folder
        sockets = (profile / "SingletonSocket").readlink().parent
        for name in ("SingletonSocket", "SingletonCookie"):
            (sockets / name).unlink(missing_ok=True)
        sockets.rmdir()
    shutil.rmtree(profile, ignore_errors=True)
