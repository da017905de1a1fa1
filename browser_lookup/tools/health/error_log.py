"""A small log of failed calls, for doctor. It holds no query, URL or page text."""

import traceback
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from browser_lookup.errors import LookupFailure
from browser_lookup.settings import cache_folder

MAX_BYTES = 32_000


class LoggedError(NamedTuple):
    moment: datetime
    tool: str
    cause: str


def log_path() -> Path:
    return cache_folder() / "errors.log"


def cause_of(error: Exception) -> str:
    if isinstance(error, LookupFailure):
        return error.brief
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "browser_lookup" in frame.filename]
    place = f" at {Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else ""
    return f"unexpected {type(error).__name__}{place}"


def record_error(tool: str, error: Exception) -> None:
    fields = (datetime.now(UTC).isoformat(timespec="seconds"), tool[:40], cause_of(error)[:120])
    path = log_path()
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MAX_BYTES:
            path.write_bytes(path.read_bytes()[-MAX_BYTES // 2 :].partition(b"\n")[2])
        with path.open("a", encoding="utf-8", errors="replace") as log:
            print(*(" ".join(field.split()) for field in fields), sep="\t", file=log)


def recent_errors(within: timedelta = timedelta(days=1)) -> list[LoggedError]:
    errors = []
    with suppress(OSError):
        for line in log_path().read_text("utf-8", "replace").splitlines():
            with suppress(ValueError):
                moment, tool, cause = line.split("\t")
                errors.append(LoggedError(datetime.fromisoformat(moment), tool, cause))
    return [error for error in errors if error.moment > datetime.now(UTC) - within]
