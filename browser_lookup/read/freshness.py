"""For how long a page may stand in for a new reading of it."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from urllib.parse import unquote, urlsplit

from browser_lookup.read.document import LONGEST_SECONDS
from browser_lookup.text.dates import parse_moment

UNSTATED_SECONDS = 300
"""A page that says nothing about its lifetime may be a live one."""

_DIRECTIVE = re.compile(r'([\w-]+)(?:\s*=\s*"?(-?\d*))?')
_SECRET_NAME = re.compile(
    r"(?:^|[?&;#/])[^=&;#/]{0,40}(?:token|secret|passw|pwd|credential|session|signature|jwt|ticket|auth(?!or)"
    r"|(?:key|sig|sid|code|otp|pass|pin)(?==))[^=&;#/]{0,40}=",
    re.IGNORECASE,
)
# Random text need not mix digits and letters. A parameter's value is seldom one long word.
_UNBROKEN = re.compile(r"[?=][^&#?=]*?[a-zA-Z\d]{12}|[a-z]{20}|[A-Z]{20}|\d{16}")
_LONG_RUN = re.compile(r"[\w-]{16,}|(?<==)[\w+/-]{12,}", re.ASCII)
_CHANGE_OF_KIND = re.compile(r"\d(?=[a-zA-Z])|[a-zA-Z](?=\d)|[a-z](?=[A-Z][a-z]?[A-Z\d])")


def fresh_seconds(headers: Mapping[str, str]) -> float:
    """By RFC 9111, section 4.2. Zero for what is private, too: the cache is a file."""
    control = headers.get("cache-control") or headers.get("pragma", "")
    directives = _DIRECTIVE.findall(control.lower())
    if any(name in ("no-store", "no-cache", "private") for name, _ in directives):
        return 0
    sent = parse_moment(headers.get("date")) or datetime.now(UTC)
    if ages := [value for name, value in directives if name == "max-age"]:
        seconds = min(map(_seconds, ages))
    elif "expires" in headers:
        seconds = ((parse_moment(headers["expires"]) or sent) - sent).total_seconds()
    elif changed := parse_moment(headers.get("last-modified")):
        seconds = (sent - changed).total_seconds() / 10
    else:
        seconds = UNSTATED_SECONDS
    return min(max(seconds - _seconds(headers.get("age", "")), 0), LONGEST_SECONDS)


def may_hold_secret(url: str) -> bool:
    """A password, a token by its name, or a run of characters that no person chose.

    A wrong yes costs only a second download.
    """
    parts = urlsplit(url)
    rest = unquote(f"{parts.path}?{parts.query}#{parts.fragment}")
    is_random = any(len(_CHANGE_OF_KIND.findall(run)) >= 4 for run in _LONG_RUN.findall(rest))
    return (
        "@" in parts.netloc
        or is_random
        or bool(_UNBROKEN.search(rest) or _SECRET_NAME.search(rest))
    )


def _seconds(value: str) -> float:
    return min(float(value), 2**31) if value.isdecimal() else 0  # RFC 9111, section 1.2.2
