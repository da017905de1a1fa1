"""The HTML that these formats are turned into, as blocks."""

from dataclasses import replace
from html import escape

from browser_lookup.document.blocks import Block, Blocks, Section, Table
from browser_lookup.extract import to_blocks
from browser_lookup.read.formats.rows import is_header


def blocks_of(html: str) -> Blocks:
    return tuple(map(_with_headers, to_blocks(html)))


def slide_heading(number: int, title: str) -> str:
    name = escape(" ".join(title.split()))
    return f'<h2 id="slide-{number}">Slide {number}{": " if name else ""}{name}</h2>'


def _with_headers(block: Block) -> Block:
    """Few authors mark a table's first row as its header, though it is one."""
    if isinstance(block, Section):
        return replace(block, blocks=tuple(map(_with_headers, block.blocks)))
    if isinstance(block, Table) and not block.header and len(block.rows) > 1:
        first, second = ([cell.plain for cell in row.cells] for row in block.rows[:2])
        if is_header(first) and (len(first) > 2 or not is_header(second)):
            return replace(block, header=block.rows[:1], rows=block.rows[1:])
    return block
