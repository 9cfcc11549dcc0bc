"""Measures where a span's characters stand on their page, one quadrilateral for each line."""

import ctypes
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from ..pdf.source import PDFIUM_LOCK
from ..pdf.styles import Styles
from .model import wrong_file

Quad = tuple[complex, complex, complex, complex]
"""Top left, top right, bottom left and bottom right as the text reads, which is Acrobat's order.

A point is x + iy in the page's own space, which neither `/Rotate` nor the page's boxes move.
"""

# In ems. Fonts state heights that are often wild, so these are used unless the ink goes further.
_ASCENT, _DESCENT = 0.85, 0.25
_MAX_GAP = 1.5
_SAME_LINE = 0.45


class _Strip(NamedTuple):
    """Characters on one line, in coordinates turned so that `direction` points to the right."""

    direction: complex
    size: float
    baseline: float
    left: float
    right: float
    bottom: float
    top: float

    def joined(self, other: "_Strip") -> "_Strip | None":
        size = min(self.size, other.size)
        if (
            abs(other.direction - self.direction) > 1e-4
            or abs(other.baseline - self.baseline) > _SAME_LINE * size
            or max(self.size, other.size) > 1.6 * size
            or max(other.left - self.right, self.left - other.right) > _MAX_GAP * size
        ):
            return None
        return self._replace(
            left=min(self.left, other.left),
            right=max(self.right, other.right),
            bottom=min(self.bottom, other.bottom),
            top=max(self.top, other.top),
        )

    def quad(self) -> Quad:
        a, b, c, d = (
            complex(x, y) * self.direction
            for y in (self.top, self.bottom)
            for x in (self.left, self.right)
        )
        return a, b, c, d


class Ruler:
    """The characters of one page."""

    def __init__(self, textpage: Any) -> None:
        self._textpage = textpage
        self._styles = Styles(textpage, {})
        self._drawn: dict[bytes, tuple[complex, float]] = {}

    def quads(self, ranges: Sequence[tuple[int, int]], *, runs_on: bool) -> list[Quad]:
        """With `runs_on`, the span goes on to another page."""
        strips: list[_Strip] = []
        for number, (start, end) in enumerate(ranges, 1):
            if end > pdfium.FPDFText_CountChars(self._textpage):
                raise wrong_file()
            # The reader drops a hyphen that only breaks a word, but it is part of what is seen.
            broken = (runs_on or number < len(ranges)) and self._is_hyphen(end)
            for index in range(start, end + broken):
                if self._is_space(index):
                    continue
                strip = self._measure(index)
                if strips and (joined := strips[-1].joined(strip)):
                    strips[-1] = joined
                else:
                    strips.append(strip)
        return [strip.quad() for strip in strips]

    def _is_hyphen(self, index: int) -> bool:
        return pdfium.FPDFText_GetUnicode(self._textpage, index) in (0x02, 0x2D, 0xAD, 0x2010)

    def _is_space(self, index: int) -> bool:
        generated = pdfium.FPDFText_IsGenerated(self._textpage, index) == 1
        return bool(generated or pdfium.FPDFText_GetUnicode(self._textpage, index) == 0x20)

    def _measure(self, index: int) -> _Strip:
        textpage, box = self._textpage, pdfium.FS_RECTF()
        direction, size = self._style(index)
        x, y, left, right, bottom, top = (ctypes.c_double() for _ in range(6))
        pdfium.FPDFText_GetCharOrigin(textpage, index, x, y)
        pdfium.FPDFText_GetLooseCharBox(textpage, index, box)
        pdfium.FPDFText_GetCharBox(textpage, index, left, right, bottom, top)
        baseline = (complex(x.value, y.value) / direction).imag
        room = [p.real for p in _corners(box.left, box.right, box.bottom, box.top, direction)]
        ink = [
            p.imag for p in _corners(left.value, right.value, bottom.value, top.value, direction)
        ]
        heights = (baseline - _DESCENT * size, baseline + _ASCENT * size, *ink)
        return _Strip(direction, size, baseline, min(room), max(room), min(heights), max(heights))

    def _style(self, index: int) -> tuple[complex, float]:
        """The direction of writing and the type size, which hold for all that is drawn at once."""
        key = bytes(pdfium.FPDFText_GetTextObject(self._textpage, index))
        if key not in self._drawn:
            style, matrix = self._styles.at(index), pdfium.FS_MATRIX()
            pdfium.FPDFText_GetMatrix(self._textpage, index, matrix)
            angle = math.atan2(matrix.b, matrix.a)
            if pdfium.FPDFText_GetFontSize(self._textpage, index) < 0:
                angle += math.pi
            self._drawn[key] = complex(math.cos(angle), math.sin(angle)), style.size
        return self._drawn[key]


@contextmanager
def ruler(document: Any, index: int) -> Iterator[Ruler]:
    """Loads the page as the reader does, so that its characters have the same indexes."""
    with PDFIUM_LOCK:
        page = pdfium.FPDF_LoadPage(document, index)
        if not page:
            raise wrong_file()
        pdfium.FPDFPage_SetRotation(page, 0)
        textpage = pdfium.FPDFText_LoadPage(page)
        try:
            yield Ruler(textpage)
        finally:
            pdfium.FPDFText_ClosePage(textpage)
            pdfium.FPDF_ClosePage(page)


def _corners(left: float, right: float, low: float, high: float, turn: complex) -> list[complex]:
    return [complex(x, y) / turn for x in (left, right) for y in (low, high)]
