"""A PDF, read from where its characters stand. Its modules run in the child process.

glyphs, fonts and drawing find a page's strands of text and its rules; assembly runs the rest:
running_heads drops what repeats; columns gives the reading order; ruled and unruled find tables,
which cells and tables take apart; prose and spelling make paragraphs of what is left.
"""

from dataclasses import dataclass

from browser_lookup.document.blocks import Blocks


@dataclass(frozen=True, slots=True)
class PdfPage:
    url: str
    title: str
    number: int
    page_count: int
    png: bytes
    blocks: Blocks
