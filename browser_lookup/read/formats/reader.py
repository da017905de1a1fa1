"""From a file's bytes to what it says, whatever its format."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import anyio

from browser_lookup.document.content import Content
from browser_lookup.errors import NothingToRead
from browser_lookup.read.document import Document, Picture
from browser_lookup.read.formats.child import run_in_child
from browser_lookup.read.formats.feeds import feed_content
from browser_lookup.read.formats.markdown import read_markdown
from browser_lookup.read.formats.sniffing import Format, sniff
from browser_lookup.read.formats.text import read_csv, read_json, read_source
from browser_lookup.text.decoding import decode_html, decode_text

T = TypeVar("T")

_LARGE_BYTES = 2**20
_TURN_SECONDS = 0.25
_IN_A_CHILD = {Format.PDF: "pdf:read_pdf"}


class FileReader:
    def __init__(self) -> None:
        self._large_parses = anyio.CapacityLimiter(2)
        self._turn = threading.Lock()
        self._children = anyio.CapacityLimiter(4)

    async def read(self, body: bytes, content_type: str, url: str) -> Document | Picture:
        """`url` may be a file's name. HTML is not examined for walls or shells here."""
        kind = sniff(body, content_type)
        if kind is Format.IMAGE:
            from browser_lookup.read.formats.images import read_image

            return await self.parse(_LARGE_BYTES, partial(read_image, body, url))
        if kind in _IN_A_CHILD:
            async with self._children:
                document: Document = await run_in_child(_IN_A_CHILD[kind], body, url)
        else:
            content = await self.parse(len(body), partial(_content, kind, body, content_type, url))
            document = Document(url, content)
        if not document.content.blocks:
            raise NothingToRead("The page is empty. Try another source.", "the page is empty")
        return document

    async def parse(self, size: int, work: Callable[[], T]) -> T:
        """Large inputs queue among themselves, which bounds memory and lets small ones pass."""
        limiter = self._large_parses if size >= _LARGE_BYTES else None
        return await anyio.to_thread.run_sync(
            self._in_turn, work, abandon_on_cancel=True, limiter=limiter
        )

    def _in_turn(self, work: Callable[[], T]) -> T:
        """Side by side, parses lose time handing over the GIL. A slow one is not waited for."""
        has_turn = self._turn.acquire(timeout=_TURN_SECONDS)
        try:
            return work()
        finally:
            if has_turn:
                self._turn.release()


def _content(kind: Format, body: bytes, content_type: str, url: str) -> Content:
    if kind is Format.HTML:
        from browser_lookup.extract import extract, parse

        return extract(parse(decode_html(body, content_type, url)), url)
    if kind is Format.FEED and (feed := feed_content(body, content_type, url)):
        return feed
    is_xml = kind in (Format.FEED, Format.XML)
    text = (decode_html if is_xml else decode_text)(body, content_type)
    match kind:
        case Format.MARKDOWN:
            return read_markdown(text, url)
        case Format.JSON:
            return Content(read_json(text))
        case Format.CSV:
            return Content(read_csv(text))
    return Content(read_source(text))
