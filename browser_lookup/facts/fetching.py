"""Asking a weather service for JSON."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from browser_lookup.net.client import HttpClient
from browser_lookup.net.services import parsed

TIMEOUT_SECONDS = 8  # leaves time for the fallback, and for a search after that
MAX_BYTES = 2**20

_Parsed = TypeVar("_Parsed")


async def fetch_parsed(
    http: HttpClient, url: str, params: Mapping[str, str | int], parse: Callable[[Any], _Parsed]
) -> _Parsed:
    response = await http.get(url, params=params, timeout=TIMEOUT_SECONDS, max_bytes=MAX_BYTES)
    return parsed(response, parse)


def number(value: Any) -> float:
    if not math.isfinite(figure := float(value)):
        raise ValueError("not a finite number")
    return figure


def optional_number(value: Any) -> float | None:
    return None if value in (None, "") else number(value)
