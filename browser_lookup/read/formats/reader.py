"""From a file's bytes to what it says, whatever its format."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import anyio

from browser_lookup.cache.recent import Recent
from browser_lookup.deadline import patience
from browser_lookup.document.blocks import Blocks
from browser_lookup.document.content import Content
from browser_lookup.errors import NothingToRead
from browser_lookup.net.client import Response
from browser_lookup.read.document import Document, Picture
from browser_lookup.read.formats.child import run_in_child
from browser_lookup.read.formats.delimited import looks_delimited, read_delimited
from browser_lookup.read.formats.feeds import feed_content
from browser_lookup.read.formats.markdown import read_markdown
from browser_lookup.read.formats.openapi import read_openapi
from browser_lookup.read.formats.pdf import PdfPage
from browser_lookup.read.formats.records import read_json
from browser_lookup.read.formats.sniffing import Format, sniff
from browser_lookup.read.formats.text import read_source
from browser_lookup.read.freshness import UNSTATED_SECONDS
from browser_lookup.read.limits import MAX_PDF_SECONDS
from browser_lookup.text.decoding import decode_html, decode_text

T = TypeVar("T")

_LARGE_BYTES = 2**20
_TURN_SECONDS = 0.25
_BY_ENDING = {".csv": Format.CSV, ".tsv": Format.TSV}


class FileReader:
    def __init__(self) -> None:
        self._large_parses = anyio.CapacityLimiter(2)
        self._turn = threading.Lock()
        self._children = anyio.CapacityLimiter(4)
        self.last_drawn = Recent[str, Response](most=1, seconds=UNSTATED_SECONDS)
        """The PDF whose pages are being looked at, by its address."""

    async def read(self, body: bytes, content_type: str, url: str) -> Document | Picture:
        """`url` may be a file's name. HTML is not examined for walls or shells here."""
        kind = sniff(body, content_type)
        if kind is Format.IMAGE:
            from browser_lookup.read.formats.images import read_image

            return await self.parse(_LARGE_BYTES, partial(read_image, body, url))
        document: Document
        if kind is Format.PDF:
            seconds = patience(MAX_PDF_SECONDS)
            document = await self._in_child("pdf.reading:read_pdf", body, url, seconds)
        elif kind is Format.OFFICE:
            document = await self._in_child("office.reading:read_office_file", body, url)
        else:
            content = await self.parse(len(body), partial(_content, kind, body, content_type, url))
            document = Document(url, content)
        if not document.content.blocks:
            raise NothingToRead(
                "The file is empty: it has no text. Try another source.", "the file is empty"
            )
        return document

    async def draw_pdf_page(self, body: bytes, url: str, number: int) -> PdfPage:
        page: PdfPage = await self._in_child("pdf.reading:draw_page", body, url, number)
        return page

    async def parse(self, size: int, work: Callable[[], T]) -> T:
        """Large inputs queue among themselves, which bounds memory and lets small ones pass."""
        limiter = self._large_parses if size >= _LARGE_BYTES else None
        return await anyio.to_thread.run_sync(
            self._in_turn, work, abandon_on_cancel=True, limiter=limiter
        )

    async def _in_child(self, function: str, *arguments: object) -> Any:
        async with self._children:
            return await run_in_child(function, *arguments)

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
    if kind in (Format.JSON, Format.TEXT) and (description := read_openapi(text, url)):
        return description
    if kind is Format.MARKDOWN:
        return read_markdown(text, url)
    if kind is Format.JSON and '"nbformat"' in text:
        from browser_lookup.read.formats.notebooks import read_notebook

        if notebook := read_notebook(text, url):
            return notebook
    return Content(_as_data(kind, text, url) or read_source(text))


def _as_data(kind: Format, text: str, url: str) -> Blocks | None:
    if kind is Format.TEXT:
        kind = _BY_ENDING.get(url.partition("?")[0][-4:].lower(), kind)
    if kind is Format.JSON:
        return read_json(text)
    if kind in (Format.CSV, Format.TSV) or (kind is Format.TEXT and looks_delimited(text)):
        return read_delimited(text, tabs=kind is Format.TSV)
    return None
