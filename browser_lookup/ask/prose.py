"""A model's Markdown, parsed once: its tokens, and its plain words paragraph by paragraph."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

OMITTED = "…"
"""Stands for code in the plain words: `items[0]` is no citation, and states no fact."""


@dataclass(frozen=True)
class Stretch:
    """A paragraph, a heading or a table's row, by its place in `Prose.text`."""

    start: int
    end: int
    is_listed: bool
    is_quoted: bool


@dataclass(frozen=True)
class Prose:
    text: str
    stretches: tuple[Stretch, ...]


def parse_prose(answer: str) -> Prose:
    # Models indent what they nest as they please, and put a rule right under a line.
    parser = MarkdownIt("js-default").disable(["code", "lheading", "image", "link", "reference"])
    text, stretches = "", []
    for cells, around in _stretches(parser.parse(answer)):
        words = " | ".join("".join(map(_plain, cell.children or ())) for cell in cells)
        is_listed = not around.isdisjoint(("li", "table"))
        stretches.append(
            Stretch(len(text), len(text) + len(words), is_listed, "blockquote" in around)
        )
        text += f"{words}\n\n"
    return Prose(text, tuple(stretches))


def _stretches(tokens: list[Token]) -> Iterator[tuple[list[Token], set[str]]]:
    """The inline tokens of each, and the tags that it stands in."""
    around: list[str] = []
    cells: list[Token] = []
    for token in tokens:
        if token.nesting > 0:
            around.append(token.tag)
        elif token.nesting < 0:
            around.pop()
        if token.type == "inline":
            cells.append(token)
        elif cells and token.tag not in ("td", "th"):
            yield cells, set(around)
            cells = []


def _plain(token: Token) -> str:
    return {"code_inline": OMITTED, "softbreak": "\n", "hardbreak": "\n"}.get(
        token.type, token.content
    )
