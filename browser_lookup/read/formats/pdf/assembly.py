"""From the pages' strands to the document's blocks."""

import math
import re
from bisect import bisect
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from browser_lookup.document.blocks import (
    Block,
    Blocks,
    Code,
    Item,
    ItemList,
    Paragraph,
    Section,
    Table,
    paragraph,
)
from browser_lookup.document.inline import Text
from browser_lookup.document.nesting import nest_sections
from browser_lookup.read.formats.pdf.cells import Grid, grid_of
from browser_lookup.read.formats.pdf.columns import frames
from browser_lookup.read.formats.pdf.prose import (
    Stanza,
    as_one,
    is_closed,
    line_pitch,
    source_of,
    stanzas,
)
from browser_lookup.read.formats.pdf.ruled import ruled_grids
from browser_lookup.read.formats.pdf.running_heads import take_running_heads
from browser_lookup.read.formats.pdf.spelling import Speller, tidy
from browser_lookup.read.formats.pdf.strands import BULLET, Line, Ruling, Strand, joined, lines_of
from browser_lookup.read.formats.pdf.tables import continued, table_of
from browser_lookup.read.formats.pdf.unruled import with_unruled_grids
from browser_lookup.read.formats.rows import is_figure

_BULLET = re.compile(rf"(?:{BULLET} ?|[–*-] |(?P<number>\d{{1,3}})\. )(?=\S)")
_NUMBERING = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d+)*)\.? ")
_CAPTION = re.compile(r"\w+\.? [\d.]+[:.] ")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LONGEST_HEADING = 160


@dataclass(slots=True)
class Page:
    number: int
    strands: list[Strand]
    turned: list[Strand]
    level: list[Ruling]
    upright: list[Ruling]


@dataclass(frozen=True, slots=True)
class Bookmark:
    page: int
    depth: int
    title: str


def assemble(pages: list[Page], bookmarks: list[Bookmark]) -> tuple[Blocks, Blocks]:
    """The content, and the running heads and feet."""
    flow = _Flow(pages)
    heads = take_running_heads([page.strands for page in pages], flow.body_size)
    for page in pages:
        flow.add(page)
    margins = tuple(paragraph(tidy(text)) for text in heads)
    return nest_sections(_in_lists(_blocks(flow, bookmarks))), margins


class _Flow:
    """Stanzas and tables in reading order, joined where a column or a page cut them."""

    def __init__(self, pages: list[Page]) -> None:
        strands = [strand for page in pages for strand in page.strands]
        sizes: defaultdict[float, float] = defaultdict(float)
        for strand in strands:
            sizes[round(strand.size, 1)] += strand.width / strand.size
        typed = sum(strand.width for strand in strands if strand.is_monospaced)
        self.body_size = max(sizes, key=sizes.__getitem__, default=10)
        self.speller = Speller(strands)
        self.parts: list[Stanza | Table] = []
        self._has_code = typed < 0.8 * sum(strand.width for strand in strands)
        self._pitch = line_pitch([page.strands for page in pages])
        self._cut_off: Stanza | None = None
        self._last_grid: Grid | None = None

    def add(self, page: Page) -> None:
        strands = page.strands + page.turned
        # While the columns are found, one strand stands for each ruled table.
        grids: dict[Strand, Grid] = {}
        stand_ins = []
        for grid in ruled_grids(strands, page.level, page.upright):
            inside = [strand for row in grid.rows for strand in row.strands]
            left, right = min(s.left for s in inside), max(s.right for s in inside)
            first = min(inside, key=lambda strand: strand.base)
            stand_ins.append(replace(first, left=left, right=right, words=[(left, right, "table")]))
            grids[stand_ins[-1]] = grid
        turned = set(page.turned)
        upright = [s for s in strands if s not in turned]
        for frame in frames(lines_of(upright + stand_ins)):
            self._add_frame(list(self._contents(frame, grids, page)), frame, page.number)
        self.parts += (Stanza([strand], page.number) for strand in strands if strand in turned)

    def _contents(
        self, frame: list[Line], grids: dict[Strand, Grid], page: Page
    ) -> Iterator[Line | Grid]:
        def kind(line: Line) -> str:
            if any(strand in grids for strand in line):
                return "ruled"
            if self._is_numbered_heading(line):
                return "heading"
            return "code" if self._has_code and all(s.is_monospaced for s in line) else "text"

        for name, group in groupby(frame, kind):
            if name == "ruled":
                yield from (grids.get(strand, [strand]) for line in group for strand in line)
            elif name == "heading":
                yield from ([replace(as_one(line), is_monospaced=False)] for line in group)
            elif name == "code":
                yield from group
            else:
                yield from with_unruled_grids(list(map(joined, group)), page.level)

    def _is_numbered_heading(self, line: Line) -> bool:
        """Its number and title are no cells of a table, nor is it code for naming a file."""
        first, last = line[0], line[-1]
        return (
            len(line) <= 2
            and min(first.size, last.size) > (1.05 if first.is_bold else 1.15) * self.body_size
            and last.left - first.right < 3 * first.size
            and bool(_NUMBERING.match(f"{first.text} "))
            and not is_figure(last.text)
        )

    def _add_frame(self, contents: list[Line | Grid], frame: list[Line], page: int) -> None:
        edge = max(line[-1].right for line in frame)
        first = contents[0]
        if isinstance(first, list) and self._last_grid and _is_last_row(first, self._last_grid):
            contents[0] = first = grid_of([first], self._last_grid.borders, [], [])
        parts: list[Stanza | Table] = []
        for is_grid, group in groupby(contents, lambda part: isinstance(part, Grid)):
            found = list(group)
            if is_grid:
                parts += (table_of(g, page, self.speller) for g in found if isinstance(g, Grid))
            else:
                lines = [as_one(line) for line in found if not isinstance(line, Grid)]
                parts += stanzas(lines, page, edge, self._pitch, self._has_code)
        self._last_grid = contents[-1] if isinstance(contents[-1], Grid) else None
        if isinstance(first, Grid):
            self._join_tables(parts, first)
        self._join_stanzas(parts)
        self.parts += parts

    def _join_tables(self, parts: list[Stanza | Table], grid: Grid) -> None:
        above, below = self.parts[-1] if self.parts else None, parts[0]
        if isinstance(above, Table) and isinstance(below, Table):
            starts_bold = all(strand.is_bold for strand in grid.rows[0].strands)
            if whole := continued(above, below, starts_bold=starts_bold):
                self.parts[-1] = whole
                del parts[0]

    def _join_stanzas(self, parts: list[Stanza | Table]) -> None:
        """Footnotes, captions and tables may stand between the halves of a paragraph; no title."""
        written = [part for part in parts if isinstance(part, Stanza)]
        body = [stanza for stanza in written if 0.93 < stanza.size / self.body_size < 1.15]
        cut_off, largest = self._cut_off, 1.15 * self.body_size
        untitled = takewhile(lambda stanza: stanza.size < largest, written)
        near = [stanza for stanza in untitled if stanza.size > 0.93 * self.body_size][:3]
        rest = next((s for s in near if cut_off and _is_rest(cut_off, s, s is parts[0])), None)
        if cut_off and rest:
            if rest.page > cut_off.page and not cut_off.turn:
                cut_off.turn = len(cut_off.lines)
            cut_off.lines += rest.lines
            cut_off.is_open = rest.is_open
            parts.remove(rest)
        if body:
            self._cut_off = cut_off if body[-1] is rest else body[-1]


def _is_last_row(line: Line, grid: Grid) -> bool:
    """Alone at the top of a page, it is too little to be known for a table."""
    columns = {bisect(grid.borders, strand.left + 1) for strand in line}
    is_alike = abs(line[0].size - grid.rows[-1].strands[0].size) < 0.5
    return is_alike and len(columns) > max(1, len(grid.borders) / 2)


def _is_rest(cut_off: Stanza, stanza: Stanza, is_first: bool) -> bool:
    end, start = cut_off.lines[-1], stanza.lines[0]
    if cut_off.is_code or stanza.is_code or stanza.page > cut_off.page + 1:
        return False
    is_alike = abs(end.size - start.size) <= 0.5 and end.is_bold == start.is_bold
    if not is_alike or end.width < 8 * end.size or is_closed(end):
        return False
    if start.text[0].islower():
        return cut_off.is_open or is_first
    starts_anew = _BULLET.match(start.text) or _CAPTION.match(start.text)
    return is_first and cut_off.is_open and not starts_anew


def _blocks(flow: _Flow, bookmarks: list[Bookmark]) -> Iterator[Block]:
    prose = [part for part in flow.parts if isinstance(part, Stanza) and not part.is_code]
    texts = {stanza: flow.speller.join(stanza.lines) for stanza in prose}
    marked = {(mark.page, _letters(mark.title)) for mark in bookmarks}
    headings = {
        stanza: text
        for stanza, text in texts.items()
        if 0 < len(text) < _LONGEST_HEADING
        and not re.match(BULLET, text)
        and ((stanza.page, _letters(text)) in marked or _is_heading(stanza, text, flow.body_size))
    }
    levels = _levels(headings)
    # A bookmark is itself the heading where its page shows none.
    titled = {stanza.page for stanza in headings}
    unseen = deque(sorted((m for m in bookmarks if m.page not in titled), key=lambda m: m.page))
    for part in flow.parts:
        while unseen and unseen[0].page <= part.page:
            mark = unseen.popleft()
            yield Section(Text(mark.title), 2 + mark.depth, page=part.page)
        if isinstance(part, Table):
            yield part
        elif part.is_code:
            yield Code(source_of(part.lines), page=part.page)
        elif part in levels:
            yield Section(Text(texts[part]), levels[part], page=part.page)
        elif texts[part]:
            turn = _turn(texts[part], flow.speller.join(part.lines[: part.turn]))
            yield Paragraph(Text(texts[part]), page=part.page, turn=turn)


def _turn(text: str, before: str) -> int:
    """Where the next page starts. A word that was broken over the two belongs to both."""
    if before.endswith("-"):
        return before.rfind(" ") + 1 or len(before) - 1
    return len(before) + text.startswith(" ", len(before))


def _letters(title: str) -> str:
    return _NOT_LETTERS.sub("", title).casefold()


def _is_heading(stanza: Stanza, text: str, body_size: float) -> bool:
    if len(stanza.lines) > 3 or len(_letters(text)) < 2 or "…" in text or text[0].islower():
        return False
    if stanza.size > 1.15 * body_size:
        return text[-1] not in ".,;" or len(text) < 40
    is_bold = all(line.is_bold for line in stanza.lines)
    return is_bold and stanza.size > 0.95 * body_size and len(text) < 90 and text[-1] not in ".,;"


def _levels(headings: dict[Stanza, str]) -> dict[Stanza, int]:
    """Each stands under the last one that is larger, or as large and less deeply numbered."""
    levels: dict[Stanza, int] = {}
    above: list[tuple[int, float]] = []
    for heading, text in headings.items():
        numbering = _NUMBERING.match(text)
        rank = round(heading.size), -numbering[1].count(".") if numbering else -math.inf
        above = [*(each for each in above if each > rank), rank]
        levels[heading] = min(len(above), 6)
    return levels


def _in_lists(blocks: Iterator[Block]) -> Iterator[Block]:
    items: list[Item] = []
    for block in blocks:
        if isinstance(block, Paragraph) and (bullet := _BULLET.match(block.text.plain)):
            turn = max(block.turn - bullet.end(), 0)
            text = replace(block, text=Text(block.text.plain[bullet.end() :]), turn=turn)
            number = int(bullet["number"]) if bullet["number"] else None
            items.append(Item((text,), number, page=block.page))
            continue
        if items:
            yield ItemList(tuple(items), page=items[0].page)
            items = []
        yield block
    if items:
        yield ItemList(tuple(items), page=items[0].page)
