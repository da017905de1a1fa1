"""A program of its own: a PDF on stdin; its text, page by page, as JSON on stdout."""

import faulthandler
import json
import sys
import time
from contextlib import suppress
from typing import Any

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from browser_lookup.read.limits import (
    MAX_PDF_MEMORY_BYTES,
    MAX_PDF_PAGES,
    MAX_PDF_SECONDS,
    MAX_TEXT_BYTES,
)


def read(body: bytes) -> dict[str, Any]:
    """Stops early, with the pages so far, when time or room runs out."""
    stop_at = time.monotonic() + MAX_PDF_SECONDS - 5
    try:
        pdf = pypdfium2.PdfDocument(body)
    except pypdfium2.PdfiumError as error:
        return {"locked": error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY)}
    if len(pdf) > MAX_PDF_PAGES:
        return {"page_count": len(pdf)}
    pages, size = [], 0
    for index in range(len(pdf)):
        pages.append(_page_text(pdf, index))
        size += len(pages[-1])
        if size > MAX_TEXT_BYTES or time.monotonic() > stop_at:
            break
    return {
        "page_count": len(pdf),
        "pages": pages,
        "title": _field(pdf, "Title"),
        "author": _field(pdf, "Author"),
        "bookmarks": _bookmarks(pdf),
    }


def _page_text(pdf: Any, index: int) -> str:
    try:
        page = pdf[index]
        text: str = page.get_textpage().get_text_range()
    except pypdfium2.PdfiumError:
        return ""
    page.close()
    return text


def _field(pdf: Any, name: str) -> str:
    with suppress(UnicodeError):
        return str(pdf.get_metadata_value(name))
    return ""


def _bookmarks(pdf: Any) -> list[tuple[int, int, str]]:
    """The page index, depth and title of each chapter and section."""
    found = []
    for bookmark in pdf.get_toc(max_depth=2):
        target = bookmark.get_dest()
        if target and (index := target.get_index()) is not None:
            with suppress(UnicodeError):
                found.append((index, bookmark.level, bookmark.get_title()))
    return found


def _confine() -> None:
    """Bounds this process even if the server that waits for it has been killed."""
    faulthandler.dump_traceback_later(MAX_PDF_SECONDS, exit=True)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (MAX_PDF_MEMORY_BYTES, MAX_PDF_MEMORY_BYTES))


if __name__ == "__main__":
    _confine()
    sys.stdout.write(json.dumps(read(sys.stdin.buffer.read())))
