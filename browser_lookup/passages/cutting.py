"""Markdown to pieces, the smallest parts that can be quoted: a sentence, a row, some code."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from browser_lookup.text.sentences import sentences, within_limit

_LONGEST_CODE = 600
_LONGEST_FRAME = 300
_LONGEST_HEADER = 600
_LONGEST_TERMS = 120
_WRAPPED_WIDTH = 60

_HEADING = re.compile(r"(#{1,6}) +\S")
_FENCE = re.compile(r"(`{3,})[^`]*$|(~{3,})")
_TABLE_RULE = re.compile(r"\|[ :|]*-[ :|-]*$")
_FENCE_MARGIN = re.compile(r"(?:> ?|[-*+] +|\d{1,3}[.)] +){1,6}(?=```|~~~)")
LIST_ITEM = re.compile(r"(?:[-*+>]|\d{1,3}[.)]) ")
_OPTION = r"--?[^\W_](?:.{0,78}[^\n.\\])?"
_OPTION_IN_CODE = re.compile(rf" *{_OPTION}\n")
_TERM = re.compile(
    r"(?:`[^`\n]{1,80}`(?:(?:`[^`\n]{1,80}`|\*[^*\n]{1,40}\*|[^\w`*])){0,40}"  # `--date=`*<date>*
    r"|\*\*[^*\n]{1,80}\*\*"
    r"|(?:[*a-z]{3,14} )?[a-zA-Z_][\w.:]{1,60}\(.*\)(?: (?:→|->) .{1,40})?"  # a signature
    rf"|{_OPTION})\n"
)
# A page's own footnote marks would read as our source numbers.
_FOOTNOTES = re.compile(r"(?<=[.,;”。])(?:\[\d{1,3}\])+(?!\()")


class Piece(NamedTuple):
    text: str
    """Ends with the space or line break that parts it from the next piece, if any."""
    block: int
    """Shared by the pieces of one paragraph, list, table or code block."""
    headings: tuple[str, ...]
    """The heading lines above it, outermost first."""
    opening: str = ""
    """A row's table header, or code's opening fence."""
    closing: str = ""
    """Code's closing fence."""

    @property
    def introduces(self) -> bool:
        """It leads in to what follows, with a colon or as a question."""
        return not self.opening and self.text.endswith((":\n", "：\n", "?\n", "？\n"))


def is_term(line: str, *, in_code: bool = False) -> bool:
    """Whether a line only names what the text below it defines: an option, a function, a label."""
    return bool((_OPTION_IN_CODE if in_code else _TERM).fullmatch(line))


def cut(markdown: str, first_block: int = 1) -> list[Piece]:
    pieces: list[Piece] = []
    headings: tuple[str, ...] = ()
    bare_heading = False
    for number, lines in enumerate(_blocks(markdown), first_block):
        first = lines[0].strip()
        if _HEADING.match(first) and len(first) <= _LONGEST_FRAME:
            above = tuple(line for line in headings if _level(line) < _level(first))
            if bare_heading and above != headings:  # such as a list of headlines
                pieces.append(Piece(headings[-1] + "\n", -number, headings[:-1]))
            headings, bare_heading = (*above, first), True
            continue
        bare_heading = False
        if fence := _fence(first):
            opening = first if len(first) <= _LONGEST_FRAME else fence
            pieces += (Piece(text, number, headings, opening, fence) for text in _code(lines[1:]))
        elif first.startswith("|"):
            header, rows = _table(lines)
            pieces += (Piece(text, number, headings, header) for text in rows)
        else:
            for text in _prose(lines):
                if pieces and _are_synonyms(pieces[-1], text, headings):
                    pieces[-1] = Piece(pieces[-1].text + text, number, headings)
                else:
                    pieces.append(Piece(text, number, headings))
    if bare_heading:
        pieces.append(Piece(headings[-1] + "\n", 0, headings[:-1]))
    return pieces


def _are_synonyms(before: Piece, text: str, headings: tuple[str, ...]) -> bool:
    """`-n` and `--no-verify` stand on a line each, and share one definition."""
    names = before.text + text
    both_code = text[0] == before.text[0] == "`" and before.headings == headings
    return both_code and len(names) <= _LONGEST_TERMS and is_term(before.text) and is_term(text)


def _level(heading: str) -> int:
    return heading.index(" ")


def _fence(line: str) -> str:
    found = _FENCE.match(line)
    return found[1] or found[2] if found else ""


def _blocks(markdown: str) -> Iterator[list[str]]:
    """The lines of each heading, paragraph, list, table and code block (less its closing fence)."""
    block: list[str] = []
    fence, margin = "", 0
    for line in markdown.splitlines():
        bare = line.strip()
        if fence:
            if margin and not line[:margin].strip("> "):
                line = line[margin:]
                bare = line.strip()
            if bare.startswith(fence) and not bare.strip(fence[0]):
                yield block
                block, fence = [], ""
            else:
                block.append(line)
            continue
        # Code in a quotation or a list item is quoted as plain code.
        nested = _FENCE_MARGIN.match(bare)
        opening = bare[nested.end() :] if nested else bare
        if fence := _fence(opening):
            bare, margin = opening, line.index(fence)
        if block and (
            not bare
            or fence
            or _HEADING.match(bare)
            or _HEADING.match(block[-1])
            or bare.startswith("|") != block[-1].startswith("|")
        ):
            yield block
            block = []
        if bare:
            block.append(bare)
    if block:
        yield block


def _prose(lines: list[str]) -> Iterator[str]:
    unwrapped = [[lines[0]]]
    for line in lines[1:]:
        before = unwrapped[-1][-1]
        runs_on = line[0].islower() or (len(before) >= _WRAPPED_WIDTH and before[-1].isalnum())
        if runs_on and not LIST_ITEM.match(line) and not is_term(before + "\n"):
            unwrapped[-1].append(line)
        else:
            unwrapped.append([line])
    for parts in unwrapped:
        line = " ".join(" ".join(parts).split())
        if any(map(str.isalnum, line)):
            yield from sentences((_FOOTNOTES.sub("", line) if "[" in line else line) + "\n")


def _table(lines: list[str]) -> tuple[str, list[str]]:
    rows = [" ".join(line.split()) for line in lines]
    header = ""
    if len(rows) > 2 and _TABLE_RULE.match(rows[1]) and len(rows[0]) <= _LONGEST_HEADER:
        if rows[0].strip("| "):
            header = f"{rows[0]}\n{'|-' * (rows[1].count('|') - 1)}|"
        rows = rows[2:]
    return header, [part for row in rows if row.strip("|-: ") for part in within_limit(row + "\n")]


def _code(lines: list[str]) -> Iterator[str]:
    """A short block whole; a long one in parts, divided at blank lines where it has them.

    Manual pages come as one such block, so a line that names an option is a part of its own.
    """
    whole = sum(map(len, lines)) <= _LONGEST_CODE
    part = ""
    for line, following in pairwise([*lines, ""]):
        defines = _indent(following) > _indent(line) and is_term(line + "\n", in_code=True)
        for text in within_limit(line + "\n"):
            at_gap = part.endswith("\n\n") and len(part) > _LONGEST_CODE // 3
            at_option = (defines and part.strip()) or is_term(part, in_code=True)
            if not whole and (at_gap or at_option or len(part) + len(text) > _LONGEST_CODE):
                yield part
                part = ""
            part += text
    if part.strip():
        yield part


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
