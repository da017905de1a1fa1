import os
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import anyio
import pytest

from browser_lookup.cache import Cache
from browser_lookup.cache.store import Store, default_path
from browser_lookup.errors import PageError, SettingsError
from browser_lookup.settings import Settings
from tests.harness.waiting import eventually


def remember(path, value, seconds=60, **environment):
    """What a new process gets when it would itself produce `value`."""
    cache = Cache(Settings.from_environment({"LOOKUP_CACHE_DB": str(path)} | environment))

    async def produce():
        return value

    try:
        return anyio.run(cache.remember, ("key",), str, seconds, produce)
    finally:
        anyio.run(cache.aclose)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "cache.db"


def test_a_value_outlives_the_process_until_it_expires(path):
    assert remember(path, "gone at once", seconds=0) == "gone at once"
    assert remember(path, "first") == "first"
    assert remember(path, "second") == "first"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guards the user's folders by ACL")
def test_only_the_user_can_read_it(path):
    store = Store(path)
    store.put(b"key", b"value", 60)
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}
    store.close()


@pytest.mark.parametrize(
    "looser", [{"LOOKUP_ALLOW_PRIVATE_URLS": "true"}, {"LOOKUP_CROSS_HOST": "public"}]
)
def test_what_looser_settings_let_in_is_not_served_under_stricter_ones(path, looser):
    remember(path, "loose", **looser)
    assert remember(path, "strict") == "strict"


def test_a_key_is_never_stored(path):
    remember(path, "an echo of hunter22", BRAVE_API_KEY="hunter22")
    assert b"hunter22" not in path.read_bytes()


def test_text_that_is_not_valid_unicode_fails_nothing(path):
    assert remember(path, "\ud800") == "\ud800"


def test_our_own_damaged_file_is_replaced(home):
    default_path().parent.mkdir(parents=True)
    default_path().write_bytes(b"not a database" * 500)
    assert [remember("", value) for value in ("first", "second")] == ["first", "first"]


@pytest.mark.parametrize(
    "statement", [None, "CREATE TABLE notes (text)", "PRAGMA user_version = 3"], ids=str
)
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, statement):
    path = tmp_path / "theirs"
    if statement:
        with closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    else:
        path.write_text("my notes" * 100)
    before = path.read_bytes()
    assert remember(path, "fresh") == "fresh"
    assert path.read_bytes() == before


def test_an_unwritable_place_fails_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert remember(tmp_path / "file" / "cache.db", "fresh") == "fresh"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a special file")
def test_a_special_file_is_left_as_it_is(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    mode = path.stat().st_mode
    with closing(Store(path)) as store:
        assert store.get(b"key") is None
    assert (store.fault, path.stat().st_mode) == ("it is not a file", mode)


def test_size_is_bounded_and_the_newest_stay(path):
    with closing(Store(path, max_bytes=2**20)) as store:
        for number in range(300):
            store.put(b"%d" % number, bytes(20_000), 60)
        assert store.get(b"299")
        assert not store.get(b"0")
    assert path.stat().st_size < 1.1 * 2**20


def test_several_connections_share_one_file(path):
    def use(number):
        with closing(Store(path)) as store:
            for turn in range(30):
                store.put(b"%d-%d" % (number, turn), b"%d" % number, 60)
                assert store.get(b"%d-%d" % (number, turn)) in (b"%d" % number, None)
            return store.fault

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(use, range(4))) == {""}


@pytest.mark.parametrize("first", ["answers", "fails", "is cancelled"])
def test_identical_calls_in_flight_share_one_fetch(first):
    fetches, outcomes = [], []

    async def scenario():
        cache = Cache(Settings.from_environment({"LOOKUP_CACHE_DB": "off"}))
        released, leader = anyio.Event(), anyio.CancelScope()

        async def produce():
            fetches.append(1)
            await released.wait()
            if first == "fails":
                raise PageError("gone")
            return "page"

        async def ask(scope):
            with scope:
                try:
                    outcomes.append(await cache.remember(("key",), str, 60, produce))
                except PageError as error:
                    outcomes.append(str(error))

        async with anyio.create_task_group() as calls:
            for scope in (leader, anyio.CancelScope(), anyio.CancelScope()):
                calls.start_soon(ask, scope)
            await anyio.wait_all_tasks_blocked()
            if first == "is cancelled":
                leader.cancel()
                await anyio.wait_all_tasks_blocked()
            released.set()

    anyio.run(scenario)
    assert (len(fetches), outcomes) == {
        "answers": (1, ["page"] * 3),
        "fails": (1, ["gone"] * 3),
        "is cancelled": (2, ["page"] * 2),
    }[first]


def on_disk(path):
    return b"".join(file.read_bytes() for file in path.parent.iterdir())


def test_what_expires_is_erased_while_the_file_stays_open(path):
    with closing(Store(path)) as store:
        store.put(b"gone", b"SECRET " * 5000, 0)
        store.put(b"kept", b"value", 60)
        store.sweep()
        assert b"SECRET" not in on_disk(path)
        assert store.get(b"kept") == b"value"


def test_a_server_erases_at_its_start_and_makes_no_file(path, start):
    start(LOOKUP_CACHE_DB=str(path)).close()
    assert not path.parent.exists()
    with closing(Store(path)) as store:
        store.put(b"gone", b"SECRET", 0)
    assert b"SECRET" in on_disk(path)
    start(LOOKUP_CACHE_DB=str(path))
    eventually(lambda: b"SECRET" not in on_disk(path))


@pytest.mark.parametrize(
    ("date_moves", "uptime_moves", "is_kept"),
    [(50, 50, True), (-3600, 1, False), (10, 70, False), (70, 1, False), (30, -9000, True)],
    ids=["in time", "date set back", "date set back a little", "sleep", "restart"],
)
def test_no_clock_prolongs_a_value(monkeypatch, date_moves, uptime_moves, is_kept):
    with closing(Store(None)) as store:
        store.put(b"key", b"value", 60)
        date, uptime = time.time() + date_moves, time.monotonic() + uptime_moves
        clocks = SimpleNamespace(time=lambda: date, monotonic=lambda: uptime)
        monkeypatch.setattr("browser_lookup.cache.store.time", clocks)
        assert bool(store.get(b"key")) is is_kept


def test_a_file_of_format_1_keeps_its_other_values_and_loses_every_trace_of_pages(path):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as database:
        database.executescript("""
            PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF;
            PRAGMA application_id = 0x424C4B50; PRAGMA user_version = 1;
            CREATE TABLE entries (key BLOB PRIMARY KEY, expires REAL, value BLOB);
            CREATE INDEX by_expiry ON entries (expires);
        """)
        page = b'[{"page":{"content":"' + b"SECRET " * 5000 + b'"}}]'
        for key, value in {b"place": b'["Oslo"]', b"page": page, b"deleted": page}.items():
            database.execute("INSERT INTO entries VALUES (?, ?, ?)", (key, time.time() + 60, value))
        database.execute("DELETE FROM entries WHERE key = ?", (b"deleted",))
        database.commit()
    with closing(Store(path)) as store:
        store.sweep()
        assert b"SECRET" not in on_disk(path)
        assert (store.get(b"place"), store.fault) == (b'["Oslo"]', "")
    assert [remember(path, value) for value in ("first", "second")] == ["first", "first"]


def test_a_value_larger_than_a_row_may_be_is_packed(path):
    remember(path, book := "The tide turns. " * 800_000)
    assert remember(path, "second") == book


@pytest.mark.parametrize(
    ("written", "meant"),
    [("no", "off"), ("0", "off"), ('"Disabled"', "off"), ("yes", ""), (":MEMORY:", "memory")],
)
def test_a_word_in_the_setting_is_no_file(written, meant):
    assert Settings.from_environment({"LOOKUP_CACHE_DB": written}).cache_db == meant


def test_an_unknown_word_in_the_setting_is_refused():
    with pytest.raises(SettingsError, match="LOOKUP_CACHE_DB.*off, memory, or a file"):
        Settings.from_environment({"LOOKUP_CACHE_DB": "never"})
