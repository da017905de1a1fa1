"""XML as services send it, which is not always well-formed."""

from __future__ import annotations

import re
from html.entities import html5
from typing import TYPE_CHECKING

from browser_lookup.text.decoding import decode_html
from browser_lookup.text.entities import mend_references

if TYPE_CHECKING:
    from lxml.etree import _Element

_FOREIGN_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(?P<name>\w+;|)",
    re.DOTALL,
)


def xml_root(body: bytes, content_type: str = "") -> _Element | None:
    """None when nothing can be made of it. The document's own entities are never expanded."""
    from lxml import etree

    text = mend_references(decode_html(body.lstrip(), content_type))
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, recover=True)
    try:
        root = etree.fromstring(_FOREIGN_AMPERSAND.sub(_as_xml, text).encode(), parser)
        if root is not None:  # recovery can leave text that raises only once it is read
            etree.tostring(root, encoding="unicode")
    except (etree.XMLSyntaxError, UnicodeDecodeError):
        return None
    return root


def _as_xml(found: re.Match[str]) -> str:
    """After one `&nbsp;` or `AT&T`, libxml2's recovery drops every later reference."""
    if (name := found["name"]) is None:
        return found[0]
    return "".join(f"&#{ord(character)};" for character in html5.get(name, "")) or f"&amp;{name}"
