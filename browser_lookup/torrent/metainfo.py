"""A .torrent file (BEP 3 and 52), checked and hashed.

The hash is of the `info` value's bytes as they stand in the file, even if its keys are out of
order. Hence the small decoder: bencode2 and fastbencode refuse such a file, and bencoder.pyx, which
reads it, crashes the process on one that is nested deeply.
"""

import hashlib
import re
from dataclasses import dataclass
from typing import Any

from browser_lookup.torrent.magnets import Magnet, public_trackers

MAX_DEPTH = 64

_INTEGER = re.compile(rb"i(-?\d{1,20})e")
_LENGTH = re.compile(rb"(\d{1,10}):")


@dataclass(frozen=True)
class Metainfo:
    magnet: Magnet
    size: int


def parse_metainfo(data: bytes) -> Metainfo | None:
    """None for anything that a client would not accept."""
    try:
        return _parse(data)
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _parse(data: bytes) -> Metainfo:
    if not data.startswith(b"d"):
        raise ValueError("not a dictionary")
    top, raw, at = {}, {}, 1
    while data[at] != ord("e"):
        key, start = _decode(data, at)
        top[key], at = _decode(data, start)
        raw[key] = slice(start, at)
    info, info_bytes = top[b"info"], data[raw[b"info"]]
    is_v2 = info.get(b"meta version") == 2
    is_v1 = b"pieces" in info or not is_v2
    name = info.get(b"name.utf-8", info[b"name"]).decode(errors="replace")
    if not name or info[b"piece length"] <= 0:
        raise ValueError("no name or no piece length")
    sizes = [_v1_size(info)] if is_v1 else []
    sizes += [_v2_size(info[b"file tree"])] if is_v2 else []
    announce = top.get(b"announce", b"").decode(errors="replace")
    magnet = Magnet(
        hashlib.sha1(info_bytes, usedforsecurity=False).hexdigest() if is_v1 else "",
        hashlib.sha256(info_bytes).hexdigest() if is_v2 else "",
        name,
        public_trackers([announce]),
    )
    return Metainfo(magnet, sizes[-1])


def _v1_size(info: Any) -> int:
    if (b"length" in info) == (b"files" in info):
        raise ValueError("either one file or several")
    files = info.get(b"files", [{b"length": info.get(b"length"), b"path": True}])
    if any(not file[b"path"] or file[b"length"] < 0 for file in files):
        raise ValueError("a file without a path or a length")
    pieces = -(-sum(file[b"length"] for file in files) // info[b"piece length"])
    if not isinstance(info[b"pieces"], bytes) or len(info[b"pieces"]) != 20 * pieces:
        raise ValueError("the pieces do not cover the files")
    return sum(file[b"length"] for file in files if b"p" not in file.get(b"attr", b""))  # padding


def _v2_size(tree: Any) -> int:
    if b"" not in tree:
        return sum(map(_v2_size, tree.values()))
    length: int = tree[b""][b"length"]
    if length < 0:
        raise ValueError("a negative length")
    return length


def _decode(data: bytes, at: int, depth: int = 0) -> tuple[Any, int]:
    """The value that starts at `at`, and where it ends."""
    if length := _LENGTH.match(data, at):
        end = length.end() + int(length[1])
        return data[length.end() : end], end
    if integer := _INTEGER.match(data, at):
        return int(integer[1]), integer.end()
    kind, items, at = data[at : at + 1], [], at + 1
    if kind not in (b"l", b"d") or depth > MAX_DEPTH:
        raise ValueError("not bencode")
    while data[at] != ord("e"):
        item, at = _decode(data, at, depth + 1)
        items.append(item)
    return items if kind == b"l" else dict(zip(items[::2], items[1::2], strict=True)), at + 1
