"""Opens a PDF, and gives its content or one page as a picture."""

import gzip
import io
import re
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from browser_lookup.document.content import Content, Metadata
from browser_lookup.errors import BadInput, LimitError, NothingToRead
from browser_lookup.read.document import Document
from browser_lookup.read.formats.failures import damaged, locked, past_limit
from browser_lookup.read.formats.pdf import PdfPage
from browser_lookup.read.formats.pdf.assembly import Bookmark, Page, assemble
from browser_lookup.read.formats.pdf.drawing import filled_in, rules_of, with_underscores
from browser_lookup.read.formats.pdf.glyphs import Glyphs
from browser_lookup.read.formats.pdf.strands import lines_of
from browser_lookup.read.formats.sniffing import GZIP
from browser_lookup.read.limits import (
    MAX_DOWNLOAD_BYTES,
    MAX_PDF_PAGES,
    MAX_PDF_SECONDS,
    MAX_PDF_WORDS,
)

_FILE_NAME = re.compile(
    r"(?i)^(?:untitled|about:blank|microsoft \w+ - |\(?(?:anonymous|unspecified))|\.\w{3,4}$"
)
_PICTURE_SIDE = 1600
_AS_A_PICTURE = "screenshot_url shows a page as a picture: end the URL with #page="


def read_pdf(body: bytes, url: str, seconds: float = MAX_PDF_SECONDS) -> Document:
    """Stops early, with the pages so far, when time or room runs out."""
    stop_at = time.monotonic() + seconds
    pdf = _open(body)
    if len(pdf) > MAX_PDF_PAGES:
        raise LimitError(
            f"The PDF has {len(pdf):,} pages, and the limit is {MAX_PDF_PAGES:,}. "
            "Look for a single chapter or a web version."
        )
    pages: list[Page] = []
    words = 0
    for number in range(1, len(pdf) + 1):
        pages.append(_page(pdf, number))
        words += sum(len(strand.words) for strand in pages[-1].strands)
        if words > MAX_PDF_WORDS or (words and time.monotonic() > stop_at):
            break
    if not words:
        raise NothingToRead(
            f"The PDF has no text: its pages are scanned images. {_AS_A_PICTURE}1.", "a scanned PDF"
        )
    notes = tuple(_caveats(pages, len(pdf)))
    blocks, margins = assemble(pages, list(_bookmarks(pdf)))
    facts = (("PDF pages", str(len(pdf))),)
    metadata = Metadata(_field(pdf, "Title"), _field(pdf, "Author"), facts=facts)
    return Document(url, Content(blocks, metadata, margins), notes=notes)


def draw_page(body: bytes, url: str, number: int) -> PdfPage:
    pdf = _open(body)
    if not 1 <= number <= len(pdf):
        raise BadInput(f"The PDF has no page {number}. Give one from #page=1 to #page={len(pdf)}.")
    try:
        page = pdf[number - 1]
    except pypdfium2.PdfiumError as error:
        raise damaged("PDF") from error
    image = page.render(scale=_PICTURE_SIDE / max(page.get_size())).to_pil()
    image.save(output := io.BytesIO(), "PNG")
    blocks, _ = assemble([_page(pdf, number)], [])
    return PdfPage(url, _field(pdf, "Title"), number, len(pdf), output.getvalue(), blocks)


def _open(body: bytes) -> Any:
    try:
        pdf = pypdfium2.PdfDocument(_unpacked(body) if body.startswith(GZIP) else body)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise locked("PDF") from error
        raise damaged("PDF") from error
    pdf.init_forms()
    return pdf


def _unpacked(body: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_DOWNLOAD_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise damaged("PDF") from error
    if len(unpacked) > MAX_DOWNLOAD_BYTES:
        raise past_limit(f"{MAX_DOWNLOAD_BYTES // 2**20} MB when unpacked")
    return unpacked


def _page(pdf: Any, number: int) -> Page:
    with suppress(pypdfium2.PdfiumError), closing(pdf[number - 1]) as page:
        glyphs = Glyphs(page)
        left, top, right, bottom = glyphs.orientation.box(*page.get_bbox())
        strands = [
            s
            for s in glyphs.strands()
            if s.right > left and s.left < right and top < s.base < bottom + s.size
        ]
        strands += filled_in(pdf, page, glyphs.orientation, strands)
        # Finding the rules means visiting every object, and only a table needs them.
        may_hold_table = len(lines_of(strands)) < len(strands)
        level, upright = rules_of(page, glyphs.orientation) if may_hold_table else ([], [])
        with_underscores(strands, level)
        return Page(number, strands, glyphs.turned, level, upright)
    return Page(number, [], [], [], [])


def _field(pdf: Any, name: str) -> str:
    with suppress(UnicodeError):
        value = str(pdf.get_metadata_value(name))
        return "" if _FILE_NAME.search(value) else value
    return ""


def _bookmarks(pdf: Any) -> Iterator[Bookmark]:
    for bookmark in pdf.get_toc():
        target = bookmark.get_dest()
        if bookmark.level < 3 and target and (index := target.get_index()) is not None:
            with suppress(UnicodeError):
                yield Bookmark(index + 1, bookmark.level, " ".join(bookmark.get_title().split()))


def _caveats(pages: list[Page], count: int) -> Iterator[str]:
    if len(pages) < count:
        yield f"Only the first {len(pages)} of {count} pages could be read."
    blank = [page.number for page in pages if not page.strands]
    if len(blank) * 4 >= len(pages):
        scans = f"{len(blank)} of {count} pages have no text; they may be scans"
        yield f"{scans}. {_AS_A_PICTURE}{blank[0]}."
