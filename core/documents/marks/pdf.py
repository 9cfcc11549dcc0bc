"""Marks a PDF: PDFium says where the words stand, and pypdf makes the annotations."""

import ctypes
import io
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import pypdfium2.raw as pdfium

from ...errors import DamagedError
from ...progress import Progress
from ..model import Document, Origin
from ..pdf.source import PDFIUM_LOCK, open_pdf
from .model import Earlier, Mark, Marked, pruning_warnings, shown_span, with_instruction, wrong_file
from .pdf_notes import Note, annotate
from .pdf_quads import ruler
from .pdf_update import Update

_MAY_COMMENT = 1 << 5  # ISO 32000-1, table 22.

# Without a handler, Python prints pypdf's remarks on each small flaw that it reads past.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def mark_pdf(
    original: bytes,
    document: Document,
    marks: Sequence[Mark],
    password: str | None,
    progress: Progress,
    *,
    prune: bool,
) -> Marked:
    spans: dict[int, list[tuple[Mark, list[Origin]]]] = defaultdict(list)
    for mark in marks:
        sentence = document.sentences[mark.sentence]
        origins = document.blocks[sentence.block].origins(*shown_span(mark, sentence))
        for page in {origin.node for origin in origins}:
            spans[page].append((mark, origins))

    notes: dict[int, list[Note]] = defaultdict(list)
    placed = set()
    with open_pdf(original, password) as (source, pages):
        if pages != document.pages:
            raise wrong_file()
        for page in sorted(spans):
            progress("Marking", page / pages)
            with ruler(source, page) as characters:
                for mark, origins in spans[page]:
                    ranges = [(one.start, one.end) for one in origins if one.node == page]
                    if quads := characters.quads(ranges, runs_on=origins[-1].node != page):
                        notes[page].append(
                            Note(quads, with_instruction(mark.note, mark.replacement))
                        )
                        placed.add(mark)
        with PDFIUM_LOCK:
            may_comment = pdfium.FPDF_GetDocUserPermissions(source) & _MAY_COMMENT
            signed = _is_signed(source)

    data, earlier = _written(original, notes, password, prune)
    warnings = []
    if lost := len(marks) - len(placed):
        warnings.append(f"Some marks ({lost}) have no place on a page; see the HTML report.")
    if prune:
        warnings += pruning_warnings(earlier)
    if not may_comment and (notes or earlier):
        warnings.append(
            "This PDF does not permit comments, so a viewer may not let you edit or delete ours."
        )
    if signed and data != original:
        warnings.append("This PDF is signed; a viewer will say that the marked copy has changed.")
    return Marked(data, tuple(warnings))


def _is_signed(source: Any) -> bool:
    """PDFium counts every signature field, even one that is still waiting to be signed."""
    count = pdfium.FPDF_GetSignatureCount(source)
    fields = (pdfium.FPDF_GetSignatureObject(source, index) for index in range(count))
    return any(pdfium.FPDFSignatureObj_GetContents(field, None, 0) for field in fields)


def _written(
    original: bytes, notes: dict[int, list[Note]], password: str | None, prune: bool
) -> tuple[bytes, list[Earlier]]:
    """The marked file, and the notes of ours that it already had."""
    for base in _bases(original, password):
        with suppress(Exception):  # pypdf lets many kinds of error through on a damaged file.
            update = Update(base, password)
            pages = update.reader.pages
            done = {
                page: annotate(update, pages[page], notes.get(page, ()), prune=prune)
                for page in sorted({*notes, *(range(len(pages)) if prune else ())})
            }
            earlier = [old for page in done.values() for old in page.earlier]
            counts = {page: total for page, (total, _) in done.items() if total is not None}
            if not counts:
                return original, earlier
            if _has_annotations(data := update.save(), password, len(pages), counts):
                return data, earlier
    if notes:
        raise DamagedError("PDF")
    return original, []


def _bases(original: bytes, password: str | None) -> Iterator[bytes]:
    """The file, and if that is too damaged to add to, PDFium's repair, which keeps its keys."""
    yield original
    repaired = io.BytesIO()

    def write(_: object, block: int, size: int) -> bool:
        repaired.write(ctypes.string_at(block, size))
        return True

    output = pdfium.FPDF_FILEWRITE(version=1)
    output.WriteBlock = type(output.WriteBlock)(write)
    with open_pdf(original, password) as (source, _), PDFIUM_LOCK:
        pdfium.FPDF_SaveAsCopy(source, output, pdfium.FPDF_NO_INCREMENTAL)
    yield repaired.getvalue()


def _has_annotations(data: bytes, password: str | None, pages: int, counts: dict[int, int]) -> bool:
    """Whether PDFium, with no need to repair the result, finds on each page what pypdf wrote."""
    with open_pdf(data, password) as (result, found):
        with PDFIUM_LOCK:
            if found != pages or not pdfium.FPDF_DocumentHasValidCrossReferenceTable(result):
                return False
        for index, count in counts.items():
            with PDFIUM_LOCK:
                page = pdfium.FPDF_LoadPage(result, index)
                found = pdfium.FPDFPage_GetAnnotCount(page)
                pdfium.FPDF_ClosePage(page)
            if found != count:
                return False
    return True
