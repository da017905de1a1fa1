"""PDFium's C functions, for calls that are made once for each character or drawn object."""

import ctypes
from array import array
from collections.abc import Callable, Sequence
from ctypes import c_double, c_float, c_int, c_uint, c_void_p
from itertools import repeat
from typing import Any

from pypdfium2 import raw


def _bare(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    """Takes addresses as plain integers and keeps the GIL, which is several times faster."""
    bare: Callable[..., Any] = ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))
    return bare


_origin = _bare(raw.FPDFText_GetCharOrigin, c_int, c_void_p, c_int, c_void_p, c_void_p)
_box = _bare(raw.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)
_matrix = _bare(raw.FPDFText_GetMatrix, c_int, c_void_p, c_int, c_void_p)
code_point = _bare(raw.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
font_size = _bare(raw.FPDFText_GetFontSize, c_double, c_void_p, c_int)
text_object = _bare(raw.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
font_of = _bare(raw.FPDFTextObj_GetFont, c_void_p, c_void_p)
_bounds = _bare(raw.FPDFPageObj_GetBounds, c_int, *[c_void_p] * 5)
_page_object = _bare(raw.FPDFPage_GetObject, c_void_p, c_void_p, c_int)
object_type = _bare(raw.FPDFPageObj_GetType, c_int, c_void_p)


def address(handle: Any) -> int:
    return ctypes.cast(handle.raw, c_void_p).value or 0


def objects_of(page: Any) -> list[int]:
    return list(map(_page_object, repeat(address(page)), range(raw.FPDFPage_CountObjects(page))))


def bounds(drawn: Any) -> list[float]:
    """Left, bottom, right, top."""
    sides = array("f", [0]) * 4
    _bounds(drawn, *_slots(sides, 1))
    return sides.tolist()


def _slots(values: "array[float]", each: int) -> range:
    start, length = values.buffer_info()
    return range(start, start + length * values.itemsize, each * values.itemsize)


def origins(text_page: int, count: int) -> tuple[list[float], list[float]]:
    xs, ys = array("d", [0]) * count, array("d", [0]) * count
    all(map(_origin, repeat(text_page), range(count), _slots(xs, 1), _slots(ys, 1)))
    return xs.tolist(), ys.tolist()


def box_sides(text_page: int, characters: Sequence[int], side: int) -> list[float]:
    """`side` counts left, top, right, bottom."""
    boxes = array("f", [0]) * (4 * len(characters))
    list(map(_box, repeat(text_page), characters, _slots(boxes, 4)))
    return boxes[side::4].tolist()


def matrix(text_page: int, character: int) -> list[float]:
    values = (c_float * 6)()
    _matrix(text_page, character, values)
    return values[:4]


def font_traits(font: int) -> tuple[str, int]:
    """Its name and its weight."""
    handle, name = ctypes.cast(font, raw.FPDF_FONT), ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(handle, name, len(name))
    return name.value.decode("latin-1"), raw.FPDFFont_GetWeight(handle)
