"""EPUB: its chapters, in the order of its spine."""

import posixpath
import re
from urllib.parse import unquote

from browser_lookup.document.blocks import Block
from browser_lookup.document.content import Content
from browser_lookup.document.nesting import nest_sections
from browser_lookup.extract import to_blocks
from browser_lookup.read.formats.failures import damaged, locked
from browser_lookup.read.formats.office.package import Package, stated_in
from browser_lookup.text.decoding import decode_html

# HTML's parser would take XHTML's `<title/>` or `<a id="x"/>` for an element that never ends.
_SELF_CLOSED = re.compile(r"<(?!br\b)([\w:]++)([^<>]*)/>")


def read(package: Package) -> Content:
    listed = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    path = "" if listed is None else listed.get("full-path", "")
    book = package.xml(path)
    files = {
        item.get("id"): posixpath.normpath(
            posixpath.join(posixpath.dirname(path), unquote(item.get("href", "")))
        )
        for item in book.iter("{*}item")
    }
    chapters = dict.fromkeys(files[item.get("idref")] for item in book.iter("{*}itemref"))
    if not chapters or not package.names >= chapters.keys():
        raise damaged("e-book")
    encrypted = package.xml("META-INF/encryption.xml").iter("{*}CipherReference")
    if any(unquote(part.get("URI", "")) in chapters for part in encrypted):
        raise locked("e-book")
    flat: list[Block] = []
    for chapter in chapters:
        flat += to_blocks(_SELF_CLOSED.sub(r"<\1\2></\1>", decode_html(package.read(chapter))))
    return Content(nest_sections(flat), stated_in(book))
