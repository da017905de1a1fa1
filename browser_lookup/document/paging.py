"""A long document in parts, each of which ends between wholes where it can."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from browser_lookup.document.blocks import Blocks, Code, Node, Paragraph, Section, Verbatim
from browser_lookup.document.positions import (
    LEAVES,
    TOP,
    Positions,
    as_holder,
    with_children,
    with_part,
)
from browser_lookup.document.writer import Writer
from browser_lookup.text.budget import Budget
from browser_lookup.text.sentences import cut_point


@dataclass(frozen=True, slots=True)
class Part:
    markdown: str
    end: int
    """The offset of the next part; after the last one, at least the document's length."""


def part_from(positions: Positions, start: int, room: Budget, *, links: bool = False) -> Part:
    """As much as fits, and never nothing, so that paging always comes to an end."""
    reach, writer = max(room.limit, 1), Writer(links=links)
    while True:
        end = _end_within(positions, start, start + reach)
        markdown = writer.write(between(positions, start, end))
        cost = room.cost(markdown)
        if cost <= room.limit or reach == 1:
            return Part(markdown, end)
        reach = max((min(end, positions.length) - start) * room.limit // cost, 1)


def between(positions: Positions, start: int, end: int) -> Blocks:
    def kept(parent: int) -> Iterator[Node]:
        for number in positions.inside(parent):
            begins = positions.starts[number]
            if begins >= end:
                return
            if begins + positions.size(number) > start:
                node = with_part(positions.nodes[number], max(start - begins, 0), end - begins)
                yield with_children(as_holder(node) if begins < start else node, list(kept(number)))

    return cast("Blocks", tuple(kept(TOP)))


def _end_within(positions: Positions, start: int, limit: int) -> int:
    """A whole is cut only when keeping it would leave most of the part empty."""
    if limit >= positions.length:
        return positions.length + 1
    floor = start + (limit - start) // 3
    last = positions.at(limit)
    if breaks := [n for n in range(last, positions.at(floor), -1) if _may_start(positions, n)]:
        return positions.starts[min(breaks, key=lambda number: _harm(positions, number))]
    begins, text = positions.starts[last], positions.texts[last]
    if begins > start and begins == limit:
        return limit
    first = max(start, begins)
    rest = text[first - begins : limit - begins + 1]
    is_lines = isinstance(positions.nodes[last], Code | Verbatim)
    line_end = rest.rfind("\n", max(floor - first, 0), limit - first) + 1 if is_lines else 0
    return first + (line_end or cut_point(rest, limit - first) or 1)


def _may_start(positions: Positions, number: int) -> bool:
    """A first child stays with its parent's heading, name or header."""
    return positions.elders[number] is not None


def _harm(positions: Positions, number: int) -> int:
    """How many wholes a break before this node would cut through."""
    nodes, elder = positions.nodes, positions.elders[number] or 0
    introduced = isinstance(nodes[elder], Paragraph) and positions.texts[elder].endswith(
        (":", "：")
    )
    return introduced + sum(not isinstance(nodes[n], Section) for n in positions.above(number))


def begun_before(positions: Positions, offset: int) -> list[int]:
    """What a part that starts here is in the middle of, from the outermost in."""
    number = positions.at(offset)
    around = [*reversed(list(positions.above(number))), number]
    return [
        n
        for n in around
        if positions.starts[n] < offset and (n != number or isinstance(positions.nodes[n], LEAVES))
    ]
