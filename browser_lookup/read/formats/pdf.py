# TODO: goes once pages.py uses FileReader.

from browser_lookup.read.document import Document
from browser_lookup.read.formats.child import run_in_child


async def read_pdf(body: bytes, url: str) -> Document:
    document: Document = await run_in_child("pdf_text:read_pdf", body, url)
    return document
