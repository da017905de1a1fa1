"""What the fonts of a page tell about its characters."""

import math
import re
from typing import NamedTuple

from browser_lookup.read.formats.pdf import pdfium

_BOLD = re.compile(
    r"bold|black|heavy|demi|-medi$|-bd|(?:cm|sf|ec)(?:bx|b\d|ssbx|sx)", re.IGNORECASE
)
_MONOSPACED = re.compile(
    r"mono(?!t)|cour|consol|menlo|typewr|code(?<!unicode)|monl|tt\d{1,4}$", re.IGNORECASE
)
# TeX's bitmap fonts have no name and no map to Unicode. These are its encodings OT1 and T1.
_TEX_CODES = dict(
    zip("\x0b\x0c\r\x0e\x0f\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ“”–—ﬀﬁﬂﬃﬄ", strict=True)
)
_TEX_CODE = re.compile(f"[{''.join(_TEX_CODES)}](?!(?<=\r)\n)")
_LETTER = re.compile("[A-Za-z]")
_SAMPLED_CHARACTERS = 200


class FontStyle(NamedTuple):
    size: float
    turns: int
    is_bold: bool
    is_monospaced: bool


class Fonts:
    def __init__(self, text_page: pdfium.Pointer, text: str) -> None:
        self._page, self._text = text_page, text
        self._styles: dict[int, FontStyle] = {}
        self._traits: dict[int, tuple[bool, bool]] = {}

    def decoded(self) -> str:
        """The text, with a character in place of each of TeX's codes."""

        def meant(code: re.Match[str]) -> str:
            font = self._font(code.start())
            return _TEX_CODES[code[0]] if font and not pdfium.font_traits(font)[0] else code[0]

        return _TEX_CODE.sub(meant, self._text)

    def style(self, at: int) -> FontStyle:
        drawn = pdfium.text_object(self._page, at)
        if not (style := self._styles.get(drawn)):
            a, b, c, d = pdfium.matrix(self._page, at)
            size = pdfium.font_size(self._page, at)
            font = pdfium.font_of(drawn)
            if font not in self._traits:
                name, weight = pdfium.font_traits(font)
                self._traits[font] = (
                    (bool(_BOLD.search(name)), bool(_MONOSPACED.search(name)))
                    if name
                    else (weight >= 700, self._has_one_width(font, at))
                )
            height = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
            turns = round(math.atan2(b * size, a * size) / (math.pi / 2)) % 4 if height > 0 else 0
            if height < 2 and drawn:  # a bitmap font has its scale in its glyphs
                top, bottom = (pdfium.box_sides(self._page, (at,), side)[0] for side in (1, 3))
                height = max(height, 1.3 * (top - bottom))
            style = self._styles[drawn] = FontStyle(max(1, height), turns, *self._traits[font])
        return style

    def _font(self, at: int) -> int:
        return pdfium.font_of(pdfium.text_object(self._page, at))

    def _has_one_width(self, font: int, start: int) -> bool:
        found = _LETTER.finditer(self._text, start, start + _SAMPLED_CHARACTERS)
        letters = [*{m[0]: m.start() for m in found if self._font(m.start()) == font}.values()]
        lefts, rights = (pdfium.box_sides(self._page, letters, side) for side in (0, 2))
        widths = [right - left for left, right in zip(lefts, rights, strict=True)]
        return len(widths) > 4 and min(widths) > 0.9 * max(widths)
