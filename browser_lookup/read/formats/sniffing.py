"""What a download is, judged by its first bytes and then by its declared type; never by its URL."""

import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto

from browser_lookup.errors import LimitError, NothingToRead
from browser_lookup.read.formats.failures import unsupported
from browser_lookup.read.limits import MAX_DOWNLOAD_BYTES, MAX_TEXT_BYTES


class Format(Enum):
    HTML = auto()
    PDF = auto()
    IMAGE = auto()
    OFFICE = auto()
    """One of the two containers of Office files and e-books. It may hold something else."""
    FEED = auto()
    XML = auto()
    JSON = auto()
    CSV = auto()
    TSV = auto()
    MARKDOWN = auto()
    TEXT = auto()


ZIP = b"PK\x03\x04"
GZIP = b"\x1f\x8b"
_SAMPLE_BYTES = 2048
_IMAGE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftypavi[fs]|BM.{4}\0{4}|II\*\0|MM\0\*",
    re.DOTALL,
)
# Bytes that no text has: https://mimesniff.spec.whatwg.org/#binary-data-byte
_BINARY_BYTE = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_BINARY_SIGNATURES = {
    GZIP: "application/gzip",
    b"7z\xbc\xaf": "application/x-7z-compressed",
    b"\x7fELF": "application/x-executable",
    b"MZ": "application/x-executable",
    b"ID3": "audio/mpeg",
}
_NEVER_READ = re.compile(r"audio/|video/|application/(?:x-)?(?:zip|tar|7z|rar|iso|msdownload)")
_UNTYPED = ("", "application/octet-stream", "binary/octet-stream", "application/unknown")
_PROLOGUE = rb"(?:\s|<\?[^>]*>|<!--.*?-->)*+"
_FEED = re.compile(_PROLOGUE + rb"(?:<!doctype rss[^>]*>\s*)?<(?:rss|feed|rdf:rdf)[\s>]", re.DOTALL)
_XHTML = re.compile(_PROLOGUE + rb"<(?:!doctype html|html)[\s>]", re.DOTALL)
_HTML = re.compile(
    _PROLOGUE + rb"<(?:!doctype html|html|head|body|meta|title|script|style|iframe|div|h[1-6]"
    rb"|p|a|b|br|font|table|ul)[\s>]",
    re.DOTALL,
)
_JSON = re.compile(rb'\s*(?:\{\s*["}]|\[\s*[\[{"\]\d-])')
_DECLARED = {
    "text/html": Format.HTML,
    "application/xhtml+xml": Format.HTML,
    "text/csv": Format.CSV,
    "application/csv": Format.CSV,
    "text/tab-separated-values": Format.TSV,
    "text/markdown": Format.MARKDOWN,
    "text/x-markdown": Format.MARKDOWN,
}


def sniff(body: bytes, content_type: str) -> Format:
    """Raises NothingToRead, naming the type, for what cannot be read."""
    declared = _media_type(content_type)
    sample = body[:_SAMPLE_BYTES].removeprefix(b"\xef\xbb\xbf")
    if sample.startswith((ZIP, b"\xd0\xcf\x11\xe0")):
        return Format.OFFICE
    if _unpacked(sample).lstrip().startswith(b"%PDF-") or (
        "pdf" in declared and b"%PDF-" in sample
    ):
        return Format.PDF
    if _IMAGE.match(sample):
        return Format.IMAGE
    if sample.startswith((b"\xff\xfe", b"\xfe\xff")):
        sample = sample[2:].replace(b"\0", b"")
    elif "utf-16" in content_type.lower():
        sample = sample.replace(b"\0", b"")
    elif _is_binary(sample):
        raise _unsupported(sample, declared)
    check_text_size(len(body))
    return _text_format(sample.lower(), body[-64:], declared)


def check_text_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise LimitError(
            f"The page is larger than {MAX_TEXT_BYTES // 2**20} MB. Look for a version in parts."
        )


def download_limit(headers: Mapping[str, str]) -> int:
    """A large film or archive is refused on its headers' word, to save fetching it."""
    declared = _media_type(headers.get("content-type", ""))
    length = headers.get("content-length", "")
    if _NEVER_READ.match(declared) and length.isdecimal() and int(length) > 2**20:
        raise _unsupported(b"", declared)
    return MAX_TEXT_BYTES if declared in _DECLARED else MAX_DOWNLOAD_BYTES


def _unpacked(sample: bytes) -> bytes:
    with suppress(zlib.error):
        return (
            zlib.decompressobj(wbits=31).decompress(sample, _SAMPLE_BYTES)
            if sample[:2] == GZIP
            else sample
        )
    return sample


def _media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def _is_binary(sample: bytes) -> bool:
    """Real pages carry a stray control character now and then; compressed data has one in ten."""
    return len(_BINARY_BYTE.findall(sample)) > 2 + len(sample) // 50


def _text_format(sample: bytes, ending: bytes, declared: str) -> Format:
    stated = _DECLARED.get(declared)
    if stated in (None, Format.HTML) and _FEED.match(sample):
        return Format.FEED
    is_closed = ending.rstrip(b" \t\r\n\0").endswith((b"}", b"]"))
    if stated in (None, Format.HTML) and _JSON.match(sample) and is_closed:
        return Format.JSON
    if stated:
        return stated
    # Markup served as text/plain is a source file, and a browser shows it as one.
    opening = _XHTML if declared.endswith("xml") else _HTML
    if declared != "text/plain" and opening.match(sample):
        return Format.HTML
    return Format.XML if sample.startswith(b"<?xml") else Format.TEXT


def _unsupported(sample: bytes, declared: str) -> NothingToRead:
    kind = declared[:80]
    if declared in _UNTYPED or declared.startswith("text/"):
        known = (name for start, name in _BINARY_SIGNATURES.items() if sample.startswith(start))
        kind = next(known, "application/octet-stream")
    return unsupported(kind)
