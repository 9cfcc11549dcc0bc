"""Takes a PDF through each step, and says what could not be read."""

import re
from collections import Counter
from itertools import groupby

from ...errors import DamagedError, DocumentError
from ...progress import Progress, silent
from ..limits import check_size
from ..model import Block, Extraction
from .blocks import write_blocks
from .flow import rejoin, share_margins
from .furniture import drop_furniture
from .line_numbers import drop_line_numbers
from .margins import drop_side_heads, place_side_notes, take_side_notes
from .order import read_columns
from .overlays import clear_overlays
from .page import Page, Passage, measure_body
from .paragraphs import read_passages
from .roles import drop_code
from .source import read_pages
from .streams import check_streams

_SCAN_SHARE = 0.4  # Of the page under images, where they are the page and not a figure on it.
_STAMP_WORDS = 12
_MAX_RANGES = 12
_RUN_TOGETHER = re.compile(r"(?<![\w/.])[A-Za-z]{26,}")


def read_pdf(
    data: bytes, *, password: str | None = None, progress: Progress = silent
) -> Extraction:
    """Read a PDF from memory. Origins give the page index and PDFium's character indexes."""
    check_size(len(data))
    intact = check_streams(data)
    pages = read_pages(data, password, progress)
    blocks = write_blocks(_passages(pages))
    progress("Reading pages", 1.0)
    if not blocks:
        raise _why_empty(pages, intact)
    return Extraction(tuple(blocks), tuple(_warnings(pages, blocks, intact)), len(pages))


def _passages(pages: list[Page]) -> list[Passage]:
    body = measure_body(pages)
    clear_overlays(pages, body)
    drop_side_heads(pages, body)
    drop_line_numbers(pages, body)
    drop_furniture(pages, body)
    side_notes = take_side_notes(pages, body)
    columns = [read_columns(page.lines, body) + read_columns(page.turned, body) for page in pages]
    share_margins(pages, columns)
    drop_code([column for found in columns for column in found])
    passages = [passage for found in columns for passage in read_passages(found, body)]
    return place_side_notes(rejoin(passages, body), side_notes)


def _why_empty(pages: list[Page], intact: bool) -> DocumentError:
    if any(page.pictured > 0.02 for page in pages):
        return DocumentError(
            "This PDF is scanned and holds pictures but no text; "
            "run it through text recognition (OCR) and use the result."
        )
    if not intact or not pages or any(page.unreadable and not page.width for page in pages):
        return DamagedError("PDF")
    if any(page.unreadable for page in pages):
        return DocumentError(
            "This PDF holds drawn shapes but no text; "
            "export it again with its fonts, or run it through text recognition (OCR)."
        )
    return DocumentError("This PDF is empty, with no visible text; choose a file that has some.")


def _warnings(pages: list[Page], blocks: list[Block], intact: bool) -> list[str]:
    warnings = []
    # Among pages of text, a large picture with a caption is a figure. Alone, it is a stamped scan.
    sparse = all(_words(page) < _STAMP_WORDS for page in pages)
    scanned = [page.index for page in pages if _is_scan(page, sparse)]
    if scanned:
        warnings.append(
            f"Scanned or picture-only pages were not checked ({_name(scanned)}); "
            "if they show text, run the PDF through text recognition (OCR)."
        )
    if unreadable := sorted({page.index for page in pages if page.unreadable} | _garbled(blocks)):
        warnings.append(
            f"Some pages could not be read properly ({_name(unreadable)}), so bias there may be "
            "missed; export the PDF again or check the file that it was made from."
        )
    if forms := [page.index for page in pages if page.filled_in]:
        warnings.append(
            f"Text typed into form fields was not checked ({_name(forms)}); "
            "print the form to a new PDF, or paste the answers."
        )
    if not intact:
        warnings.append(
            "Part of this PDF is damaged, so some text may be missing; export it again to be sure."
        )
    return warnings


def _words(page: Page) -> int:
    return sum(len(line.text.split()) for line in page.lines)


def _is_scan(page: Page, sparse: bool) -> bool:
    words = _words(page)
    return words < _STAMP_WORDS and page.pictured > _SCAN_SHARE * (1 if sparse or not words else 2)


def _garbled(blocks: list[Block]) -> set[int]:
    """Pages on which much of the text is unnamed glyphs or words run together."""
    letters: Counter[int] = Counter()
    bad: Counter[int] = Counter()
    for block in blocks:
        page, text = block.pieces[0].origin.node, block.text
        letters[page] += len(text)
        bad[page] += text.count("\ufffd")
        if text.count(" ") < len(text) / 10:
            bad[page] += sum(map(len, _RUN_TOGETHER.findall(text)))
    return {page for page, count in bad.items() if count > 0.1 * letters[page]}


def _name(indexes: list[int]) -> str:
    """Name pages as a person would.

    >>> _name([0, 1, 2, 6])
    'pages 1–3, 7'
    """
    ranges = []
    for _, group in groupby(enumerate(indexes), key=lambda pair: pair[1] - pair[0]):
        numbers = [index + 1 for _, index in group]
        ranges.append(f"{numbers[0]}–{numbers[-1]}" if len(numbers) > 1 else str(numbers[0]))
    more = f" and more, {len(indexes)} in all" if len(ranges) > _MAX_RANGES else ""
    return f"{'pages' if len(indexes) > 1 else 'page'} {', '.join(ranges[:_MAX_RANGES])}{more}"
