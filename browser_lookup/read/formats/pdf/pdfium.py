"""PDFium's C functions, for calls that are made once for each character or drawn object.

Converting arguments is most of a call's cost, so these declare none. Give them only small
integers and pointers: an address given as an integer would be cut to 32 bits.
"""

import ctypes
from array import array
from collections.abc import Iterator, Sequence
from ctypes import byref, c_char, c_double, c_int, c_uint, c_void_p
from functools import cache
from itertools import repeat
from typing import Any, TypeAlias

from pypdfium2 import raw

Pointer: TypeAlias = Any

_SLOT_BYTES = 16
_SLOTS = 4096


def _bare(function: Any, result: Any) -> Any:
    bare: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(result))  # which keeps the GIL
    bare.argtypes = None
    return bare


_origin = _bare(raw.FPDFText_GetCharOrigin, c_int)
_box = _bare(raw.FPDFText_GetLooseCharBox, c_int)
_matrix = _bare(raw.FPDFText_GetMatrix, c_int)
_bounds = _bare(raw.FPDFPageObj_GetBounds, c_int)
_page_object = _bare(raw.FPDFPage_GetObject, c_void_p)
_form_object = _bare(raw.FPDFFormObj_GetObject, c_void_p)
_object_type = _bare(raw.FPDFPageObj_GetType, c_int)
_font = _bare(raw.FPDFTextObj_GetFont, c_void_p)
code_point = _bare(raw.FPDFText_GetUnicode, c_uint)
font_size = _bare(raw.FPDFText_GetFontSize, c_double)
text_object = _bare(raw.FPDFText_GetTextObject, c_void_p)


@cache
def _scratch() -> tuple[memoryview, list[Pointer], list[Pointer]]:
    """Room for results, with a pointer to each slot and to its second half."""
    room = (c_char * (_SLOTS * _SLOT_BYTES))()
    halves = list(map(byref, repeat(room), range(0, len(room), _SLOT_BYTES // 2)))
    return memoryview(room).cast("B"), halves[::2], halves[1::2]


def _batches(characters: Sequence[int]) -> Iterator[Sequence[int]]:
    return (characters[at : at + _SLOTS] for at in range(0, len(characters), _SLOTS))


def pointer(handle: Any) -> Pointer:
    return byref(handle.raw.contents)


def objects_of(page: Any) -> list[int]:
    """Their addresses."""
    return list(map(_page_object, repeat(pointer(page)), range(raw.FPDFPage_CountObjects(page))))


def objects_in(form: int) -> list[int]:
    count = raw.FPDFFormObj_CountObjects(handle := ctypes.cast(form, raw.FPDF_PAGEOBJECT))
    return list(map(_form_object, repeat(handle), range(count)))


def object_types(objects: list[int]) -> Iterator[int]:
    return map(_object_type, map(c_void_p, objects))


def bounds(drawn: int) -> list[float]:
    """Left, bottom, right, top."""
    room, slots, _ = _scratch()
    _bounds(c_void_p(drawn), *slots[:4])
    return list(room.cast("f")[:16:4])


def origins(text_page: Pointer, count: int) -> "tuple[array[float], array[float]]":
    room, slots, halves = _scratch()
    points = array("d")
    for batch in _batches(range(count)):
        all(map(_origin, repeat(text_page), batch, slots, halves))
        points.frombytes(room[: _SLOT_BYTES * len(batch)])
    return points[::2], points[1::2]


def box_sides(text_page: Pointer, characters: Sequence[int], side: int) -> list[float]:
    """`side` counts left, top, right, bottom."""
    room, slots, _ = _scratch()
    sides: list[float] = []
    for batch in _batches(characters):
        all(map(_box, repeat(text_page), batch, slots))
        sides += room.cast("f")[side : 4 * len(batch) : 4].tolist()
    return sides


def matrix(text_page: Pointer, character: int) -> list[float]:
    """Without its translation."""
    room, slots, _ = _scratch()
    _matrix(text_page, character, slots[0])
    return list(room.cast("f")[:4])


def font_of(drawn: int | None) -> int:
    return _font(c_void_p(drawn)) or 0


def font_traits(font: int) -> tuple[str, int]:
    """Its name and its weight. PDFium takes a null pointer for no font."""
    handle, name = ctypes.cast(font, raw.FPDF_FONT), ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(handle, name, len(name))
    return name.value.decode("latin-1"), raw.FPDFFont_GetWeight(handle)
