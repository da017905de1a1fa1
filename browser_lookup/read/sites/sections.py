"""A heading of ours over a post that may have headings of its own."""

from dataclasses import replace

from browser_lookup.document.blocks import Blocks, Section
from browser_lookup.document.inline import Text

_LOWEST_LEVEL = 6


def section(heading: str, level: int, blocks: Blocks, *anchors: str) -> Section:
    return Section(Text(" ".join(heading.split())), level, _below(level, blocks), anchors=anchors)


def _below(level: int, blocks: Blocks) -> Blocks:
    def lowered(inner: Section) -> Section:
        lower = min(max(inner.level, level + 1), _LOWEST_LEVEL)
        return replace(inner, level=lower, blocks=_below(lower, inner.blocks))

    return tuple(lowered(block) if isinstance(block, Section) else block for block in blocks)
