"""What is drawn on a page besides text, which decides whether white or unpainted text counts."""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from .runs import Box, Run, upright

_MAX_SHAPES = 5_000
_MAX_DEPTH = 8


class Shape(NamedTuple):
    box: Box
    image: bool


class Backdrop:
    """Looks at the page only when asked, as few pages need it."""

    def __init__(self, page: Any, box: Box) -> None:
        self._page, self._box = page, box

    @cached_property
    def shapes(self) -> list[Shape]:
        count = pdfium.FPDFPage_CountObjects(self._page)
        drawn = (pdfium.FPDFPage_GetObject(self._page, index) for index in range(count))
        return list(islice(_shapes(drawn, pypdfium2.PdfMatrix(), 0), _MAX_SHAPES))

    def pictured(self) -> float:
        """The share of the page that images cover."""
        return min(1, sum(_area(box) for box, image in self.shapes if image) / _area(self._box))

    def lies_under(self, run: Run, *, images_only: bool = False) -> bool:
        x, y = (run.left + run.right) / 2, run.y - 0.3 * run.style.size
        for (left, bottom, right, top), image in self.shapes:
            if image or not images_only:
                x0, y0 = upright(left, bottom, run.style.turn, self._box)
                x1, y1 = upright(right, top, run.style.turn, self._box)
                if min(x0, x1) <= x <= max(x0, x1) and min(y0, y1) <= y <= max(y0, y1):
                    return True
        return False


def _area(box: Box) -> float:
    return max(1, (box[2] - box[0]) * (box[3] - box[1]))


def _shapes(objects: Iterator[Any], matrix: Any, depth: int) -> Iterator[Shape]:
    for drawn in objects:
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            own = pdfium.FS_MATRIX()
            if depth < _MAX_DEPTH and pdfium.FPDFPageObj_GetMatrix(drawn, own):
                inner = pypdfium2.PdfMatrix.from_raw(own).multiply(matrix)
                yield from _shapes(_members(drawn), inner, depth + 1)
        elif kind != pdfium.FPDF_PAGEOBJ_TEXT and (
            kind != pdfium.FPDF_PAGEOBJ_PATH or _is_tinted(drawn)
        ):
            edges = [ctypes.c_float() for _ in range(4)]
            if pdfium.FPDFPageObj_GetBounds(drawn, *edges):
                box = matrix.on_rect(*(edge.value for edge in edges))
                yield Shape(box, kind == pdfium.FPDF_PAGEOBJ_IMAGE)


def _members(form: Any) -> Iterator[Any]:
    for index in range(pdfium.FPDFFormObj_CountObjects(form)):
        yield pdfium.FPDFFormObj_GetObject(form, index)


def _is_tinted(path: Any) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    if not pdfium.FPDFPath_GetDrawMode(path, fill, stroke) or not fill.value:
        return False
    colour = [ctypes.c_uint() for _ in "rgba"]
    if not pdfium.FPDFPageObj_GetFillColor(path, *colour):
        return True  # A gradient or a pattern.
    return colour[3].value > 0 and min(part.value for part in colour[:3]) < 245
