"""A PDF, read from where its characters stand. Its modules run in the child process.

glyphs and drawing find a page's pieces of text and its rules; running_heads drops what repeats;
columns puts the rest in reading order; tables and grids find the tables; prose makes the blocks.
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
