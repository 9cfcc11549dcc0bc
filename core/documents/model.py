"""What every reader produces: blocks of clean text that remember where they came from."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

BlockKind = Literal["paragraph", "heading", "cell", "note", "box", "speech"]


@dataclass(frozen=True, slots=True)
class Origin:
    """A half-open range of characters in the original file.

    | Format | `part` | `node` | `start` and `end` index |
    |---|---|---|---|
    | RTF, and those with `is_text` | "" | 0 | the decoded file |
    | PDF | "" | the page, from 0 | PDFium's characters on that page |
    | DOCX, ODT, EPUB | the archive member | the element, in `root.iter()` order | its text |

    With `tail`, the range is in the text that follows the element, not the text inside it.
    """

    start: int
    end: int
    node: int = 0
    part: str = ""
    tail: bool = False


class Piece(NamedTuple):
    """`Block.text[start:end]` came from `origin`: letter for letter if the lengths agree."""

    start: int
    end: int
    origin: Origin


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or the like. Its text has single spaces and no line breaks.

    A speech in a screenplay has the name in its cue as `speaker`.
    """

    text: str
    kind: BlockKind = "paragraph"
    pieces: tuple[Piece, ...] = ()
    speaker: str | None = None

    def origins(self, start: int, end: int) -> list[Origin]:
        """Where `text[start:end]` stands in the original, in reading order."""
        found = []
        first = bisect_right(self.pieces, start, key=lambda piece: piece.end)
        for index in range(first, len(self.pieces)):
            left, right, origin = self.pieces[index]
            if left >= end:
                break
            if right - left == origin.end - origin.start:
                shift = origin.start - left
                origin = replace(
                    origin, start=max(start, left) + shift, end=min(end, right) + shift
                )
            found.append(origin)
        return found


@dataclass(frozen=True, slots=True)
class Extraction:
    """A format reader's result, before it is split into sentences."""

    blocks: tuple[Block, ...]
    warnings: tuple[str, ...] = ()
    pages: int | None = None


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is `Document.blocks[block].text[start:end]`.

    `page` (from 1) is known for PDF, `line` (from 1) for the formats written as text, and
    `heading` wherever one comes before the sentence.
    """

    text: str
    block: int
    start: int
    end: int
    page: int | None = None
    line: int | None = None
    heading: str | None = None
    # In a book, those three belong to this file, which starts at `first_block`.
    file: str | None = None
    first_block: int = 0

    @property
    def paragraph(self) -> int:
        """The number of its block in its own file, from 1."""
        return self.block - self.first_block + 1


@dataclass(frozen=True, slots=True)
class Document:
    """A manuscript as a person reads it. With `lines`, its sentences are unrelated.

    A book has the document of each of its files in `parts`.
    """

    name: str
    format: str
    blocks: tuple[Block, ...]
    sentences: tuple[Sentence, ...]
    words: int
    warnings: tuple[str, ...] = ()
    pages: int | None = None
    lines: bool = False
    parts: tuple[Document, ...] = ()

    def origins(self, sentence: Sentence, start: int = 0, end: int | None = None) -> list[Origin]:
        """Where `sentence.text[start:end]` stands in the original file."""
        stop = sentence.end if end is None else sentence.start + end
        return self.blocks[sentence.block].origins(sentence.start + start, stop)
