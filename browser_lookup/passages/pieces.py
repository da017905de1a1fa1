"""A page as pieces, the least that is ever quoted: a short paragraph, a row, some code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from browser_lookup.document.blocks import (
    Code,
    Comment,
    Entry,
    Item,
    Node,
    Note,
    Paragraph,
    Row,
    Section,
    Verbatim,
    children,
    paragraph,
)
from browser_lookup.document.content import Content
from browser_lookup.document.inline import Text
from browser_lookup.document.positions import TOP, Positions
from browser_lookup.text.languages import detect_language
from browser_lookup.text.sentences import sentences, within_limit

_WHOLE_PARAGRAPH = 200
"""In bytes, as are the next two, because a letter of Chinese says more than one of English."""
_SHORTEST_RUN = 40
_LONGEST_RUN = 420
_LONGEST_MEMBER = 400
_LONGEST_LINE = 1000
_SHORTEST_CODE, _LONGEST_CODE = 90, 500
_DEEPEST_INDENT = 8
_MARGINS = Text("Elsewhere on the page")
_GRAVE = re.compile(
    r"\W*(?:warning|caution|danger|important|attention|deprecated|achtung|advertencia|警告|경고)",
    re.IGNORECASE,
)
_REFERENCES = re.compile(
    r"[\W\d]*(?:references|bibliography|works cited|external links|further reading|literatur"
    r"|einzelnachweise|referencias|références|参考文献|각주)\W*",
    re.IGNORECASE,
)
_RUN_IN_LABEL = re.compile(r"(?:\S+ ){0,3}\S{1,30}(?:: |：)")
_REFERS_BACK = re.compile(
    r"(?:He|She|It|They|His|Her|Its|Their|Th(?:is|at|ese|ose)|But|However|Er|Sie|Dies)\b"
    r"|그[는녀것]|이것|彼[はが女]"
)


class Piece(NamedTuple):
    text: str
    node: int
    start: int = 0
    """Within the node's own text."""
    head: int | None = None
    """The start of the piece of this node that it hangs from: a row's first cells, a speaker's
    name, or the line under which code is indented."""


class CutPage:
    """The stated facts, the main content and the margins, as one tree."""

    def __init__(self, content: Content, title: str = "") -> None:
        facts = tuple(paragraph(f"{label}: {value}") for label, value in content.metadata.facts)
        margins = (Section(_MARGINS, 1, content.margins),) if content.margins else ()
        self.title = title or content.metadata.title
        self.positions = positions = Positions((*facts, *content.blocks, *margins))
        self.pieces: list[Piece] = []
        self._firsts: list[int] = []
        for number in range(len(positions.nodes)):
            self._firsts.append(len(self.pieces))
            self.pieces += _pieces(positions, number)
        self._firsts.append(len(self.pieces))
        end = len(positions.nodes)
        self._main = range(len(facts), _last_top(positions) if margins else end)
        self.main_pieces = range(self._firsts[self._main.start], self._firsts[self._main.stop])

    @cached_property
    def language(self) -> str:
        """Of its prose. Empty where it does not show."""
        nodes = self.positions.nodes
        prose = (p.text for p in self.pieces if not isinstance(nodes[p.node], Code))
        return detect_language(" ".join(prose))

    def within(self, node: int) -> range:
        """The pieces of a node, and of all that it holds."""
        return range(self._firsts[node], self._firsts[self.positions.after[node]])

    def is_aside(self, index: int) -> bool:
        """Whether a piece is in the margins, a reader's comment, a footnote or a reference list."""
        above = self.positions.above(self.pieces[index].node)
        return index >= self.main_pieces.stop or any(
            _is_aside(self.positions.nodes[number]) for number in above
        )

    @cached_property
    def warnings(self) -> Mapping[int, list[int]]:
        """By entry or section, the first piece of each note in it that is labelled as grave."""
        positions, found = self.positions, defaultdict(list)
        for number, node in enumerate(positions.nodes):
            if isinstance(node, Note) and not node.is_footnote and (inside := self.within(number)):
                holder = positions.nearest(number, Entry | Section)
                if holder is not None and _GRAVE.match(
                    node.label.plain or self.pieces[inside[0]].text
                ):
                    found[holder].append(inside[0])
        return dict(found)

    def is_in_contents(self, index: int) -> bool:
        """Whether a piece is a line of a list that only repeats one of the page's headings."""
        piece = self.pieces[index]
        is_listed = self.positions.nearest(piece.node, Item | Entry) is not None
        return is_listed and piece.text.strip().partition("\n")[0] in self._headings

    @cached_property
    def _headings(self) -> set[str]:
        return {node.heading.plain for node in self.positions.nodes if isinstance(node, Section)}

    def offset(self, node: int) -> int | None:
        """Where read_url finds the node. It does not page through facts and margins."""
        starts = self.positions.starts
        return starts[node] - starts[self._main.start] if node in self._main else None


def refers_back(text: str) -> bool:
    return bool(_REFERS_BACK.match(text))


def _is_aside(node: Node) -> bool:
    if isinstance(node, Section):
        return bool(_REFERENCES.fullmatch(node.heading.plain))
    return isinstance(node, Comment) or (isinstance(node, Note) and node.is_footnote)


def _last_top(positions: Positions) -> int:
    last = len(positions.nodes) - 1
    return min(positions.above(last), default=last)


def _pieces(positions: Positions, number: int) -> Iterator[Piece]:
    node, text = positions.nodes[number], positions.texts[number]
    if not text.strip():
        return
    if isinstance(node, Code | Verbatim):
        yield from _lines(text.splitlines(keepends=True), number, 0, None, 0)
    elif len(text) <= _LONGEST_MEMBER and _is_member(positions, number):
        yield Piece(text, number)
    elif not children(node):  # also a heading or a name with nothing under it
        start = 0
        is_headed = not isinstance(node, Paragraph) or _RUN_IN_LABEL.match(text)
        for run in _runs(text):
            yield Piece(run, number, start, 0 if start and is_headed else None)
            start += len(run)


def _is_member(positions: Positions, number: int) -> bool:
    """A row, or the text of an item or a note, whose last words so often qualify its first."""
    node, parent = positions.nodes[number], positions.parents[number]
    is_inside = parent != TOP and isinstance(positions.nodes[parent], Item | Note)
    return isinstance(node, Row) or (is_inside and isinstance(node, Paragraph))


def _size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def _runs(text: str) -> Iterator[str]:
    """Runs of whole sentences. One that refers back stays with the one before."""
    if _size(text) <= _WHOLE_PARAGRAPH:
        yield text
        return
    run, left = "", len(text)
    for line in text.splitlines(keepends=True):
        for sentence in sentences(line):
            is_scrap = _size(run) < _SHORTEST_RUN or left < _SHORTEST_RUN // 2
            belongs = is_scrap or refers_back(sentence)
            if run and (not belongs or _size(run + sentence) > _LONGEST_RUN):
                yield run
                run = ""
            run, left = run + sentence, left - len(sentence)
    yield run


def _lines(
    lines: Sequence[str], node: int, start: int, head: int | None, depth: int
) -> Iterator[Piece]:
    """Preformatted text has only indentation and blank lines to show what belongs together."""
    run = ""
    for group in _groups(lines, depth):
        text = "".join(group)
        at_gap = run.endswith("\n\n") and len(run) > _SHORTEST_CODE
        if run and (at_gap or len(run) + len(text) > _LONGEST_CODE):
            yield Piece(run, node, start, head)
            start, run = start + len(run), ""
        if len(text) <= _LONGEST_CODE:
            run += text
            continue
        top = start
        for part in group[:1] if len(group[0]) <= _LONGEST_LINE else within_limit(group[0]):
            yield Piece(part, node, start, head if start == top else top)
            start += len(part)
        yield from _lines(group[1:], node, start, top, depth + 1)
        start = top + len(text)
    if run.strip():
        yield Piece(run, node, start, head)


def _groups(lines: Sequence[str], depth: int) -> Iterator[list[str]]:
    """Each line with the blank or further indented ones after it. Short text is one group."""
    is_short = sum(map(len, lines)) <= _LONGEST_CODE
    group: list[str] = []
    margin = 0
    for line in lines:
        indent = len(line) - len(line.lstrip())
        hangs = group and group[0].strip() and (indent > margin or not line.strip())
        if group and not (is_short or (hangs and depth < _DEEPEST_INDENT)):
            yield group
            group = []
        if not group:
            margin = indent
        group.append(line)
    if group:
        yield group
