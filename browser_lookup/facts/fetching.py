"""Asking a weather service for JSON."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from browser_lookup.errors import ServiceError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.urls import host_of

TIMEOUT_SECONDS = 8  # leaves time for the fallback, and for a search after that
MAX_BYTES = 2**20

_Parsed = TypeVar("_Parsed")


async def fetch_parsed(
    http: HttpClient, url: str, params: Mapping[str, str | int], parse: Callable[[Any], _Parsed]
) -> _Parsed:
    """A reply of any other shape than `parse` expects is the service's failure."""
    response = await http.get(url, params=params, timeout=TIMEOUT_SECONDS, max_bytes=MAX_BYTES)
    problem = f"answered {response.status}"
    if response.status == 200:
        try:
            return parse(response.json())
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            problem = "sent a reply that could not be read"
    raise ServiceError(f"{host_of(url)} {problem}. Try again later, or search instead.", problem)


def number(value: Any) -> float:
    if not math.isfinite(parsed := float(value)):
        raise ValueError("not a finite number")
    return parsed


def optional_number(value: Any) -> float | None:
    return None if value in (None, "") else number(value)
