"""Cookies and local storage that outlive a browser context: in memory, or in a profile's file."""

import json
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

from filelock import FileLock, Timeout
from pydantic import BaseModel

from browser_lookup.errors import BrowserError
from browser_lookup.settings import Settings, data_folder
from browser_lookup.storage import write_atomically

_LOCK_SECONDS = 10

CookieKey = tuple[str, str, str, str]


class _Cookie(BaseModel, extra="allow"):
    name: str
    value: str
    domain: str
    path: str
    partitionKey: str = ""


class _File(BaseModel):
    version: Literal[1]
    cookies: list[_Cookie]
    local_storage: dict[str, dict[str, str]]


@dataclass(frozen=True)
class State:
    cookies: Mapping[CookieKey, Mapping[str, Any]] = field(default_factory=dict)
    local_storage: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Items by origin."""

    def changed_like(self, before: Self, after: Self) -> "State":
        """This state with only what changed from `before` to `after`, so others' changes stay."""
        storage = dict(self.local_storage)
        for origin in before.local_storage.keys() | after.local_storage.keys():
            storage[origin] = _merge(
                *(state.local_storage.get(origin, {}) for state in (self, before, after))
            )
        return State(
            _merge(self.cookies, before.cookies, after.cookies),
            {origin: items for origin, items in storage.items() if items},
        )


def _merge(base: Mapping[Any, Any], before: Mapping[Any, Any], after: Mapping[Any, Any]) -> Any:
    # A value that another server renewed stays, even though our old copy has expired.
    dropped = {key for key in before.keys() - after.keys() if base.get(key) == before[key]}
    kept = {key: value for key, value in base.items() if key not in dropped}
    return kept | {key: value for key, value in after.items() if before.get(key) != value}


def by_key(cookies: Any) -> dict[CookieKey, Mapping[str, Any]]:
    return {
        (cookie["domain"], cookie["path"], cookie["name"], cookie.get("partitionKey", "")): cookie
        for cookie in cookies
    }


def logins_file(settings: Settings) -> Path | None:
    name = settings.browser_profile
    return data_folder() / "logins" / f"{name}.json" if name else None


class Logins:
    """Its methods block, so call them in a worker thread."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._in_memory = State()
        self._writing = threading.Lock()

    def load(self) -> State:
        return self._exchange(State(), State())

    def record(self, before: State, after: State) -> None:
        self._exchange(before, after)

    def _exchange(self, before: State, after: State) -> State:
        if self.path is None:
            with self._writing:
                self._in_memory = self._in_memory.changed_like(before, after)
                return self._in_memory
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Readers lock too: Windows cannot replace a file that is open.
            with FileLock(f"{self.path}.lock", timeout=_LOCK_SECONDS):
                stored = _read(self.path)
                if (merged := stored.changed_like(before, after)) != stored:
                    _write(self.path, merged)
                return merged
        except (OSError, Timeout) as error:
            raise BrowserError(
                f"The logins in {self.path} cannot be used ({error.strerror or 'locked'}). "
                "Check that folder, or remove LOOKUP_BROWSER_PROFILE."
            ) from error


def _read(path: Path) -> State:
    try:
        stored = _File.model_validate(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return State()
    except (ValueError, RecursionError):  # its message would quote the cookies
        raise BrowserError(
            f"{path} is damaged or comes from a newer browser-lookup, and was left as it is. "
            "Update, or delete the file and sign in again."
        ) from None
    cookies = (cookie.model_dump(exclude_unset=True) for cookie in stored.cookies)
    return State(by_key(cookies), stored.local_storage)


def _write(path: Path, state: State) -> None:
    cookies = list(state.cookies.values())
    # Escaped to ASCII: sites that compress their local storage fill it with lone surrogates.
    content = json.dumps({"version": 1, "cookies": cookies, "local_storage": state.local_storage})
    write_atomically(path, content.encode())
