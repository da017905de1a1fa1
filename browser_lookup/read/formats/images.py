"""An image, in a format and size that every MCP host and vision model takes."""

import io
import warnings

from PIL import Image, ImageOps

from browser_lookup.errors import LimitError, NothingToRead
from browser_lookup.read.document import Picture
from browser_lookup.read.limits import MAX_IMAGE_PIXELS

_MAX_SIDE = 1920
_MAX_BYTES = 5 * 2**20
_STRIP_ROWS = 32
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")


def read_image(body: bytes, url: str) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _picture(Image.open(io.BytesIO(body), formats=_FORMATS), body, url)
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:  # each decoder has its own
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
    flat = _shrunk(image)
    flat.info["exif"] = image.getexif().tobytes()
    flat = ImageOps.exif_transpose(flat)
    output = io.BytesIO()
    flat.save(output, "JPEG", quality=85)
    return Picture(url, output.getvalue(), "image/jpeg", size)


def _shrunk(image: Image.Image) -> Image.Image:
    """On white. It goes strip by strip, so that there is never a second copy at full size."""
    scale = min(1, _MAX_SIDE / max(image.size))
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.draft(None, (width, height))
    flat = Image.new("RGB", (width, height), "white")
    step = image.height / height
    for top in range(0, height, _STRIP_ROWS):
        bottom = min(top + _STRIP_ROWS, height)
        strip = image.crop((0, round(top * step), image.width, round(bottom * step))).convert(
            "RGBA"
        )
        strip = strip.resize((width, bottom - top), reducing_gap=2)
        flat.paste(strip, (0, top), strip)
    return flat


def _too_large() -> LimitError:
    return LimitError(
        f"The image has more than {MAX_IMAGE_PIXELS:,} pixels. Look for a smaller copy."
    )
