"""OpenDocument text and presentations, whose elements map almost one to one onto HTML's."""

from collections.abc import Iterator
from functools import partial
from html import escape

from lxml.etree import QName, _Element

from browser_lookup.document.content import Content
from browser_lookup.read.formats.failures import damaged
from browser_lookup.read.formats.office.markup import blocks_of, slide_heading
from browser_lookup.read.formats.office.package import Package, attribute

_TAGS = {"list-item": "li", "table": "table", "table-header-rows": "thead", "table-row": "tr"}
_CHARACTERS = {"tab": " ", "line-break": "<br>"}
_UNSEEN = frozenset(
    (
        "annotation",
        "tracked-changes",
        "covered-table-cell",
        "desc",
        "title",
        "binary-data",
        "index-title-template",
        "note-citation",
        "script",
        "forms",
    )
)
_UNSEEN_FRAMES = ("title", "page-number", "footer", "date-time")
_MOST_REPEATS = 50


def read(package: Package) -> Content:
    content = package.xml("content.xml")
    if (body := content.find("{*}body")) is None:
        if b"-template" in package.read("mimetype"):  # it may hold nothing but styles
            return Content(())
        raise damaged("OpenDocument file")
    converter = _Converter(package, content)
    html = "".join(converter.html(body))
    return Content(blocks_of(html + "".join(converter.footnotes)))


def _count(element: _Element, name: str) -> int:
    value = attribute(element, name)
    return min(int(value[:9]), _MOST_REPEATS) if value.isdecimal() else 1


class _Converter:
    def __init__(self, package: Package, content: _Element) -> None:
        self._package = package
        self.footnotes: list[str] = []
        self._slides = 0
        self._numbered: set[str] = set()
        self._raised: set[str] = set()
        self._hidden: set[str] = set()
        for sheet in (package.xml("styles.xml"), content):
            for style in sheet.iter("{*}style", "{*}list-style"):
                self._learn(style)

    def _learn(self, style: _Element) -> None:
        name = attribute(style, "name")
        for properties in style.iterchildren("{*}*"):
            says = partial(attribute, properties)
            if QName(properties).localname == "list-level-style-number" and says("level") == "1":
                self._numbered.add(name)
            if says("text-position").startswith(("super", *"123456789")):
                self._raised.add(name)
            if says("visibility") == "hidden" or says("display") == "none":
                self._hidden.add(name)

    def html(self, element: _Element) -> Iterator[str]:
        name, style = QName(element).localname, attribute(element, "style-name")
        self._slides += name == "page"
        if (
            name in _UNSEEN
            or style in self._hidden
            or attribute(element, "class") in _UNSEEN_FRAMES
        ):
            return
        if name in _CHARACTERS or name == "s":
            yield _CHARACTERS.get(name) or " " * _count(element, "c")
        elif name == "note":
            mark = f"[{escape(element.findtext('{*}note-citation', ''))}]"
            words = "".join(
                part for p in element.iterfind(".//{*}p") for part in (" ", *self._inside(p))
            )
            self.footnotes.append(f"<p>{mark}{words}</p>")
            yield mark
        elif name == "object":  # a chart holds its figures as a table
            inner = attribute(element, "href").removeprefix("./").rstrip("/")
            chart = self._package.xml(f"{inner}/content.xml").find("{*}body/{*}chart//{*}table")
            yield from (
                () if chart is None or chart.find(".//{*}object") is not None else self.html(chart)
            )
        elif name == "page":
            titles = (frame for frame in element if attribute(frame, "class") == "title")
            lines = ("".join(p.itertext()) for frame in titles for p in frame.iter("{*}p"))
            yield slide_heading(self._slides, " ".join(lines))
            yield from self._inside(element)
        elif name == "notes":
            if "".join(element.itertext()).strip():
                yield from ("<p>Speaker's notes:</p>", *self._inside(element))
        elif tag := self._tag(element, name, style):
            whole = f"<{tag}>{''.join(self._inside(element))}</{tag.partition(' ')[0]}>"
            # Repeats inside repeats would let a small file stand for an endless one.
            is_innermost = name == "table-cell" and element.find(".//{*}table-cell") is None
            yield whole * (_count(element, "number-columns-repeated") if is_innermost else 1)
        else:
            yield from self._inside(element)

    def _inside(self, element: _Element) -> Iterator[str]:
        yield escape(element.text or "")
        for child in element:
            if isinstance(child.tag, str):
                yield from self.html(child)
            yield escape(child.tail or "")

    def _tag(self, element: _Element, name: str, style: str) -> str:
        """With its attributes."""
        match name:
            case "h":
                return f"h{min(max(_count(element, 'outline-level'), 1), 6)}"
            case "p":
                return "h1" if style == "Title" else "p"
            case "list":
                return "ol" if style in self._numbered else "ul"
            case "span":
                return "sup" if style in self._raised else ""
            case "a":
                return f'a href="{escape(attribute(element, "href"))}"'
            case "table-cell":
                columns, rows = (
                    _count(element, f"number-{way}-spanned") for way in ("columns", "rows")
                )
                return f"td colspan={columns} rowspan={rows}"
        return _TAGS.get(name, "")
