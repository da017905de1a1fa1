"""The blocks of a document. What belongs together on the page is one block here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias

from browser_lookup.document.inline import Text

MAX_NESTING = 24
"""Readers flatten what lies deeper, so the tree is safe to walk by recursion and to store."""


def _kind(name: str) -> Any:
    """Tells the types apart in the cache."""
    return field(default=name, kw_only=True, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Placed:
    anchors: tuple[str, ...] = ()
    """The ids by which a URL's fragment can name it."""
    page: int = 0
    """The PDF page on which it starts, from 1; 0 in a format without pages."""


@dataclass(frozen=True, slots=True)
class Paragraph(Placed):
    text: Text
    turn: int = field(default=0, kw_only=True)
    """Where in its text the next PDF page starts; 0 if it stays on one."""
    kind: Literal["paragraph"] = _kind("paragraph")

    def page_at(self, offset: int) -> int:
        return self.page + (0 < self.turn <= offset)


@dataclass(frozen=True, slots=True)
class Code(Placed):
    """Written exactly, inside a fence."""

    source: str
    language: str = ""
    kind: Literal["code"] = _kind("code")


@dataclass(frozen=True, slots=True)
class Verbatim(Placed):
    """Written exactly, with no fence: a text file, a JSON record."""

    source: str
    kind: Literal["verbatim"] = _kind("verbatim")


@dataclass(frozen=True, slots=True)
class Row(Placed):
    cells: tuple[Text, ...]
    """One a column, with spans already repeated. Empty ones at the end may be missing."""
    is_group: bool = False
    """It names the rows below it, up to the next such row."""


@dataclass(frozen=True, slots=True)
class Table(Placed):
    rows: tuple[Row, ...]
    header: tuple[Row, ...] = ()
    caption: Text = field(default_factory=Text)
    kind: Literal["table"] = _kind("table")


@dataclass(frozen=True, slots=True)
class Section(Placed):
    """A heading, and all that stands under it, lower sections included."""

    heading: Text
    level: int
    blocks: "Blocks" = ()
    kind: Literal["section"] = _kind("section")


@dataclass(frozen=True, slots=True)
class Item(Placed):
    blocks: "Blocks"
    number: int | None = None
    """None for a bullet."""


@dataclass(frozen=True, slots=True)
class ItemList(Placed):
    items: tuple[Item, ...]
    kind: Literal["list"] = _kind("list")


@dataclass(frozen=True, slots=True)
class Entry(Placed):
    """The names of one thing, such as an option or a function, and its description."""

    terms: tuple[Text, ...]
    blocks: "Blocks" = ()
    kind: Literal["entry"] = _kind("entry")

    @property
    def holds_data(self) -> bool:
        """Then its terms are a header or a path, without which the lines cannot be read."""
        return any(isinstance(block, Verbatim) for block in self.blocks[:1])


@dataclass(frozen=True, slots=True)
class Quotation(Placed):
    blocks: "Blocks"
    kind: Literal["quotation"] = _kind("quotation")


@dataclass(frozen=True, slots=True)
class Panel(Placed):
    """A tab, a `<details>` or a card: blocks that hold only under their label, or as one."""

    label: Text
    blocks: "Blocks" = ()
    kind: Literal["panel"] = _kind("panel")


@dataclass(frozen=True, slots=True)
class Note(Placed):
    """An admonition, which qualifies the block beside it, or a footnote."""

    label: Text
    """Such as "Warning", or a footnote's mark. It may be empty."""
    blocks: "Blocks" = ()
    is_footnote: bool = False
    kind: Literal["note"] = _kind("note")


@dataclass(frozen=True, slots=True)
class Comment(Placed):
    """What a reader or a forum's member wrote, rather than the page's author."""

    author: Text
    blocks: "Blocks" = ()
    kind: Literal["comment"] = _kind("comment")


class _ByKind:
    """Pydantic's discriminator, loaded late so that a file's child process does without it."""

    @staticmethod
    def __get_pydantic_core_schema__(source: Any, handler: Any) -> Any:
        from pydantic import Discriminator

        return Discriminator("kind").__get_pydantic_core_schema__(source, handler)


Leaf: TypeAlias = Paragraph | Code | Verbatim
Container: TypeAlias = Section | Entry | Quotation | Panel | Note | Comment
Block: TypeAlias = Annotated[Leaf | Container | ItemList | Table, _ByKind]
Blocks: TypeAlias = tuple[Block, ...]
Node: TypeAlias = Leaf | Container | ItemList | Table | Item | Row


def paragraph(plain: str) -> Paragraph:
    return Paragraph(Text(plain))


def children(node: Node) -> tuple[Node, ...]:
    """A table's header belongs to the table itself, as a heading does to its section."""
    match node:
        case Paragraph() | Code() | Verbatim() | Row():
            return ()
        case Table():
            return node.rows
        case ItemList():
            return node.items
    return node.blocks


def own_text(node: Node) -> str:
    """What a node says apart from its children, without markup."""
    match node:
        case Paragraph():
            return node.text.plain
        case Code() | Verbatim():
            return node.source
        case Row():
            return " | ".join(cell.plain for cell in node.cells)
        case Table():
            return "\n".join(filter(None, (node.caption.plain, *map(own_text, node.header))))
        case Section():
            return node.heading.plain
        case Entry():
            return "\n".join(term.plain for term in node.terms)
        case Panel() | Note():
            return node.label.plain
        case Comment():
            return node.author.plain
    return ""


def own_texts(node: Node) -> tuple[Text, ...]:
    """The running text in `own_text`, with its marks."""
    match node:
        case Paragraph():
            return (node.text,)
        case Row():
            return node.cells
        case Table():
            return (node.caption, *(cell for row in node.header for cell in row.cells))
        case Section():
            return (node.heading,)
        case Entry():
            return node.terms
        case Panel() | Note():
            return (node.label,)
        case Comment():
            return (node.author,)
    return ()


def walk(nodes: tuple[Node, ...]) -> Iterator[Node]:
    """Every node, in reading order."""
    waiting = list(reversed(nodes))
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def plain_text(nodes: tuple[Node, ...]) -> str:
    return "\n".join(filter(None, map(own_text, walk(nodes))))
