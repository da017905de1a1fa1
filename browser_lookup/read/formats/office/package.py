"""A ZIP package within the limits, and its parts."""

import io
from zipfile import ZipFile

from lxml.etree import XMLParser, _Element, fromstring

from browser_lookup.document.content import Metadata
from browser_lookup.read.formats.failures import locked, past_limit
from browser_lookup.read.limits import MAX_PACKAGE_PARTS, MAX_UNPACKED_BYTES

_ENCRYPTED = 1


class Package:
    def __init__(self, body: bytes) -> None:
        self.body = body
        self._archive = ZipFile(io.BytesIO(body))
        self.names = set(self._archive.namelist())

    def check(self) -> None:
        parts = self._archive.infolist()
        if len(parts) > MAX_PACKAGE_PARTS:
            raise past_limit(f"{MAX_PACKAGE_PARTS:,} parts")
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise past_limit(f"{MAX_UNPACKED_BYTES // 2**20} MB when unpacked")
        if any(part.flag_bits & _ENCRYPTED for part in parts) or b"encryption-data" in self.read(
            "META-INF/manifest.xml"
        ):
            raise locked("file")

    def read(self, name: str) -> bytes:
        return self._archive.read(name) if name in self.names else b""

    def xml(self, name: str) -> _Element:
        """Empty if the part is missing. Its entities are not expanded."""
        parser = XMLParser(resolve_entities=False)
        return fromstring(self.read(name).strip() or b"<missing/>", parser)


def attribute(element: _Element, name: str) -> str:
    """In whichever namespace."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def stated_in(properties: _Element) -> Metadata:
    """All of these formats name the title and the author as Dublin Core does."""
    title, first_author, author = (
        " ".join(properties.findtext(f".//{{*}}{name}", "").split())
        for name in ("title", "initial-creator", "creator")
    )
    return Metadata(title, first_author or author)
