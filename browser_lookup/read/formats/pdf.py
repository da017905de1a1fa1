"""A PDF's text, page by page. It runs in a child process, since PDFium is not thread-safe."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from browser_lookup.document.blocks import Block, Paragraph, Section
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.document.nesting import nest_sections
from browser_lookup.errors import LimitError, NothingToRead
from browser_lookup.read.document import Document
from browser_lookup.read.limits import MAX_FILE_SECONDS, MAX_PDF_PAGES, MAX_TEXT_BYTES

# PDFium marks a word that was hyphenated at the end of a line with U+FFFE or U+0002.
_CHARACTERS = str.maketrans(
    {"\ufffe": "", "\x02": "", "\r": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_FILE_NAME = re.compile(
    r"(?i)^(?:untitled|microsoft \w+ - |\(?(?:anonymous|unspecified))|\.\w{3,4}$"
)
_DOT_LEADER = re.compile(r"(?: ?\.){5,}+")
_SENTENCE_ENDS = ".!?:。！？"


def read_pdf(body: bytes, url: str) -> Document:
    """Stops early, with the pages so far, when time or room runs out."""
    stop_at = time.monotonic() + MAX_FILE_SECONDS - 5
    pdf = _open(body)
    pages, size = [], 0
    for index in range(len(pdf)):
        pages.append(_page_text(pdf, index))
        size += len(pages[-1])
        if size > MAX_TEXT_BYTES or time.monotonic() > stop_at:
            break
    if not any(text.strip() for text in pages):
        raise NothingToRead(
            "The PDF has no text: its pages are scanned images, and OCR is not available. "
            "Look for a text version.",
            "a scanned PDF",
        )
    chapters = _chapters(pdf)
    blocks: list[Block] = []
    for number, text in enumerate(pages, 1):
        blocks += chapters.get(number, ())
        blocks += (Paragraph(Text(part), page=number) for part in _paragraphs(text))
    facts = (("PDF pages", str(len(pdf))),)
    metadata = Metadata(_field(pdf, "Title"), _field(pdf, "Author"), facts=facts)
    return Document(url, Content(nest_sections(blocks), metadata), notes=_caveats(pages, len(pdf)))


def _open(body: bytes) -> Any:
    try:
        pdf = pypdfium2.PdfDocument(body)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise NothingToRead(
                "The PDF is locked with a password. Look for an open copy.", "a locked PDF"
            ) from error
        raise NothingToRead(
            "The PDF is damaged. Look for another copy.", "a damaged PDF"
        ) from error
    if len(pdf) > MAX_PDF_PAGES:
        raise LimitError(
            f"The PDF has {len(pdf):,} pages, and the limit is {MAX_PDF_PAGES:,}. "
            "Look for a single chapter or a web version."
        )
    return pdf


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
        value = str(pdf.get_metadata_value(name))
        return "" if _FILE_NAME.search(value) else value
    return ""


def _chapters(pdf: Any) -> dict[int, list[Section]]:
    found: dict[int, list[Section]] = {}
    for bookmark in pdf.get_toc(max_depth=2):
        target = bookmark.get_dest()
        if target and (index := target.get_index()) is not None:
            with suppress(UnicodeError):
                title = Text(" ".join(bookmark.get_title().split()))
                section = Section(title, 2 + bookmark.level, page=index + 1)
                found.setdefault(index + 1, []).append(section)
    return found


def _caveats(pages: list[str], page_count: int) -> tuple[str, ...]:
    notes = []
    if len(pages) < page_count:
        notes.append(f"Only the first {len(pages)} of {page_count} pages could be read.")
    blank = sum(not text.strip() for text in pages)
    if blank * 4 >= len(pages):
        notes.append(f"{blank} of {page_count} pages have no text; they may be scanned images.")
    return tuple(notes)


def _paragraphs(text: str) -> Iterator[str]:
    """Joins the lines that only the page's width broke. Short lines, as in tables, stay lines."""
    text = _DOT_LEADER.sub(" …", text.translate(_CHARACTERS))
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    if not lines:
        return
    full_width = 0.8 * max(40, sorted(map(len, lines))[len(lines) * 3 // 4])
    paragraph = ""
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        is_row = line[-1].isdigit() and following[:1].isupper()
        if len(line) >= full_width and following[:1].isalpha() and not is_row:
            paragraph += f"{line} "
        elif following and line[-1] not in _SENTENCE_ENDS:
            paragraph += f"{line}\n"
        else:
            yield paragraph + line
            paragraph = ""
