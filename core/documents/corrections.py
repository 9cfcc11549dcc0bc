"""Writes accepted wording into the text that a `Document` was read from."""

import re
import unicodedata
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from textwrap import shorten

from ..decoding import encoding_of
from ..errors import DocumentError, UsageError
from .formats import FORMATS
from .marks.model import Mark, Marked, writable
from .model import Block, Document
from .source import Source
from .splice import Splice, is_located, spliced
from .text import read_lines


def is_correctable(document: Document) -> bool:
    """Whether it is pasted text, or one file in a plain-text format. Ask of a book's `parts`."""
    return not document.parts and FORMATS[document.format].is_text


def write_corrections(original: bytes | str, document: Document, marks: Iterable[Mark]) -> Marked:
    """`original` with each mark's replacement, in its own encoding; pasted text in UTF-8."""
    if not is_correctable(document):
        raise UsageError(
            f"{document.name} is a book; correct each of its files."
            if document.parts
            else f"{document.name} is not plain text, so it cannot be corrected in place."
        )
    if _blocks(original, document) != document.blocks:
        raise UsageError("This is not the text that was checked; check it again to correct it.")
    source = Source(original, document.name)
    bom, encoding = _encoding(source)
    escape = _escape(source, document.format, encoding)
    written: defaultdict[int, list[Mark]] = defaultdict(list)
    warnings = []
    for mark in _distinct(marks):
        sentence = document.sentences[mark.sentence]
        start, end, words = _change(document, mark)
        earlier = written.get(sentence.block, ())
        if other := next((other for other in earlier if _overlap(mark, other)), None):
            cause = f"it overlaps the change of {_described(document, other)}, which was"
        elif not is_located(document.blocks[sentence.block], start, end):
            cause = "the file does not spell out these words; change them by hand"
        elif lacking := [c for c in escape(words) if not c.encode(encoding, "ignore")]:
            cause = f"the file's encoding ({encoding}) has no “{lacking[0]}”; save it as UTF-8"
        else:
            insort(written[sentence.block], mark, key=lambda m: (m.sentence, m.start, m.end))
            continue
        warnings.append(f"{_opening(document, mark)} was not made: {cause}.")
    changes = (
        (document.blocks[block], [_change(document, mark) for mark in own])
        for block, own in written.items()
    )
    data = bom + spliced(source.text, changes, escape).encode(encoding, "replace")
    warnings += (
        f"{_opening(document, mark)} was made, but the markup of its paragraph may now be read "
        "in another way; look at it."
        for mark in _misread(data, document, written)
    )
    return Marked(data, tuple(warnings))


def _encoding(source: Source) -> tuple[bytes, str]:
    if isinstance(source.content, str):
        return b"", "utf-8"
    bom, encoding = encoding_of(source.content, source.legacy_encoding)
    if bom + source.text.encode(encoding, "replace") != source.content:
        raise UsageError(f"{source.name} cannot be written back as it is; save it as UTF-8.")
    return bom, encoding


def _escape(source: Source, format: str, encoding: str) -> Callable[[str], str]:
    escape = FORMATS[format].escape
    # A page in ASCII may declare any encoding, and a character reference is right in all.
    if format == "html" and source.data and (source.data.isascii() or "utf" not in encoding):
        return lambda words: escape(words).encode("ascii", "xmlcharrefreplace").decode()
    return escape


def _distinct(marks: Iterable[Mark]) -> list[Mark]:
    """By sentence, the longer first. Wording is one line, since a line end can be markup."""
    found = (
        Mark(m.sentence, m.start, m.end, "", re.sub(r"\s+", " ", writable(m.replacement)))
        for m in marks
        if m.replacement is not None
    )
    return sorted(dict.fromkeys(found), key=lambda m: (m.sentence, m.start - m.end, m.start))


def _overlap(a: Mark, b: Mark) -> bool:
    return a.sentence == b.sentence and a.start < b.end and b.start < a.end


def _change(document: Document, mark: Mark) -> Splice:
    base = document.sentences[mark.sentence].start
    return Splice(base + mark.start, base + mark.end, mark.replacement or "")


def _blocks(content: bytes | str, document: Document) -> tuple[Block, ...]:
    """The content, read as the document was."""
    source = Source(content, document.name)
    try:
        if document.lines and document.format == "text":
            return read_lines(source.text).blocks
        return FORMATS[document.format].read(source).blocks
    except DocumentError:
        return ()


def _misread(
    data: bytes, document: Document, written: Mapping[int, Sequence[Mark]]
) -> Iterator[Mark]:
    """The first change of each block that is not read back as it was meant."""
    if not written:
        return
    found = _letters(" ".join(block.text for block in _blocks(data, document)))
    for block, marks in written.items():
        meant = document.blocks[block].text
        for start, end, words in (_change(document, mark) for mark in reversed(marks)):
            meant = meant[:start] + words + meant[end:]
        if _letters(meant) not in found:
            yield marks[0]


def _letters(text: str) -> str:
    """Without what readers tidy: hyphens, spaces round punctuation, and forms of characters."""
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    words = re.sub(r" ?([^\w ]) ?", r"\1", " ".join(plain.split()))
    return re.sub("[\xad\u200b\u2010\u2060\ufeff-]", "", words)


def _described(document: Document, mark: Mark) -> str:
    old = document.sentences[mark.sentence].text[mark.start : mark.end]
    was, now = (shorten(words, 60, placeholder="…") for words in (old, mark.replacement or ""))
    return f"“{was}” to {f'“{now}”' if now else 'nothing'}"


def _opening(document: Document, mark: Mark) -> str:
    line = document.sentences[mark.sentence].line
    return f"In the sentence at line {line}, the change of {_described(document, mark)}"
