"""A PDF as Markdown, with a heading for each page.

PDFium runs in a child process: it is not thread-safe, a call into it cannot be cancelled, and a
bad file can crash it.
"""

import re
import subprocess
import sys

import anyio
from pydantic import BaseModel

from browser_lookup.document.content import Content, Metadata
from browser_lookup.errors import LimitError, NothingToRead
from browser_lookup.read.document import Document
from browser_lookup.read.limits import MAX_PDF_PAGES, MAX_PDF_SECONDS

_WORKER = (sys.executable, "-P", "-m", "browser_lookup.read.formats.pdf_worker")
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# PDFium marks a word that was hyphenated at the end of a line with U+FFFE or U+0002.
_CHARACTERS = str.maketrans(
    {"\ufffe": "", "\x02": "", "\r": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_FILE_NAME = re.compile(
    r"(?i)^(?:untitled|microsoft \w+ - |\(?(?:anonymous|unspecified))|\.\w{3,4}$"
)
_DOT_LEADER = re.compile(r"(?: ?\.){5,}+")
_SENTENCE_ENDS = ".!?:。！？"


class _Extracted(BaseModel):
    locked: bool = False
    page_count: int = 0
    pages: list[str] = []
    title: str = ""
    author: str = ""
    bookmarks: list[tuple[int, int, str]] = []


async def read_pdf(body: bytes, url: str) -> Document:
    worker = await anyio.run_process(_WORKER, input=body, check=False, creationflags=_NO_CONSOLE)
    if worker.returncode:
        raise LimitError(
            f"The PDF could not be read in {MAX_PDF_SECONDS} seconds and the memory allowed: it is "
            "damaged or too complex. Look for another copy.",
            "a damaged or too complex PDF",
        )
    return await anyio.to_thread.run_sync(_document, worker.stdout, url)


def _document(output: bytes, url: str) -> Document:
    pdf = _Extracted.model_validate_json(output)
    _refuse_unreadable(pdf)
    chapters: dict[int, tuple[int, str]] = {}
    for index, depth, name in sorted(pdf.bookmarks, key=lambda bookmark: bookmark[1]):
        chapters.setdefault(index, (depth, " ".join(name.split())))
    sections = []
    for index, text in enumerate(pdf.pages):
        # Pages where a chapter starts get the higher headings, which an outline lists first.
        depth, name = chapters.get(index, (2 if chapters else 0, ""))
        heading = f"{'#' * (2 + depth)} Page {index + 1}{': ' if name else ''}{name}"
        sections.append(f"{heading}\n\n{_paragraphs(text) or '(No text on this page.)'}")
    title, author = ("" if _FILE_NAME.search(text) else text for text in (pdf.title, pdf.author))
    metadata = Metadata(title, author, facts=(("PDF pages", str(pdf.page_count)),))
    return Document(url, Content.of_markdown("\n\n".join(sections), metadata), notes=_caveats(pdf))


def _refuse_unreadable(pdf: _Extracted) -> None:
    if pdf.locked:
        raise NothingToRead(
            "The PDF is locked with a password. Look for an open copy.", "a locked PDF"
        )
    if pdf.page_count > MAX_PDF_PAGES:
        raise LimitError(
            f"The PDF has {pdf.page_count:,} pages, and the limit is {MAX_PDF_PAGES:,}. "
            "Look for a single chapter or a web version."
        )
    if not pdf.pages:
        raise NothingToRead("The PDF is damaged. Look for another copy.", "a damaged PDF")
    if not any(text.strip() for text in pdf.pages):
        raise NothingToRead(
            "The PDF has no text: its pages are scanned images, and OCR is not available. "
            "Look for a text version.",
            "a scanned PDF",
        )


def _caveats(pdf: _Extracted) -> tuple[str, ...]:
    notes = []
    if len(pdf.pages) < pdf.page_count:
        notes.append(f"Only the first {len(pdf.pages)} of {pdf.page_count} pages could be read.")
    blank = sum(not text.strip() for text in pdf.pages)
    if blank * 4 >= len(pdf.pages):
        notes.append(f"{blank} of {pdf.page_count} pages have no text; they may be scanned images.")
    return tuple(notes)


def _paragraphs(text: str) -> str:
    """Joins the lines that only the page's width broke. Short lines, as in tables, stay lines."""
    text = _DOT_LEADER.sub(" …", text.translate(_CHARACTERS))
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    if not lines:
        return ""
    full_width = 0.8 * max(40, sorted(map(len, lines))[len(lines) * 3 // 4])
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        is_full = len(line) >= full_width
        if (
            is_full
            and following[:1].isalpha()
            and not (line[-1].isdigit() and following[0].isupper())
        ):
            separator = " "
        else:
            separator = "\n\n" if line[-1] in _SENTENCE_ENDS else "\n"
        pieces += ["\\" * line.startswith(("#", "```", "~~~")), line, separator]
    return "".join(pieces).rstrip()
