"""Bytes with an expiry, in a SQLite file that several processes share."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from browser_lookup.settings import cache_folder

FORMAT_VERSION = 2
MAX_BYTES = 100 * 2**20

_APPLICATION_ID = 0x424C4B50  # "BLKP", which tells our file from another program's
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SLACK_SECONDS = 2
"""Clocks are nudged back by less than this all the time."""
_SCHEMA = (
    """CREATE TABLE entries (key BLOB PRIMARY KEY, expires REAL, seconds REAL,
    uptime_expires REAL, value BLOB)""",
    "CREATE INDEX by_expiry ON entries (expires, seconds, uptime_expires)",
)
# A row is timed by two clocks, so that neither sleep nor a date set back prolongs it.
_EXPIRED = (
    f"(expires <= :now OR expires - seconds > :now + {_SLACK_SECONDS} OR uptime_expires <= :uptime)"
)
# Format 1 kept no headers, so any of its pages may be one that should never have been stored.
_FROM_FORMAT_1 = (
    "DROP INDEX by_expiry",
    "ALTER TABLE entries RENAME TO former",
    *_SCHEMA,
    """INSERT INTO entries SELECT key, expires, expires - :now, expires - :now + :uptime, value
    FROM former WHERE expires > :now AND CAST(value AS TEXT) NOT LIKE '[{"page":%'""",
    "DROP TABLE former",
)


def default_path() -> Path:
    return cache_folder() / "cache.db"


class Store:
    """Blocking, and safe across threads. An unusable file leaves it working in memory."""

    def __init__(self, path: Path | None, max_bytes: int = MAX_BYTES) -> None:
        self.path = path
        self.fault = ""
        """Why the file is not in use, if it is not."""
        self._max_bytes = max_bytes
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None

    def get(self, key: bytes) -> bytes | None:
        with self._lock, self._surviving_faults():
            query = f"SELECT value FROM entries WHERE key = :key AND NOT {_EXPIRED}"
            row = self._open().execute(query, _clocks(key=key)).fetchone()
            return row[0] if row else None
        return None

    def put(self, key: bytes, value: bytes, seconds: float) -> None:
        if len(value) > self._max_bytes // 10:
            return
        with self._lock, self._surviving_faults(), self._open() as database:
            while self._bytes_used(database) + len(value) > self._max_bytes:
                soonest = "SELECT rowid FROM entries ORDER BY expires LIMIT 16"
                if not database.execute(f"DELETE FROM entries WHERE rowid IN ({soonest})").rowcount:
                    break
            row = "(:key, :now + :seconds, :seconds, :uptime + :seconds, :value)"
            values = _clocks(key=key, seconds=seconds, value=value)
            database.execute(f"REPLACE INTO entries VALUES {row}", values)

    def delete(self, key: bytes) -> None:
        with self._lock, self._surviving_faults(), self._open() as database:
            database.execute("DELETE FROM entries WHERE key = ?", (key,))

    def sweep(self) -> None:
        """Erases what has expired, from the write-ahead log too. Makes no file."""
        with self._lock, self._surviving_faults():
            if self._database or (self.path and self.path.exists()):
                with self._open() as database:
                    expired = f"SELECT rowid FROM entries INDEXED BY by_expiry WHERE {_EXPIRED}"
                    database.execute(f"DELETE FROM entries WHERE rowid IN ({expired})", _clocks())
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            self._database = _connect(None if self.fault else self.path)
        return self._database

    def _disconnect(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                return
            self._disconnect()
            self.fault = getattr(error, "strerror", None) or str(error)
            # A path that the user chose may hold something else of theirs, so it is left alone.
            if code in _DAMAGED and self.path == default_path():
                with suppress(OSError):
                    for suffix in ("-wal", "-shm", ""):
                        Path(f"{self.path}{suffix}").unlink(missing_ok=True)
                    self.fault = ""

    @staticmethod
    def _bytes_used(database: sqlite3.Connection) -> int:
        pages, free, size = (
            _pragma(database, name) for name in ("page_count", "freelist_count", "page_size")
        )
        return (pages - free) * size


def _clocks(**others: object) -> dict[str, object]:
    """The monotonic clock counts from the system's start, so processes share it."""
    return {"now": time.time(), "uptime": time.monotonic(), **others}


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


def _connect(path: Path | None) -> sqlite3.Connection:
    if path is not None and not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    if path is not None and not path.is_file():  # such as /dev/null, whose mode must not change
        raise sqlite3.DatabaseError("it is not a file")
    database = sqlite3.connect(path or ":memory:", timeout=1, check_same_thread=False)
    try:
        has_tables = database.execute("SELECT 1 FROM sqlite_master").fetchone()
        if has_tables and _pragma(database, "application_id") != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is another program's database")
        if _pragma(database, "user_version") > FORMAT_VERSION:
            raise sqlite3.DatabaseError("a newer browser-lookup wrote it")
        if path is not None:
            path.chmod(0o600)
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
            database.execute(f"PRAGMA {setting}")
        if _pragma(database, "user_version") < FORMAT_VERSION:
            _upgrade(database)
    except BaseException:
        database.close()
        raise
    return database


def _upgrade(database: sqlite3.Connection) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = _pragma(database, "user_version")  # another process may have come first
        for statement in {0: _SCHEMA, 1: _FROM_FORMAT_1}.get(version, ()):
            database.execute(statement, _clocks())
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    if version == 1:
        database.execute("VACUUM")  # its free pages still hold the rows that it deleted
