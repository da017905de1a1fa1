"""A body's content codings, undone. httpx2's own decoders take half a brotli stream for a whole."""

import gzip
import sys
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO

import brotli

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ACCEPTED = "gzip, deflate, br, zstd"

_CHUNK_BYTES = 2**20
_MOST_CODINGS = 3
_DAMAGED = (EOFError, OSError, zlib.error, brotli.error, zstd.ZstdError)


def decompress(body: bytes, content_encoding: str, max_bytes: int) -> tuple[bytes, bool]:
    """As much as there is, up to a little past `max_bytes`, and whether that is all of it."""
    codings = [name.strip() for name in content_encoding.lower().split(",")]
    is_whole = True
    for coding in reversed(codings[-_MOST_CODINGS:]):
        if body and len(body) <= max_bytes and (decoder := _DECODERS.get(coding)):
            plain = bytearray()
            try:
                for chunk in decoder(body):
                    plain += chunk
                    if len(plain) > max_bytes:
                        break
            except _DAMAGED:
                is_whole = False
            body = bytes(plain)
    return body, is_whole


def _gzip(data: bytes) -> Iterator[bytes]:
    return iter(partial(gzip.GzipFile(fileobj=BytesIO(data)).read1, _CHUNK_BYTES), b"")


def _zstd(data: bytes) -> Iterator[bytes]:
    return iter(partial(zstd.ZstdFile(BytesIO(data)).read1, _CHUNK_BYTES), b"")


def _deflate(data: bytes) -> Iterator[bytes]:
    # Some servers leave out the zlib header, which is a multiple of 31 (RFC 1950).
    has_header = data[0] & 0x0F == 8 and int.from_bytes(data[:2]) % 31 == 0
    decoder = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    while chunk := decoder.decompress(data, _CHUNK_BYTES):
        yield chunk
        data = decoder.unconsumed_tail
    if not decoder.eof:
        raise EOFError


def _brotli(data: bytes) -> Iterator[bytes]:
    decoder = brotli.Decompressor()
    while chunk := decoder.process(data, output_buffer_limit=_CHUNK_BYTES):
        yield chunk
        data = b""
    if not decoder.is_finished():
        raise EOFError


_DECODERS: dict[str, Callable[[bytes], Iterator[bytes]]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": _zstd,
}
