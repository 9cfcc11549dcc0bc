"""Reads a file in its format, and splits it into sentences."""

from bisect import bisect_right
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from ..errors import DocumentError, LimitError
from ..progress import Progress, silent
from . import limits
from .formats import FORMATS, OTHER_MARKUP, find_format
from .legibility import legibility_warnings
from .model import Document, Extraction, Sentence
from .sentences import split_sentences
from .source import Source
from .text import LINE_BREAK, read_lines

MAX_LINE_LENGTH = 10_000


def read_file(
    path: str | PathLike[str],
    *,
    password: str | None = None,
    lines: bool = False,
    progress: Progress = silent,
) -> Document:
    """Read a manuscript from disk. See `read_document`."""
    data = file_content(path)
    return read_document(data, str(path), password=password, lines=lines, progress=progress)


def file_content(path: str | PathLike[str]) -> bytes:
    """As much of a file as it takes to tell whether it is over the limit."""
    try:
        with Path(path).open("rb") as stream:
            return stream.read(limits.MAX_BYTES + 1)
    except OSError as error:
        cause = error.strerror or "unknown cause"
        raise DocumentError(f"This file cannot be opened ({cause}); check its path.") from error


def read_document(
    content: bytes | str,
    name: str = "text",
    *,
    password: str | None = None,
    lines: bool = False,
    progress: Progress = silent,
) -> Document:
    """Read a file's bytes, or pasted text, entirely in memory.

    The extension of `name` tells the formats that are written as text, such as Markdown and
    LaTeX. With `lines`, each line of a text or Markdown file, or each paragraph of any other, is
    taken as one sentence.

    >>> [s.text for s in read_document("It rained. We stayed\\nindoors.").sentences]
    ['It rained.', 'We stayed indoors.']
    """
    limits.check_size(len(content))
    progress("Reading", 0.0)
    if isinstance(content, bytes) and content.startswith(b"\xd0\xcf\x11\xe0"):
        from .ole import decrypt_office

        content = decrypt_office(content, password)
    source = Source(content, name, password, progress)
    kind = find_format(source)
    text = source.text if FORMATS[kind].is_text else None
    is_plain = kind in ("text", "markdown")
    if text and is_plain:  # The other formats may be mostly markup, and count words as they go.
        limits.check_words(len(text.split(maxsplit=limits.MAX_WORDS)))
    if lines and text is not None and is_plain:
        kind, extraction = "text", read_lines(text)
    else:
        extraction = FORMATS[kind].read(source)
    words = sum(block.text.count(" ") + 1 for block in extraction.blocks)
    limits.check_words(words)
    warnings = (*extraction.warnings, *legibility_warnings(extraction.blocks))
    suffix = source.suffix
    if kind in ("text", "html") and suffix in (".pdf", ".docx", ".odt", ".epub", ".gdoc"):
        warnings += (
            f"This file is named {suffix} but holds plain text or a web page, as a shortcut or "
            "a failed download does; make sure that it is your manuscript.",
        )
    if kind == "text" and suffix in OTHER_MARKUP:
        warnings += (
            f"Slantwise does not know {OTHER_MARKUP[suffix]}, so this file was read as plain "
            "text, with any markup, code and comments; convert it to Markdown or DOCX for a "
            "better check.",
        )
    sentences = tuple(_sentences(extraction, text, lines))
    return Document(
        name, kind, extraction.blocks, sentences, words, warnings, extraction.pages, lines
    )


def _sentences(extraction: Extraction, source: str | None, lines: bool) -> Iterator[Sentence]:
    line_starts = [0, *(match.end() for match in LINE_BREAK.finditer(source or ""))]
    heading = None
    for index, block in enumerate(extraction.blocks):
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
            page = origin.node + 1 if origin and extraction.pages else None
            line = bisect_right(line_starts, origin.start) if origin and source else None
            yield Sentence(block.text[start:end], index, start, end, page, line, heading)
