"""A model's Markdown, parsed once: its tokens, and its plain words paragraph by paragraph."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Delimiter, StateInline
from markdown_it.token import Token

# Code states no fact, and `items[0]` is no citation: it reads as an omission.
_STAND_INS = {"code_inline": "…", "softbreak": "\n", "hardbreak": "\n"}
_MISREAD = re.compile(
    r"(?P<literal>(?<=\d)\*\*?(?=[\d(])|__[a-z]+__)"
    r"|\[\[?(?P<cited>\d{1,3})\]?\]\(https?://(?:[^\s()]|\([^\s()]*\)){1,2000}\)"
    r"|<br ?/?>"
)
_EASTERN = "[\u3040-\u9fff\uac00-\ud7a3]"
_UNSPACED_BOLD = re.compile(rf"(?<=[^\w\s*])\*\*(?={_EASTERN})|(?<={_EASTERN})\*\*(?=[^\w\s*])")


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
    tokens: tuple[Token, ...]
    """An inline token's children have `meta["start"]`, their place in `text`."""


def markdown(addresses: Collection[str] = ()) -> MarkdownIt:
    """No raw HTML, no images, and links only to `addresses`: a page may have steered the model."""
    # Models indent what they nest as they please, and put a rule right under a line.
    parser = MarkdownIt("js-default", {"breaks": True})
    parser.disable(["code", "lheading", "image", "reference"])
    parser.inline.ruler.before("emphasis", "as_meant", _as_meant)
    parser.inline.ruler.before("emphasis", "bold_without_spaces", _bold_without_spaces)
    allowed = set(map(parser.normalizeLink, addresses))
    parser.validateLink = allowed.__contains__  # type: ignore[method-assign, assignment]
    return parser


def parse_prose(answer: str, addresses: Collection[str] = ()) -> Prose:
    tokens = markdown(addresses).parse(answer)
    text, stretches = "", []
    for cells, around in _stretches(tokens):
        start = len(text)
        for cell in cells:
            for child in cell.children or ():
                child.meta["start"] = len(text)
                text += _STAND_INS.get(child.type, child.content)
            text += "" if cell is cells[-1] else " | "
        is_listed = not around.isdisjoint(("li", "table"))
        stretches.append(Stretch(start, len(text), is_listed, "blockquote" in around))
        text += "\n\n"
    return Prose(text, tuple(stretches), tuple(tokens))


def _as_meant(state: StateInline, silent: bool) -> bool:
    """2*3*4 and __init__ have no emphasis, [1](https://…) is [1], and a cell may hold a <br>."""
    if not (found := _MISREAD.match(state.src, state.pos, state.posMax)):
        return False
    if not silent and found.lastgroup:
        state.pending += found["literal"] or f"[{found['cited']}]"
    elif not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _bold_without_spaces(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space after **48%**, where Chinese, Japanese and Korean have none."""
    if silent or not (found := _UNSPACED_BOLD.match(state.src, state.pos, state.posMax)):
        return False
    for _ in found[0]:
        state.push("text", "", 0).content = "*"
        state.delimiters.append(Delimiter(ord("*"), 2, len(state.tokens) - 1, -1, True, True))
    state.pos = found.end()
    return True


def _stretches(tokens: list[Token]) -> Iterator[tuple[list[Token], set[str]]]:
    """The inline tokens of each, and the tags that it stands in. Row numbers are left out."""
    around: list[str] = []
    cells: list[Token] = []
    row = 0
    for token in tokens:
        if token.nesting > 0:
            around.append(token.tag)
        elif token.nesting < 0:
            around.pop()
        if token.type == "inline":
            cells.append(token)
        elif cells and token.tag not in ("td", "th"):
            row = row + 1 if "tbody" in around else 0
            is_numbered = row and len(cells) > 1 and cells[0].content.strip("*#.)") == str(row)
            yield cells[bool(is_numbered) :], set(around)
            cells = []
