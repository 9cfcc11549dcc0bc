"""Tells a file's format by its content, reads it, and splits it into sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from os import PathLike
from pathlib import Path, PurePath

from ..errors import DocumentError, LimitError
from ..progress import Progress, silent
from . import limits
from .legibility import legibility_warnings
from .model import Document, Extraction, Sentence
from .sentences import split_sentences
from .text import LINE_BREAK, decode, read_lines, read_text

MAX_LINE_LENGTH = 10_000

_PDF = re.compile(rb"\s*%PDF-|.{0,1024}%PDF-\d\.\d\s+(?:%|\d+ \d+ obj)", re.DOTALL)
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>])", re.I)
_PICTURE = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*")


def read_file(
    path: str | PathLike[str],
    *,
    password: str | None = None,
    lines: bool = False,
    progress: Progress = silent,
) -> Document:
    """Read a manuscript from disk. See `read_document`."""
    file = Path(path)
    try:
        limits.check_size(file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read(limits.MAX_BYTES + 1)
    except OSError as error:
        cause = error.strerror or "unknown cause"
        raise DocumentError(f"This file cannot be opened ({cause}); check its path.") from error
    return read_document(data, str(path), password=password, lines=lines, progress=progress)


def read_document(
    content: bytes | str,
    name: str = "text",
    *,
    password: str | None = None,
    lines: bool = False,
    progress: Progress = silent,
) -> Document:
    """Read a file's bytes, or pasted text, entirely in memory.

    Only Markdown is told by `name`: `.md` or `.markdown`. With `lines`, each line of a
    text file, or each paragraph of any other, is taken as one sentence.

    >>> [s.text for s in read_document("It rained. We stayed\\nindoors.").sentences]
    ['It rained.', 'We stayed indoors.']
    """
    limits.check_size(len(content))
    progress("Reading", 0.0)
    binary = _read_binary(content, password, progress) if isinstance(content, bytes) else None
    if binary:
        (kind, reading), source = binary, None
    else:
        source = content if isinstance(content, str) else decode(content)
        kind, reading = _read_source(source, name, lines)

    words = sum(block.text.count(" ") + 1 for block in reading.blocks)
    limits.check_words(words)
    warnings = (*reading.warnings, *legibility_warnings(reading.blocks))
    suffix = PurePath(name).suffix.lower()
    if kind in ("text", "html") and suffix in (".pdf", ".docx", ".odt", ".epub", ".gdoc"):
        warnings += (
            f"This file is named {suffix} but holds plain text or a web page, as a shortcut or "
            "a failed download does; make sure that it is your manuscript.",
        )
    sentences = tuple(_sentences(reading, source, lines))
    return Document(name, kind, reading.blocks, sentences, words, warnings, reading.pages, lines)


def _read_binary(
    data: bytes, password: str | None, progress: Progress
) -> tuple[str, Extraction] | None:
    # Readers are imported on demand, so that a run loads only the libraries that it needs.
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from .ole import decrypt_office

        data = decrypt_office(data, password)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from .zipped import read_archive

        return read_archive(data)
    if _PDF.match(data):
        from .pdf import read_pdf

        return "pdf", read_pdf(data, password=password, progress=progress)
    if _RTF.match(data):
        from .rtf import read_rtf

        return "rtf", read_rtf(data)
    if _HTML.match(data):
        from .html import read_html

        return "html", read_html(data)
    if b"<office:document" in data[:1024]:
        from .odt import is_flat_odt, read_flat_odt

        if is_flat_odt(data):
            return "odt", read_flat_odt(data)
    if data.startswith(b"%!PS"):
        raise DocumentError("This is a PostScript file; convert it to PDF and use that.")
    if data.startswith(_PICTURE):
        raise DocumentError("This is a picture or a scanned page; run OCR on it to get its text.")
    return None


def _read_source(source: str, name: str, lines: bool) -> tuple[str, Extraction]:
    limits.check_words(len(source.split(maxsplit=limits.MAX_WORDS)))
    if lines:
        return "text", read_lines(source)
    if PurePath(name).suffix.lower() in (".md", ".markdown"):
        from .markdown import read_markdown

        return "markdown", read_markdown(source)
    return "text", read_text(source)


def _sentences(reading: Extraction, source: str | None, lines: bool) -> Iterator[Sentence]:
    line_starts = [0, *(match.end() for match in LINE_BREAK.finditer(source or ""))]
    heading = None
    for index, block in enumerate(reading.blocks):
        if lines and len(block.text) > MAX_LINE_LENGTH:
            raise LimitError(
                f"A line has over {MAX_LINE_LENGTH:,} characters, too many for one sentence; "
                "check this file without --lines."
            )
        if block.kind == "heading":
            heading = block.text
        is_whole = lines or (block.kind == "heading" and len(block.text) < 200)
        for start, end in [(0, len(block.text))] if is_whole else split_sentences(block.text):
            origin = next(iter(block.origins(start, end)), None)
            page = origin.node + 1 if origin and reading.pages else None
            line = bisect_right(line_starts, origin.start) if origin and source else None
            yield Sentence(block.text[start:end], index, start, end, page, line, heading)
