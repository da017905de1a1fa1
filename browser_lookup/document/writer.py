"""Blocks to Markdown, as lean as a model can still read."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from textwrap import indent
from typing import assert_never

from browser_lookup.document.blocks import (
    Blocks,
    Code,
    Comment,
    Entry,
    Item,
    ItemList,
    Node,
    Note,
    Panel,
    Paragraph,
    Quotation,
    Row,
    Section,
    Table,
    Verbatim,
)
from browser_lookup.document.imitation import as_seen, clean, defang, imitates
from browser_lookup.document.inline import EMPHASES, Style, Text

_FENCE = re.compile("`{3,}|~{3,}")
_LANGUAGE = re.compile(r"[\w+#.-]{1,20}")
_LOOKS_LIKE_MARKUP = re.compile(r"\n(?=#{1,6}(?: |$)|```|~~~)", re.MULTILINE)


def write(blocks: Blocks, *, links: bool = False) -> str:
    return Writer(links=links).write(blocks)


class Writer:
    """It remembers the running text that it has written, so fitting blocks to a size is cheap."""

    def __init__(self, *, links: bool = False) -> None:
        """Only with `links` are the targets of links and pictures written."""
        self._unwritten = () if links else (Style.LINK, Style.IMAGE)
        self._page = 0

    def write(self, blocks: Blocks) -> str:
        self._page = 0
        return self._blocks(blocks)

    def _blocks(self, blocks: Blocks, *, in_item: bool = False) -> str:
        parts: list[str] = []
        for block in blocks:
            if written := self._placed(block):
                parts += ("\n" if in_item and isinstance(block, ItemList) else "\n\n", written)
        return "".join(parts[1:])

    def _placed(self, node: Node) -> str:
        page = (node.blocks[0] if isinstance(node, Item) and node.blocks else node).page
        if page in (0, self._page):
            return self._node(node)
        self._page = page
        return f"Page {page}\n{self._node(node)}"

    def _node(self, node: Node) -> str:
        match node:
            case Paragraph():
                return self._prose(node.text)
            case Code():
                return _fenced(node.source, node.language)
            case Verbatim():
                return _fenced(node.source) if _needs_fence(node.source) else node.source
            case Section():
                heading = self._line(node.heading)
                heading = heading and f"{'#' * min(max(node.level, 1), 6)} {heading}"
                return _joined("\n\n", (heading, self._blocks(node.blocks)))
            case ItemList():
                return _joined("\n", map(self._placed, node.items))
            case Item():
                bullet = "- " if node.number is None else f"{node.number}. "
                body = indent(self._blocks(node.blocks, in_item=True), " " * len(bullet))
                return body and bullet + body.lstrip(" ")
            case Entry():
                return _joined("\n", (*map(self._term, node.terms), self._blocks(node.blocks)))
            case Table():
                return self._table(node)
            case Row():
                return self._row(node)
            case Quotation():
                lines = self._blocks(node.blocks).splitlines()
                return "\n".join(f"> {line}" if line else ">" for line in lines)
            case Panel():
                return _joined("\n", (self._prose(node.label), self._blocks(node.blocks)))
            case Note():
                label = self._line(node.label)
                return self._labelled(f"Footnote {label}" if node.is_footnote else label, node)
            case Comment():
                author = self._line(node.author)
                return self._labelled(f"Comment by {author}" if author else "Comment", node)
        assert_never(node)

    def _labelled(self, label: str, node: Note | Comment) -> str:
        body, label = self._blocks(node.blocks), _inert(label.rstrip(":： "))
        if not label or not body:
            return label or body
        runs_on = isinstance(node, Note) and isinstance(node.blocks[0], Paragraph)
        return f"{label}: {body}" if runs_on else f"{label}:\n{body}"

    def _table(self, table: Table) -> str:
        """Without a header there is no rule, which would make the first row pass for one."""
        lines = []
        if table.header:
            # Only the header must be full, so one wide row cannot inflate all the others.
            width = max(len(row.cells) for row in (*table.header, *table.rows))
            lines = [self._row(row) + " |" * (width - len(row.cells)) for row in table.header]
            lines.append("|" + " --- |" * width)
        lines += map(self._placed, table.rows)
        return _joined("\n\n", (self._prose(table.caption), "\n".join(lines)))

    def _row(self, row: Row) -> str:
        cells = [self._line(cell).replace("|", r"\|") for cell in row.cells]
        if row.is_group:
            cells = [f"**{cell.strip('*')}**" for cell in dict.fromkeys(cells) if cell]
        return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)

    def _term(self, text: Text) -> str:
        """Emphasis in a signature costs tokens, and would pass for Python's `*args`."""
        return self._prose(text.without(*EMPHASES))

    def _prose(self, text: Text) -> str:
        return _inert(self._marked(text))

    def _line(self, text: Text) -> str:
        return clean(self._marked(text)).replace("\n", " ")

    def _marked(self, text: Text) -> str:
        text = text.without(*self._unwritten)
        return self._write_marks(text) if text.marks else text.plain

    @cached_property
    def _write_marks(self) -> Callable[[Text], str]:
        from browser_lookup.document.marks import MarkWriter

        return cache(MarkWriter().write)


def _inert(prose: str) -> str:
    return _LOOKS_LIKE_MARKUP.sub(r"\n\\", "\n" + defang(prose))[1:]


def _joined(gap: str, parts: Iterable[str]) -> str:
    return gap.join(filter(None, parts))


def _needs_fence(source: str) -> bool:
    """A fence of its own could turn the next real one inside out."""
    lines = as_seen(source).split("\n")
    return any(imitates(line) or _FENCE.match(line.lstrip()) for line in lines)


def _fenced(source: str, language: str = "") -> str:
    fence = "`" * (1 + max(map(len, re.findall("`{3,}", as_seen(source))), default=2))
    language = language if _LANGUAGE.fullmatch(language) else ""
    ending = "" if source.endswith("\n") else "\n"
    return f"{fence}{language}\n{source}{ending}{fence}"
