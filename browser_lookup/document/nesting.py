"""Puts a flat run of blocks under its headings."""

from collections.abc import Iterable
from dataclasses import replace

from browser_lookup.document.blocks import Block, Blocks, Section


def nest_sections(flat: Iterable[Block]) -> Blocks:
    """Each section takes the blocks after it, up to the next one of its level or higher."""
    top: list[Block] = []
    opened: list[tuple[Section, list[Block]]] = []

    def close_from(level: int) -> None:
        while opened and opened[-1][0].level >= level:
            section, blocks = opened.pop()
            (opened[-1][1] if opened else top).append(replace(section, blocks=tuple(blocks)))

    for block in flat:
        if isinstance(block, Section):
            close_from(block.level)
            opened.append((block, list(block.blocks)))
        else:
            (opened[-1][1] if opened else top).append(block)
    close_from(0)
    return tuple(top)
