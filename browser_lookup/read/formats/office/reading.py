"""Tells the formats apart, and has each read by its own module."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from browser_lookup.document.content import Content
from browser_lookup.errors import LookupFailure
from browser_lookup.read.document import Document
from browser_lookup.read.formats.failures import damaged, locked, unsupported
from browser_lookup.read.formats.office.package import Package, stated_in
from browser_lookup.read.formats.sniffing import ZIP

_OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
# By a part of the type that the package declares: what the file is called, and its module.
_FORMATS = {
    "wordprocessingml.document.main": ("Word file", "word"),
    "wordprocessingml.template.main": ("Word file", "word"),
    "ms-word.document.macroEnabled.main": ("Word file", "word"),
    "presentationml.presentation.main": ("presentation", "slides"),
    "ms-powerpoint.presentation.macroEnabled.main": ("presentation", "slides"),
    "spreadsheetml.worksheet": ("spreadsheet", "sheets"),
    "ms-excel.worksheet": ("spreadsheet", "sheets"),
    f"{_OPEN_DOCUMENT}spreadsheet": ("spreadsheet", "sheets"),
    f"{_OPEN_DOCUMENT}text": ("text document", "open_document"),
    f"{_OPEN_DOCUMENT}presentation": ("presentation", "open_document"),
    "application/epub+zip": ("e-book", "books"),
}


def read_office_file(body: bytes, url: str) -> Document:
    return Document(url, _package(body) if body.startswith(ZIP) else _compound_file(body))


def _package(body: bytes) -> Content:
    kind = "file (application/zip)"
    try:
        package = Package(body)
        package.check()
        declared = (package.read("mimetype") or package.read("[Content_Types].xml")).decode(
            "latin-1"
        )
        if not (found := [each for mark, each in _FORMATS.items() if mark in declared]):
            raise unsupported("application/zip")
        kind, module = found[0]
        read: Callable[[Package], Content] = import_module(f".{module}", __package__).read
        content = read(package)
        stated = stated_in(
            package.xml("meta.xml" if "meta.xml" in package.names else "docProps/core.xml")
        )
    except (LookupFailure, MemoryError):
        raise
    except Exception as error:  # each library has its own, and lets those of others through
        raise damaged(kind) from error
    if stated.title or stated.author:
        content = replace(content, metadata=replace(stated, facts=content.metadata.facts))
    return content


def _compound_file(body: bytes) -> Content:
    """Office's container before 2007, in which it still keeps the files that it encrypts."""

    def has_stream(name: str) -> bool:
        return f"{name}\0".encode("utf-16-le") in body

    if has_stream("EncryptedPackage"):
        raise locked("Office file")
    if has_stream("WordDocument"):
        raise unsupported("application/msword (.doc)")
    if has_stream("PowerPoint Document"):
        raise unsupported("application/vnd.ms-powerpoint (.ppt)")
    if not (has_stream("Workbook") or has_stream("Book")):
        raise unsupported("application/x-ole-storage")
    from browser_lookup.read.formats.office.sheets import read_workbook

    return read_workbook(body, {})
