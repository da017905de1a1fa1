"""A page as a browser parses it. Nothing changes this tree, so one parse serves every reader."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from browser_lookup.extract.limits import MAX_ELEMENTS, check_cost, too_many_elements

Element: TypeAlias = LexborNode
"""Compare two by `mem_id`: `==` writes both out as HTML."""

_NOT_LETTERS = re.compile(r"[\W\d_]+")


def parse(html: str) -> Element:
    """The page's <html>. Raises `LimitError` rather than return part of a page."""
    html = html.removeprefix("\ufeff")
    check_cost(html, _parse)
    root = _parse(html)
    if html.count("<") > MAX_ELEMENTS and any(islice(root.traverse(), MAX_ELEMENTS, None)):
        raise too_many_elements()
    return root


def _parse(html: str) -> Element:
    root = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS).root
    assert root is not None  # the standard makes one for any text
    return root


def squeeze(text: str) -> str:
    """On one line, with single spaces. Most text is so already, and splitting it is slow."""
    text = text.strip()
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def letters_of(text: str) -> str:
    """For comparing texts whose spaces, signs and figures may be written differently."""
    return _NOT_LETTERS.sub("", text.casefold())


def text_of(element: Element) -> str:
    """All the text inside an element, hidden or not, on one line."""
    return squeeze(element.text())


def opening_of(element: Element, chars: int) -> str:
    """Like `text_of`, but cheap even for elements inside each other.

    It stops at `chars`, and gives up on a stretch of elements far too long for so little text.
    """
    pieces, length = [], 0
    for node in islice(element.traverse(include_text=True), 2 * chars + 100):
        if piece := node.text_content:
            pieces.append(piece)
            length += len(piece.strip())
            if length >= chars:
                break
    return squeeze("".join(pieces))[:chars]


def classes_of(element: Element) -> list[str]:
    return element.attrs.sget("class").lower().split()


def names_of(element: Element) -> str:
    return " ".join(element.attrs.sget(name)[:200] for name in ("id", "class", "role"))


def ancestors(element: Element) -> Iterator[Element]:
    """From the parent up to <html>."""
    parent = element.parent
    while parent is not None and parent.is_element_node:
        yield parent
        parent = parent.parent
