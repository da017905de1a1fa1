"""How widely to look: the modes of profiles/research.toml."""

import re
from dataclasses import dataclass, replace
from typing import Any

from browser_lookup import profiles
from browser_lookup.settings import MAX_REPLY_CHARS

AUTO = "auto"


@dataclass(frozen=True, slots=True)
class Mode:
    name: str | None
    queries: int
    pages: int
    renders: int
    patience: float
    grace: float
    chars: int = MAX_REPLY_CHARS
    """The reply's size when a call names the mode."""


def profile() -> dict[str, Any]:
    return profiles.load("research")


def limit(name: str) -> int:
    return int(profile()["limits"][name])


def single_search() -> Mode:
    return Mode(None, **profile()["search"])


def named_mode(text: str | None) -> Mode | None:
    """The mode of this name, however it is spelt. Anything unknown counts as auto: None."""
    name = re.sub(r"[\W_]", "", text or "").lower()
    settings = profile()["modes"].get(name)
    return Mode(name, **settings) if settings else None


def automatic_mode(kind: str, reply_size: int) -> Mode:
    name = profile()["kinds"][kind]["mode"]
    mode = Mode(name, **profile()["modes"][name])
    quotable = max(reply_size // limit("chars_per_page"), single_search().pages)
    return replace(mode, pages=min(mode.pages, quotable))
