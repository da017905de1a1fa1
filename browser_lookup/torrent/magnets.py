"""Magnet links (BEP 9 and 52), checked and cut down to what a client needs."""

import re
from base64 import b32decode
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl, quote

MAX_TRACKERS = 2

_V1 = re.compile(r"[0-9a-f]{40}|[a-z2-7]{32}", re.IGNORECASE | re.ASCII)
_V2 = re.compile(r"1220([0-9a-f]{64})", re.IGNORECASE | re.ASCII)
# Anything more in a tracker's address is likely to be a member's passkey.
_PUBLIC_TRACKER = re.compile(
    r"(?:udp|https?|wss?)://(?:[a-z0-9-]{1,24}\.){1,4}[a-z0-9]{1,24}(?::\d{1,5})?"
    r"(?:/announce(?:\.php)?)?/?"
)


@dataclass(frozen=True)
class Magnet:
    v1: str = ""
    """The SHA-1 info hash, in lower-case hex."""
    v2: str = ""
    """The SHA-256 one. A hybrid torrent has both."""
    name: str = ""
    trackers: tuple[str, ...] = ()

    @property
    def hashes(self) -> frozenset[str]:
        return frozenset(filter(None, (self.v1, self.v2)))

    def uri(self, name: str = "") -> str:
        parts = [f"xt=urn:btih:{self.v1}"] if self.v1 else []
        parts += [f"xt=urn:btmh:1220{self.v2}"] if self.v2 else []
        # A name outside ASCII would take nine characters a letter, and a client does not need it.
        if (name := (name or self.name)[:80]) and name.isascii():
            parts.append(f"dn={quote(name, safe=' ').replace(' ', '+')}")
        parts += [f"tr={tracker}" for tracker in self.trackers]
        return f"magnet:?{'&'.join(parts)}"


def v1_hash(text: str) -> str:
    """Lower-case hex from either spelling of an info hash; empty if it is neither."""
    if not _V1.fullmatch(text):
        return ""
    return text.lower() if len(text) == 40 else b32decode(text.upper()).hex()


def public_trackers(trackers: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(_PUBLIC_TRACKER.fullmatch, trackers)))[:MAX_TRACKERS]


def parse_magnet(link: str) -> Magnet | None:
    """None unless it names exactly one torrent."""
    scheme, _, query = link.strip().partition("?")
    if scheme.lower() != "magnet:":
        return None
    fields = [(key.lower().partition(".")[0], value) for key, value in parse_qsl(query)]
    topics = [value.strip().lower() for key, value in fields if key == "xt"]
    v1 = {v1_hash(topic[9:]) for topic in topics if topic.startswith("urn:btih:")}
    v2 = {_v2_hash(topic[9:]) for topic in topics if topic.startswith("urn:btmh:")}
    if not v1 | v2 or "" in v1 | v2 or len(v1) > 1 or len(v2) > 1:
        return None
    return Magnet(
        "".join(v1),
        "".join(v2),
        name=next((value for key, value in fields if key == "dn"), ""),
        trackers=public_trackers(value for key, value in fields if key == "tr"),
    )


def _v2_hash(multihash: str) -> str:
    match = _V2.fullmatch(multihash)
    return match[1] if match else ""
