"""XML as services send it, which is not always well-formed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from browser_lookup.read.formats.references import mend_references

if TYPE_CHECKING:
    from lxml.etree import _Element


def xml_root(body: bytes) -> _Element | None:
    """None when nothing can be made of it."""
    from lxml import etree

    mended = mend_references(body.lstrip().decode("latin-1")).encode("latin-1")
    try:
        root = etree.fromstring(mended, etree.XMLParser(resolve_entities=False, recover=True))
        if root is not None:  # recovery can leave text that raises only once it is read
            etree.tostring(root, encoding="unicode")
    except (etree.XMLSyntaxError, UnicodeDecodeError):
        return None
    return root
