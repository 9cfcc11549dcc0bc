"""The formats that are read, and how each is told from the others."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ..errors import DocumentError
from .escaping import escape_markdown
from .model import Extraction
from .source import Source
from .text import read_text

_PDF = re.compile(rb"\s*%PDF-|.{0,1024}%PDF-\d\.\d\s+(?:%|\d+ \d+ obj)", re.DOTALL)
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>])", re.I)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PICTURE = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*")


@dataclass(frozen=True)
class Format:
    """With `is_text`, the reader's origins index `Source.text`, which gives lines and columns.

    `suffixes` are the usual extensions, the default first. `escape` makes words safe to write
    into that text, so that they are read back as they are and not as markup.
    """

    title: str
    suffixes: tuple[str, ...]
    matches: Callable[[Source], object]
    read: Callable[[Source], Extraction]
    is_text: bool = False
    escape: Callable[[str], str] = str


def _reader(name: str) -> Any:
    """Imported on demand, so that a run loads only the libraries that it needs."""
    return import_module(f".{name}", __package__)


def _zipped(source: Source) -> str | None:
    is_zip = source.data.startswith(_ZIP)
    return str(_reader("zipped").archive_format(source.archive)) if is_zip else None


def _is_flat_odt(source: Source) -> bool:
    return b"<office:document" in source.data[:1024] and _reader("odt").is_flat_odt(source.data)


def _read_odt(source: Source) -> Any:
    odt = _reader("odt")
    return odt.read_odt(source.archive) if _zipped(source) else odt.read_flat_odt(source.data)


FORMATS = {
    "docx": Format(
        "DOCX",
        (".docx",),
        lambda s: _zipped(s) == "docx",
        lambda s: _reader("docx").read_docx(s.archive),
    ),
    "odt": Format(
        "ODT", (".odt", ".fodt"), lambda s: _zipped(s) == "odt" or _is_flat_odt(s), _read_odt
    ),
    "epub": Format(
        "EPUB",
        (".epub",),
        lambda s: _zipped(s) == "epub",
        lambda s: _reader("epub").read_epub(s.archive),
    ),
    "pdf": Format(
        "PDF",
        (".pdf",),
        lambda s: _PDF.match(s.data),
        lambda s: _reader("pdf").read_pdf(s.data, password=s.password, progress=s.progress),
    ),
    "rtf": Format(
        "RTF", (".rtf",), lambda s: _RTF.match(s.data), lambda s: _reader("rtf").read_rtf(s.data)
    ),
    "html": Format(
        "HTML",
        (".html", ".htm", ".xhtml"),
        lambda s: _HTML.match(s.data),
        lambda s: _reader("html").read_html(s.data),
    ),
    "markdown": Format(
        "Markdown",
        (".md", ".markdown"),
        lambda s: s.suffix in (".md", ".markdown"),
        lambda s: _reader("markdown").read_markdown(s.text),
        is_text=True,
        escape=escape_markdown,
    ),
    "text": Format("text", (".txt",), lambda s: False, lambda s: read_text(s.text), is_text=True),
}
"""The first that matches is used, and plain text if none does."""


def find_format(source: Source) -> str:
    if source.data.startswith(b"%!PS"):
        raise DocumentError("This is a PostScript file; convert it to PDF and use that.")
    if source.data.startswith(_PICTURE):
        raise DocumentError("This is a picture or a scanned page; run OCR on it to get its text.")
    return next((name for name, kind in FORMATS.items() if kind.matches(source)), "text")
