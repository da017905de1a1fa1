"""An image, in a format and size that every MCP host and vision model takes."""

import io
import warnings
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise

from PIL import Image, ImageOps

from browser_lookup.errors import LimitError, NothingToRead
from browser_lookup.read.document import Picture
from browser_lookup.read.limits import MAX_IMAGE_PIXELS

_MAX_SIDE = 1920
_MAX_BYTES = 5 * 2**20
_STRIP_ROWS = 32
_PLAIN_PNG = (b"\x08\x02\0\0\0", b"\x08\x06\0\0\0")
"""In its header: RGB or RGBA of eight bits, not interlaced."""
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")


def read_image(body: bytes, url: str) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _picture(Image.open(io.BytesIO(body), formats=_FORMATS), body, url)
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, ValueError, SyntaxError, RuntimeError, zlib.error) as error:
        raise NothingToRead(
            "The image is damaged and cannot be shown. Look for another copy.", "a damaged image"
        ) from error


def _picture(image: Image.Image, body: bytes, url: str) -> Picture:
    size, kind = image.size, image.format
    if image.width * image.height > MAX_IMAGE_PIXELS:
        raise _too_large()
    if kind in ("PNG", "JPEG", "MPO") and max(size) <= _MAX_SIDE and len(body) <= _MAX_BYTES:
        image.load()
        return Picture(url, body, "image/png" if kind == "PNG" else "image/jpeg", size)
    flat = _shrunk(image, body)
    flat.info["exif"] = image.info.get("exif", b"")
    flat = ImageOps.exif_transpose(flat)
    output = io.BytesIO()
    flat.save(output, "JPEG", quality=85)
    return Picture(url, output.getvalue(), "image/jpeg", size)


def _shrunk(image: Image.Image, body: bytes) -> Image.Image:
    """On white. It goes strip by strip, so that there is never a second copy at full size."""
    scale = min(1, _MAX_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.draft(None, (width, height))
    flat = Image.new("RGB", (width, height), "white")
    cuts = [*range(0, height, _STRIP_ROWS), height]
    rows = pairwise(cut * image.height // height for cut in cuts)
    if body[12:16] == b"IHDR" and body[24:29] in _PLAIN_PNG:
        strips = _png_strips(image, body, rows)
    else:
        strips = (image.crop((0, top, image.width, bottom)) for top, bottom in rows)
    for (top, bottom), strip in zip(pairwise(cuts), strips, strict=True):
        small = strip.convert("RGBA").resize((width, bottom - top), reducing_gap=2)
        flat.paste(small, (0, top), small)
    return flat


def _png_strips(
    image: Image.Image, body: bytes, rows: Iterable[tuple[int, int]]
) -> Iterator[Image.Image]:
    """Pillow decodes a PNG only whole, at four bytes a pixel, so each strip is given as one."""
    packed, at = bytearray(), 8
    while at < len(body):
        end = at + 8 + int.from_bytes(body[at : at + 4])
        packed += body[at + 8 : end] if body[at + 4 : at + 8] == b"IDAT" else b""
        at = end + 4
    inflater, waiting = zlib.decompressobj(), bytes(packed)
    above = bytes(1 + image.width * len(image.mode))  # a row is stored as it differs from this
    for top, bottom in rows:
        lines = inflater.decompress(waiting, len(above) * (bottom - top))
        waiting, height = inflater.unconsumed_tail, bottom - top + 1
        if len(lines) < len(above) * (bottom - top):
            raise OSError("cut short")
        data = zlib.compress(above + lines, 0)
        strip = Image.frombytes(image.mode, (image.width, height), data, "zip", image.mode)
        above = b"\0" + strip.crop((0, height - 1, image.width, height)).tobytes()
        yield strip.crop((0, 1, image.width, height))


def _too_large() -> LimitError:
    return LimitError(
        f"The image has more than {MAX_IMAGE_PIXELS:,} pixels. Look for a smaller copy."
    )
