"""Parse HTML within stated limits, and the small tree operations that the other modules share."""

import re
from itertools import islice
from typing import Any, TypeAlias

from lxml import etree

from browser_lookup.errors import LimitError

Element: TypeAlias = etree._Element

MAX_DEPTH = 2048  # libxml2's own ceiling; Chromium stops nesting at 512
MAX_ELEMENTS = 150_000
MAX_ATTRIBUTES = 1000


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCK_TAGS = HEADINGS | word_set(
    """address article aside blockquote body caption center dd details dialog dir div dl dt
    fieldset figcaption figure footer form head header hgroup hr html legend li main menu
    nav noscript ol p pre search section summary table tbody td tfoot th thead tr ul"""
)

# Browsers read on after </body> and </html>, and know that <wbr> is empty. libxml2 does neither.
_MISREAD_TAGS = re.compile(rb"<(?:/body|/html|wbr)\s*+/?>", re.IGNORECASE)
_ATTRIBUTE = rb"""[^ />][^ />=]*+(?: *+= *+(?:"[^"]*+"?|'[^']*+'?|[^ >]*+))?+[ /]*+"""
_SPACES = bytes.maketrans(b"\t\n\f\r", b"    ")
# Looks ahead from every "<": what seems to be an attribute's value may hold the real tag.
_TAG = re.compile(
    rb"<(?=([a-zA-Z][^ />]*+[ /]*+(?:%b){0,%d}+)([^>])?)" % (_ATTRIBUTE, MAX_ATTRIBUTES)
)
_NEXT_STEP = "Look for a lighter version of the page, or use another source."


def parse(html: str) -> Element:
    """The root of the page's tree. Raises `LimitError` rather than return part of a page."""
    data = _MISREAD_TAGS.sub(b"", html.removeprefix("\ufeff").encode(errors="replace"))
    too_many = LimitError(f"The page has more than {MAX_ELEMENTS:,} elements. {_NEXT_STEP}")
    tags = data.count(b"<")
    if tags > 5 * MAX_ELEMENTS:
        raise too_many
    if _may_have_crowded_tag(data):
        # libxml2 attaches attributes in quadratic time, so count them first without a tree.
        counter: Any = _AttributeCounter()
        etree.fromstring(data, etree.HTMLParser(encoding="utf-8", huge_tree=True, target=counter))

    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    root: Element | None = etree.fromstring(data, parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise LimitError(f"The page nests elements more than {MAX_DEPTH:,} deep. {_NEXT_STEP}")
    if root is None:
        return parser.makeelement("html")
    if tags > MAX_ELEMENTS and root.xpath("count(//*)") > MAX_ELEMENTS:
        raise too_many
    return root


def _may_have_crowded_tag(data: bytes) -> bool:
    """Also true when tags overlap so much that finding out would take quadratic time."""
    allowance = 4 * len(data)
    for tag in _TAG.finditer(data.translate(_SPACES)):
        allowance -= len(tag[1])
        if tag[2] or allowance < 0:
            return True
    return False


class _AttributeCounter:
    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(attributes) > MAX_ATTRIBUTES:
            raise LimitError(
                f"The page has an element with more than {MAX_ATTRIBUTES:,} attributes. "
                + _NEXT_STEP
            )

    def close(self) -> None:
        pass


def raw_text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def squeeze(text: str) -> str:
    """On one line, with single spaces. Most text is so already, and splitting it is slow."""
    text = text.strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def text_of(element: Element) -> str:
    """All the text inside an element, on one line."""
    return squeeze(raw_text(element))


def opening_of(element: Element, chars: int) -> str:
    """Like `text_of`, but cheap even for elements inside each other.

    It stops at `chars`, and gives up on a stretch of elements far too long for so little text.
    """
    pieces, length = [], 0
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, part in islice(walk, 4 * chars + 200):
        piece = part.text if event == "start" else part is not element and part.tail
        if piece:
            pieces.append(piece)
            length += len(piece.strip())
            if length >= chars:
                break
    return squeeze("".join(pieces))[:chars]


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").lower().split()


def blank(element: Element) -> None:
    """Remove an element's content and meaning, but not the text that follows it."""
    element.clear(keep_tail=True)
    if element.tag not in ("td", "th"):  # a cell must go on holding its column's place
        element.tag = "div" if element.tag in BLOCK_TAGS else "span"
