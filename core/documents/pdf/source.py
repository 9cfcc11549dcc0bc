"""Opens a PDF with PDFium and takes the visible lines off each page."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2.raw as pdfium

from ...errors import DamagedError, DocumentError, PasswordError
from ...progress import Progress
from ..limits import check_pages, check_words
from .backdrop import Backdrop
from .characters import read_characters
from .lines import join_runs
from .page import Page, usual_size
from .runs import Box, Run, RunFinder
from .styles import Font

# PDFium is not thread-safe, even across documents. The lock is given up between pages, so that a
# long book does not hold up another visitor.
PDFIUM_LOCK = threading.RLock()

SPARSE = 200  # Characters: so few may be only a stamp or a running head on a scanned page.
_MIN_FONT_SIZE = 1.5
_OUTLINED_SHAPES = 150
_SHORT_ANSWER = 32  # Bytes of UTF-16.


def read_pages(data: bytes, password: str | None, progress: Progress) -> list[Page]:
    pages: list[Page] = []
    fonts: dict[bytes, Font] = {}
    words = 0
    with open_pdf(data, password) as (document, count):
        check_pages(count)
        held = None
        try:
            for index in range(count):
                if index % 10 == 0:
                    progress("Reading pages", index / count)
                with PDFIUM_LOCK:
                    # Fonts stay loaded while a page uses them, so the last page is closed late.
                    previous, held = held, pdfium.FPDF_LoadPage(document, index)
                    pdfium.FPDF_ClosePage(previous)
                    page = _read_page(held, index, fonts) if held else Page(index, unreadable=True)
                words += sum(line.text.count(" ") + 1 for line in page.lines)
                check_words(words)
                pages.append(page)
        finally:
            with PDFIUM_LOCK:
                pdfium.FPDF_ClosePage(held)
    return pages


@contextmanager
def open_pdf(data: bytes, password: str | None) -> Iterator[tuple[Any, int]]:
    with PDFIUM_LOCK:
        # A password given for another file of a batch must not lock out one that needs none.
        document = pdfium.FPDF_LoadMemDocument64(data, len(data), None)
        if not document and password and pdfium.FPDF_GetLastError() == pdfium.FPDF_ERR_PASSWORD:
            secret = password.encode("utf-8", "replace")
            document = pdfium.FPDF_LoadMemDocument64(data, len(data), secret)
        if not document:
            raise _refusal(pdfium.FPDF_GetLastError(), password)
        count = pdfium.FPDF_GetPageCount(document)
    try:
        yield document, count
    finally:
        with PDFIUM_LOCK:
            pdfium.FPDF_CloseDocument(document)


def _refusal(code: int, password: str | None) -> DocumentError:
    if code == pdfium.FPDF_ERR_PASSWORD and password:
        return PasswordError("That password does not open this PDF; check it and try again.")
    if code == pdfium.FPDF_ERR_PASSWORD:
        return PasswordError("This PDF needs a password; give it, or use a copy saved without one.")
    if code == pdfium.FPDF_ERR_SECURITY:
        return DocumentError(
            "This PDF is locked by a certificate or rights management; use an unprotected copy."
        )
    return DamagedError("PDF")


def _read_page(handle: Any, index: int, fonts: dict[bytes, Font]) -> Page:
    pdfium.FPDFPage_SetRotation(handle, 0)
    edges = pdfium.FS_RECTF()
    pdfium.FPDF_GetPageBoundingBox(handle, edges)
    box = (edges.left, edges.bottom, edges.right, edges.top)
    textpage = pdfium.FPDFText_LoadPage(handle)
    if not textpage:
        return Page(index, unreadable=True)
    try:
        text = read_characters(textpage)
        runs = RunFinder(textpage, text, box, fonts).find()
    finally:
        pdfium.FPDFText_ClosePage(textpage)
    backdrop = Backdrop(handle, box)
    runs = _visible(runs, box, backdrop)
    page = _lay_out(runs, text, index, box)
    page.filled_in = _is_filled_in(handle)
    if _length(runs) < SPARSE:
        page.pictured = backdrop.pictured()
        page.unreadable = not runs and len(backdrop.shapes) > _OUTLINED_SHAPES
    return page


def _is_filled_in(handle: Any) -> bool:
    """Whether a form field holds more than a tick, a date or a short name."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(handle)):
        annotation = pdfium.FPDFPage_GetAnnot(handle, index)
        size = pdfium.FPDFAnnot_GetStringValue(annotation, b"V", None, 0)
        pdfium.FPDFPage_CloseAnnot(annotation)
        if size > _SHORT_ANSWER:
            return True
    return False


def _lay_out(runs: list[Run], text: str, index: int, box: Box) -> Page:
    lengths: Counter[int | None] = Counter()
    for run in runs:
        lengths[run.style.turn] += run.end - run.start
    turns = [turn for turn, _ in lengths.most_common(2)] or [0]
    lines = [
        join_runs([run for run in runs if run.style.turn == turn], text, index) for turn in turns
    ]
    page = Page(index, *_extent(box, turns[0]), lines[0])
    # A line or two at right angles is a stamp, an axis label or a landscape page's running head.
    if len(lines) > 1 and len(lines[1]) > 2 and lengths[turns[1]] > SPARSE / 2:
        page.turned = lines[1]
    if any(run.style.ink == "none" for run in runs):
        # OCR guesses each line's size afresh.
        size = usual_size(page.lines)
        for line in page.lines:
            if 0.6 * size < line.size < 1.4 * size:
                line.size = size
    return page


def _visible(runs: list[Run], box: Box, backdrop: Backdrop) -> list[Run]:
    """Leave out hidden and diagonal text, but keep the unpainted text that OCR lays on a scan."""
    shown, unpainted = [], []
    for run in runs:
        _, size, turn, ink = run.style
        width, height = _extent(box, turn)
        on_page = -1e5 < run.left < width and 0 < run.right < 1e5 and 0 < run.y < height + size / 2
        if turn is None or not on_page or not _MIN_FONT_SIZE <= size < 1e4:
            continue
        if ink == "none":
            unpainted.append(run)
        elif ink != "white" or backdrop.lies_under(run):
            shown.append(run)
    if unpainted and _length(shown) < min(SPARSE, _length(unpainted)):
        shown += [run for run in unpainted if backdrop.lies_under(run, images_only=True)]
    return shown


def _extent(box: Box, turn: int | None) -> tuple[float, float]:
    width, height = box[2] - box[0], box[3] - box[1]
    return (height, width) if turn in (1, 3) else (width, height)


def _length(runs: list[Run]) -> int:
    return sum(run.end - run.start for run in runs)
