"""How a character is drawn: font, size, direction and ink."""

import ctypes
import math
import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import pypdfium2.raw as pdfium

Ink = Literal["dark", "pale", "white", "none"]

_BOLD = re.compile(r"bold|black|heavy|demi|-medi|cmbx|cmb\d|cmssbx|sfbx|sfsx", re.IGNORECASE)
_MONO = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|nimbusmon|cmtt|sftt|txtt|code|cursor(?!y)",
    re.IGNORECASE,
)
_UNPAINTED = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_STROKE, pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
_SKEW = 8  # Degrees by which a line of a crooked scan still counts as level.


@dataclass(eq=False, slots=True)
class Font:
    """`widths` are in ems, learnt as characters are met. `scale` corrects the stated size."""

    bold: bool = False
    mono: bool = False
    scale: float = 1
    widths: dict[str, float] = field(default_factory=lambda: {" ": 0.25})


class TextStyle(NamedTuple):
    """`turn` counts quarter turns anticlockwise, and is None for diagonal text."""

    font: Font
    size: float
    turn: int | None
    ink: Ink


class Styles:
    """Looks up the styles of one page. `fonts` is kept from page to page."""

    def __init__(self, textpage: Any, fonts: dict[bytes, Font]) -> None:
        self._textpage = textpage
        self._named = fonts
        self._fonts: dict[bytes, Font] = {}
        self._matrix = pdfium.FS_MATRIX()
        self._colour = [ctypes.c_uint() for _ in "rgba"]

    def at(self, index: int) -> TextStyle:
        textpage, matrix = self._textpage, self._matrix
        drawn = pdfium.FPDFText_GetTextObject(textpage, index)
        pdfium.FPDFText_GetMatrix(textpage, index, matrix)
        a, b = matrix.a, matrix.b
        stretch = abs(a * matrix.d - b * matrix.c) / (math.hypot(a, b) or 1)
        size = pdfium.FPDFText_GetFontSize(textpage, index) * stretch
        if not math.isfinite(size):
            return TextStyle(Font(), 0, None, "none")
        angle = math.degrees(math.atan2(b, a)) + (180 if size < 0 else 0)
        quarters = round(angle / 90)
        turn = quarters % 4 if abs(angle - 90 * quarters) < _SKEW else None
        font = self._font(pdfium.FPDFTextObj_GetFont(drawn), index, abs(size))
        return TextStyle(font, round(abs(size) * font.scale, 1), turn, self._ink(drawn, index))

    def _ink(self, drawn: Any, index: int) -> Ink:
        mode = pdfium.FPDFTextObj_GetTextRenderMode(drawn)
        if mode in _UNPAINTED:
            return "none"
        paint = pdfium.FPDFText_GetStrokeColor if mode in _STROKED else pdfium.FPDFText_GetFillColor
        red, green, blue, alpha = self._colour
        if not paint(self._textpage, index, red, green, blue, alpha):
            return "dark"
        if not alpha.value:
            return "none"
        darkness = 255 - min(red.value, green.value, blue.value)
        if darkness < 8:
            return "white"
        return "pale" if darkness * alpha.value < 140 * 255 else "dark"

    def _font(self, handle: Any, index: int, size: float) -> Font:
        address = bytes(handle)
        if address not in self._fonts:
            buffer = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
            name = buffer.value.decode("latin-1").rpartition("+")[2]
            font = Font(bool(_BOLD.search(name)), bool(_MONO.search(name)))
            if name:
                font = self._named.setdefault(buffer.value, font)
            else:
                font.scale = self._bitmap_scale(index, size)
            self._fonts[address] = font
        return self._fonts[address]

    def _bitmap_scale(self, index: int, size: float) -> float:
        """A Type 3 font has units of its own, so its stated size can be far from its real one."""
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(self._textpage, index, box)
        extent = max(box.top - box.bottom, box.right - box.left)
        return 10 / size if 0 < 3 * size < extent else 1
