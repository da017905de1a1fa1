"""PowerPoint files: each slide's text, tables, charts and notes."""

import io
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from pptx import Presentation
from pptx.shapes.group import GroupShape

from browser_lookup.document.content import Content
from browser_lookup.read.formats.office.markup import blocks_of, slide_heading
from browser_lookup.read.formats.office.package import Package
from browser_lookup.read.formats.office.survey import figure
from browser_lookup.read.formats.xml import xml_root

_REPEATED = ("SLIDE_NUMBER", "FOOTER", "DATE")
_BULLETED = ("BODY", "OBJECT")


def read(package: Package) -> Content:
    html = []
    for number, slide in enumerate(Presentation(io.BytesIO(package.body)).slides, 1):
        if slide.element.get("show") in ("0", "false"):
            continue
        title = slide.shapes.title
        html.append(slide_heading(number, title.text if title is not None else ""))
        html += _shapes(shape for shape in slide.shapes if shape != title)
        notes = slide.notes_slide.notes_placeholder if slide.has_notes_slide else None
        if notes is not None and notes.text.strip():
            html += ("<p>Speaker's notes:</p>", *_paragraphs(notes.element))
    return Content(blocks_of("".join(html)))


def _shapes(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        role = shape.placeholder_format.type.name if shape.is_placeholder else ""
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif shape.has_text_frame and role not in _REPEATED:
            yield from _paragraphs(shape.element, is_list=role in _BULLETED)
        elif getattr(shape, "has_table", False):
            yield from _table(shape.table, shape.element)
        elif shape.has_chart:
            yield from _chart(shape.chart)
        else:
            yield from _diagram(shape)


def _paragraphs(holder: Any, *, is_list: bool = False) -> Iterator[str]:
    """From the XML, since python-pptx does not say which text is raised."""
    paragraphs = [each for each in holder.iter("{*}p") if "".join(each.itertext()).strip()]
    depth = 0
    for paragraph in paragraphs:
        indent = int(next(iter(paragraph.xpath("a:pPr/@lvl")), 0))
        has_bullet = paragraph.xpath("a:pPr/a:buChar | a:pPr/a:buAutoNum") or (
            is_list and len(paragraphs) > 1 and not paragraph.xpath("a:pPr/a:buNone")
        )
        level = min(indent, 8) + 1 if has_bullet else 0
        yield "<ul>" * (level - depth) + "</ul>" * (depth - level) + ("<li>" if level else "<p>")
        for run in paragraph.xpath("a:r | a:fld | a:br"):
            words = escape(run.text).replace("\v", "<br>")
            yield f"<sup>{words}</sup>" if run.xpath("a:rPr[@baseline > 0]") else words
        depth = level
    yield "</ul>" * depth or "</p>"


def _table(table: Any, element: Any) -> Iterator[str]:
    yield "<table>"
    for number, row in enumerate(element.iter("{*}tr")):
        tag = "th" if table.first_row and not number else "td"
        yield "<tr>"
        for cell in row.xpath("a:tc[not(@hMerge or @vMerge)]"):
            columns, rows = int(cell.get("gridSpan", 1)), int(cell.get("rowSpan", 1))
            yield from (f"<{tag} colspan={columns} rowspan={rows}>", *_paragraphs(cell))
    yield "</table>"


def _chart(chart: Any) -> Iterator[str]:
    """Its figures, as a table. python-pptx does not know every kind of chart."""
    title = chart.chart_title.text_frame.text if chart.has_title else ""
    try:
        plots = [
            (list(plot.categories), [(s.name, _figures(chart, s)) for s in plot.series])
            for plot in chart.plots
        ]
    except (ValueError, NotImplementedError, AttributeError):
        plots = []
    yield f"<p>Chart{': ' if title else ''}{escape(title)}</p>"
    for categories, series in plots:
        yield "<table><tr><th>" + "".join(f"<th>{escape(name)}" for name, _ in series)
        for category, *values in zip(categories, *(values for _, values in series), strict=False):
            yield "<tr><td>" + "<td>".join((escape(category), *values))
        yield "</table>"


def _figures(chart: Any, series: Any) -> list[str]:
    # python-pptx does not give a series's number format.
    own = f".//c:ser[c:idx/@val={series.index}]"
    code = chart.element.xpath(f"string(({own}/c:val | {own}/c:yVal)//c:formatCode)")
    return ["" if each is None else figure(each, code) for each in series.values]


def _diagram(shape: Any) -> Iterator[str]:
    """SmartArt keeps its words in a part of its own."""
    for link in shape.element.xpath(".//*[local-name()='relIds']/@r:dm"):
        if (data := xml_root(shape.part.related_part(link).blob)) is not None:
            texts = ("".join(paragraph.itertext()) for paragraph in data.iter("{*}p"))
            yield f"<ul>{''.join(f'<li>{escape(text)}' for text in texts)}</ul>"
