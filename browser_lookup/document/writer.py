"""Blocks to Markdown."""

from textwrap import indent

from browser_lookup.document.blocks import (
    Block,
    Blocks,
    Code,
    Comment,
    Entry,
    Item,
    ItemList,
    Note,
    Panel,
    Paragraph,
    Quotation,
    Row,
    Section,
    Table,
    Verbatim,
)
from browser_lookup.document.inline import Text


def write(blocks: Blocks) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return _inline(block.text)
        case Verbatim():
            return block.source
        case Code():
            fence = "```"
            while fence in block.source:
                fence += "`"
            return f"{fence}{block.language}\n{block.source}\n{fence}"
        case Section():
            heading = f"{'#' * block.level} {_inline(block.heading)}"
            return f"{heading}\n\n{write(block.blocks)}".rstrip()
        case ItemList():
            return "\n".join(map(_item, block.items))
        case Entry():
            return "\n".join([*map(_inline, block.terms), write(block.blocks)]).rstrip()
        case Table():
            first, *rest = map(_row, (*block.header, *block.rows))
            width = max(len(row.cells) for row in (*block.header, *block.rows))
            grid = "\n".join([first, "|" + " --- |" * width, *rest])
            return f"{_inline(block.caption)}\n\n{grid}".lstrip()
        case Quotation():
            return indent(write(block.blocks), "> ", lambda _: True)
        case Panel() | Note():
            return f"{_inline(block.label)}\n\n{write(block.blocks)}".strip()
        case Comment():
            return f"Comment by {_inline(block.author)}:\n{write(block.blocks)}"


def _item(item: Item) -> str:
    bullet = "- " if item.number is None else f"{item.number}. "
    return bullet + indent(write(item.blocks), " " * len(bullet)).lstrip()


def _row(row: Row) -> str:
    return "|" + "".join(f" {_inline(cell)} |" for cell in row.cells)


def _inline(text: Text) -> str:
    return text.plain
