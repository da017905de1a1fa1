"""What a page holds besides its text: drawn lines, and the values of a form."""

import ctypes
from bisect import bisect
from collections.abc import Iterator
from ctypes import c_float, c_int
from itertools import pairwise
from typing import Any

import pypdfium2
from pypdfium2 import raw

from browser_lookup.read.formats.pdf import pdfium
from browser_lookup.read.formats.pdf.orientation import Orientation
from browser_lookup.read.formats.pdf.strands import Ruling, Strand

_THICKEST = 3
_WIDEST_UNDERSCORE = 8
_MOST_PATHS = 8_000
"""A page with more is a map or a chart."""
_MOST_SEGMENTS = 600
_DEEPEST_FORM = 4
_FIELD_SIZE = 10
_PASSWORD_FLAG = 1 << 13
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW

_Box = tuple[float, float, float, float]


def rules_of(page: Any, orientation: Orientation) -> tuple[list[Ruling], list[Ruling]]:
    """The level ones and the upright ones."""
    level, upright = [], []
    paths = list(_paths(pdfium.objects_of(page), None, 0))
    for path, outer in paths if len(paths) <= _MOST_PATHS else ():
        for box in _strokes(path):
            left, top, right, bottom = orientation.box(*(outer.on_rect(*box) if outer else box))
            if bottom - top <= _THICKEST < right - left:
                level.append(Ruling((top + bottom) / 2, left, right))
            elif right - left <= _THICKEST < bottom - top:
                upright.append(Ruling((left + right) / 2, top, bottom))
    return _unbroken(level), _unbroken(upright)


def _paths(objects: list[int], outer: Any, depth: int) -> Iterator[tuple[int, Any]]:
    for drawn, kind in zip(objects, pdfium.object_types(objects), strict=True):
        if kind == raw.FPDF_PAGEOBJ_PATH:
            yield drawn, outer
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            form = ctypes.cast(drawn, raw.FPDF_PAGEOBJECT)
            matrix = _matrix(form).multiply(outer) if outer else _matrix(form)
            yield from _paths(pdfium.objects_in(drawn), matrix, depth + 1)


def _matrix(drawn: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(drawn, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _strokes(drawn: int) -> Iterator[_Box]:
    """The box of each straight stroke, or of each filled shape."""
    left, bottom, right, top = pdfium.bounds(drawn)
    path = ctypes.cast(drawn, raw.FPDF_PAGEOBJECT)
    segments = raw.FPDFPath_CountSegments(path)
    if segments <= 5 and min(right - left, top - bottom) <= _THICKEST:
        yield left, bottom, right, top
        return
    is_stroked = c_int()
    raw.FPDFPath_GetDrawMode(path, c_int(), is_stroked)
    if segments > _MOST_SEGMENTS or (segments <= 5 and not is_stroked):
        return
    matrix, x, y = _matrix(path), c_float(), c_float()
    shapes: list[list[tuple[float, float]]] = [[]]
    for number in range(segments):
        segment = raw.FPDFPath_GetPathSegment(path, number)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            shapes.append([])
        shapes[-1].append(matrix.on_point(x.value, y.value))
    for shape in shapes:
        if is_stroked:
            yield from ((*start, *end) for start, end in pairwise(shape))
        elif len(shape) > 3:
            xs, ys = zip(*shape, strict=True)
            yield min(xs), min(ys), max(xs), max(ys)


def _unbroken(strokes: list[Ruling]) -> list[Ruling]:
    """Tables are often drawn one cell's edge at a time, and borders twice."""
    strokes.sort(key=lambda stroke: stroke.at)
    for before, stroke in pairwise(strokes):
        if stroke.at - before.at <= _THICKEST:
            stroke.at = before.at
    rules: list[Ruling] = []
    for stroke in sorted(strokes, key=lambda stroke: (stroke.at, stroke.start)):
        if rules and rules[-1].at == stroke.at and stroke.start <= rules[-1].end + _THICKEST:
            rules[-1].end = max(rules[-1].end, stroke.end)
        else:
            rules.append(stroke)
    return rules


def with_underscores(strands: list[Strand], level: list[Ruling]) -> None:
    """TeX draws one as a short rule between two words, which this makes one word."""
    short = [rule for rule in level if rule.end - rule.start < _WIDEST_UNDERSCORE]
    heights = [rule.at for rule in short]
    for strand in strands if short else ():
        near = bisect(heights, strand.base - _THICKEST), bisect(heights, strand.base + _THICKEST)
        for rule in short[slice(*near)]:
            at = bisect(strand.words, (rule.start,))
            if 0 < at < len(strand.words):
                (left, end, head), (start, right, tail) = strand.words[at - 1 : at + 1]
                if abs(rule.start - end) < 2 and abs(start - rule.end) < 2:
                    strand.words[at - 1 : at + 1] = [(left, right, f"{head}_{tail}")]


def filled_in(pdf: Any, page: Any, orientation: Orientation, printed: list[Strand]) -> list[Strand]:
    """The values of fields, and what was typed onto the page, each in line with its label."""
    values = []
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        if annotation and (text := " ".join(_value(pdf, annotation).split())):
            rect = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, rect)
            left, top, right, bottom = orientation.box(rect.left, rect.bottom, rect.right, rect.top)
            right = min(right, left + len(text) * _FIELD_SIZE / 2)
            base = min(top + _FIELD_SIZE * 1.2, (top + bottom + _FIELD_SIZE * 0.7) / 2)
            value = Strand([(left + 2, right, text)], left + 2, right, base, _FIELD_SIZE, 0)
            if printed:
                label = min(printed, key=lambda strand: _distance(strand, value))
                value.order, value.size = label.order, label.size
                value.base = label.base if top < label.base < bottom + 2 else base
            values.append(value)
        raw.FPDFPage_CloseAnnot(annotation)
    return values


def _distance(label: Strand, value: Strand) -> float:
    return 20 * abs(label.base - value.base) + abs(label.right - value.left)


def _value(pdf: Any, annotation: Any) -> str:
    subtype, form = raw.FPDFAnnot_GetSubtype(annotation), pdf.formenv
    if subtype == raw.FPDF_ANNOT_LINK or raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return ""
    if subtype == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if subtype != raw.FPDF_ANNOT_WIDGET or not form:
        return ""
    kind = raw.FPDFAnnot_GetFormFieldType(form, annotation)
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
        return "☑" if raw.FPDFAnnot_IsChecked(form, annotation) else "☐"
    if kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
        options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
        chosen = [n for n in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, n)]
        if chosen:
            return ", ".join(
                _string(raw.FPDFAnnot_GetOptionLabel, form, annotation, n) for n in chosen
            )
    if raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & _PASSWORD_FLAG:
        return ""
    return _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)


def _string(getter: Any, *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = (raw.FPDF_WCHAR * (size // 2))()
    getter(*arguments, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
