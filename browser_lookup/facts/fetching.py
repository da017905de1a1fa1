"""Asking the services behind the lookups."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from browser_lookup.deadline import patience
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.services import parsed

_SECONDS = 8  # leaves time for the fallback, and for a search after that
_MAX_BYTES = 2**20

_Parsed = TypeVar("_Parsed")


async def fetch(http: HttpClient, url: str, params: Mapping[str, str | int]) -> Response:
    return await http.get(url, params=params, timeout=patience(_SECONDS), max_bytes=_MAX_BYTES)


async def fetch_parsed(
    http: HttpClient, url: str, params: Mapping[str, str | int], parse: Callable[[Any], _Parsed]
) -> _Parsed:
    return parsed(await fetch(http, url, params), parse)


def number(value: Any) -> float:
    if not math.isfinite(figure := float(value)):
        raise ValueError("not a finite number")
    return figure


def optional_number(value: Any) -> float | None:
    return None if value in (None, "") else number(value)
