"""A page as a PNG, within the limits of size. Nothing is written to disk."""

import struct
from base64 import b64decode
from functools import partial
from io import BytesIO

import anyio
from playwright.async_api import CDPSession, Error

from browser_lookup.browser.visit_results import (
    MAX_HEIGHT,
    MAX_PAGE_HEIGHT,
    MAX_PNG_BYTES,
    MAX_WIDTH,
)
from browser_lookup.browser.watched import WatchedPage


async def capture(watched: WatchedPage, full_page: bool) -> bytes:
    page = watched.page
    if full_page:
        width = page.viewport_size["width"] if page.viewport_size else MAX_WIDTH
        png = await page.screenshot(
            full_page=True,
            clip={"x": 0, "y": 0, "width": width, "height": MAX_PAGE_HEIGHT},
            scale="css",
            caret="initial",
        )
    else:
        png = await _viewport(watched.session)
    box = (MAX_WIDTH, MAX_PAGE_HEIGHT if full_page else MAX_HEIGHT)
    width, height = png_size(png)
    if len(png) <= MAX_PNG_BYTES and width <= box[0] and height <= box[1]:
        return png
    return await anyio.to_thread.run_sync(shrink, png, box, abandon_on_cancel=True)


async def _viewport(session: CDPSession) -> bytes:
    """Playwright's own call has no fast encoding, and takes several round trips."""
    take = partial(session.send, "Page.captureScreenshot", {"optimizeForSpeed": True})
    try:
        shot = await take()
    except Error:  # Chromium refuses until a new document has drawn its first frame
        await anyio.sleep(0.3)
        shot = await take()
    return b64decode(shot["data"])


def png_size(png: bytes) -> tuple[int, int]:
    width, height = struct.unpack_from("!II", png, 16)
    return width, height


def shrink(png: bytes, box: tuple[int, int]) -> bytes:
    """Fits a PNG into `box` and the byte limit. Colours go before pixels, to keep text legible."""
    from PIL import Image

    picture = Image.open(BytesIO(png)).convert("RGB")
    picture.thumbnail(box)
    few_colours = len(png) > MAX_PNG_BYTES
    while True:
        stored = picture.quantize(method=Image.Quantize.FASTOCTREE) if few_colours else picture
        stored.save(buffer := BytesIO(), "PNG", compress_level=3)
        if buffer.tell() <= MAX_PNG_BYTES:
            return buffer.getvalue()
        if few_colours:
            scale = 0.95 * (MAX_PNG_BYTES / buffer.tell()) ** 0.5
            picture.thumbnail((picture.width * scale, picture.height * scale))
        few_colours = True
