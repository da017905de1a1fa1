"""The domain filter: as callers write it, as engines take it, and as we enforce it."""

import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from browser_lookup.errors import BadInput
from browser_lookup.net.urls import host_of, normalise_url

MAX_SITES = 5

_SITE_OPERATOR = re.compile(r"site:[^\s()]+", re.IGNORECASE)
_HOST = re.compile(r"(?!-)[a-z0-9_-]+(?:\.[a-z0-9_-]+)*")
# Any other lone word is a host only in a URL, since models also write "science" or "news" here.
_LONE_WORD = re.compile(r"(?!or$)[a-z]{2}|com|edu|gov|mil|net|org|localhost")
_KNOWN_BY_NAME = ("github.com", "reddit.com", "stackoverflow.com", "wikipedia.org", "youtube.com")


def read_domain(argument: str) -> str:
    """One spelling for "https://www.Python.org/", "site:python.org", "r/rust" or a list of such."""
    text = argument.lower()[:1_000].replace("stack overflow", "stackoverflow")
    sites = map(_read_site, re.split(r"[\s,;|]+", text))
    return ",".join([site for site in dict.fromkeys(sites) if site][:MAX_SITES])


def _read_site(word: str) -> str:
    word = word.strip("\"'[]()").removeprefix("site:")
    if word.lstrip("/").startswith("r/"):
        word = f"reddit.com/{word.lstrip('/')}"
    word = next((site for site in _KNOWN_BY_NAME if site.startswith(f"{word}.")), word)
    try:
        url = normalise_url(word.lstrip("*."))
    except BadInput:
        return ""
    host = re.sub(r"^www\.|^(?:m|old)\.(?=(?:reddit|youtube)\.com$)", "", host_of(url))
    path = urlsplit(url).path.rstrip("/*").replace(",", "%2C")
    is_site = "." in host or "://" in word or _LONE_WORD.fullmatch(host)
    return host + path if is_site and _HOST.fullmatch(host) else ""


def lift_site_operator(text: str) -> tuple[str, str]:
    """The words and the site of "asyncio site:python.org". Anything richer is the engine's."""
    words = text.split()
    operators = [word for word in words if _SITE_OPERATOR.fullmatch(word)]
    is_simple = len(operators) == 1 == text.lower().count("site:") and "OR" not in words
    if not is_simple or len(words) == 1 or not read_domain(operators[0]):
        return text, ""
    return " ".join(word for word in words if word != operators[0]), operators[0]


def site_operator(sites: Sequence[str]) -> str:
    either = " OR ".join(f"site:{site}" for site in sites)
    return f"({either})" if len(sites) > 1 else either


def host_in(site: str) -> str:
    return site.partition("/")[0]


def is_within(url: str, site: str) -> bool:
    """On that host or under it, and on that path or under it."""
    host, _, path = site.partition("/")
    if not f".{host_of(url)}".endswith(f".{host}"):
        return False
    return not path or f"{_folded(urlsplit(url).path)}/".startswith(f"/{_folded(path)}/")


def _folded(path: str) -> str:
    return unquote(path).lower()
