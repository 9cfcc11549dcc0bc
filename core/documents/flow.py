"""Puts a file's blocks in reading order, with notes and boxes after their anchor."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..errors import DocumentError, LimitError
from . import limits
from .breaks import concatenate, join_lines, unwrap
from .builder import BlockBuilder
from .model import Block, BlockKind, Extraction, Origin
from .sentences import ENDED

MISSING_NOTES = "Some notes are missing or damaged and were not checked; export the file again."
EMBEDDED_FILE = "A file embedded in or linked from this one was not read; check it separately."
UNCLOSED_FIELD = (
    "A damaged field or deletion is never closed, so text after it may not have been checked; "
    "save the file again."
)

# Word processors give every paragraph of an imported text file their preformatted style.
_PREFORMATTED_MANUSCRIPT = 0.9
_WORDS_A_CAPTION = 20
_WORDS_OF_PROSE = 30
_CODE_SIGN = re.compile(r"[{}<>=#\\|]|\w[(_]\w|//")


class NestingError(LimitError):
    """The structure is deeper than any editor makes it."""

    def __init__(self) -> None:
        super().__init__("This file is nested too deeply to read; save it as plain text instead.")


@contextmanager
def bounded_nesting() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise NestingError from None


@dataclass(slots=True)
class _Story:
    kind: BlockKind | None = None
    builder: BlockBuilder = field(default_factory=BlockBuilder)
    started: bool = False
    # Each block goes with whether it is preformatted.
    done: list[tuple[Block, bool]] = field(default_factory=list)
    waiting: list[tuple[Block, bool]] = field(default_factory=list)


class Flow:
    """A `BlockBuilder` that can be interrupted, and that stops at the word limit.

    >>> flow = Flow()
    >>> flow.add("The mill")
    >>> with flow.aside("note"):
    ...     flow.add("Built in 1820.")
    >>> flow.add(" closed.")
    >>> [block.text for block in flow.reading().blocks]
    ['The mill closed.', 'Built in 1820.']
    """

    def __init__(self) -> None:
        self.pictures = 0
        self._stories = [_Story()]
        self._warnings: dict[str, None] = {}
        self._words = 0

    @property
    def started(self) -> bool:
        """Whether the open block has any text."""
        return self._stories[-1].started

    @property
    def raised(self) -> bool:
        """Whether what is added is superscript. A note or a box starts on the line."""
        return self._stories[-1].builder.raised

    @raised.setter
    def raised(self, value: bool) -> None:
        self._stories[-1].builder.raised = value

    def add(self, text: str, origin: Origin | None = None) -> None:
        story = self._stories[-1]
        if text.isspace():
            story.builder.space()
        elif text:
            # A word can span two calls, so only the gaps between words are counted here.
            self._count(len(text.split(maxsplit=limits.MAX_WORDS + 1)) - 1)
            story.builder.add(text, origin)
            story.started = True

    def space(self) -> None:
        self._stories[-1].builder.space()

    def line_break(self) -> None:
        """A manual break, which `end` may find to have ended a block."""
        story = self._stories[-1]
        if story.started:
            count = len(story.builder.blocks)
            story.builder.end()
            if len(story.builder.blocks) == count:
                story.builder.blocks.append(Block(""))

    def end(self, kind: BlockKind = "paragraph", *, preformatted: bool = False) -> None:
        """Close the block, and place after it the notes and boxes that it anchors."""
        story = self._stories[-1]
        if story.started:
            kind = story.kind or kind
            story.builder.end()
            story.started = False
            lines, story.builder.blocks = story.builder.blocks, []
            blocks = join_lines(lines)
            for block in [concatenate(blocks)] if blocks and kind == "heading" else blocks:
                story.done.append((Block(block.text, kind, block.pieces), preformatted))
                self._count(1)
        if story.waiting:
            story.done += story.waiting
            story.waiting = []

    def extend(self, blocks: Iterable[Block]) -> None:
        """Take in the text of another file, whose origins mean nothing in this one."""
        self.end()
        for block in blocks:
            self.add(block.text)
            self.end(block.kind)

    def open_aside(self, kind: BlockKind) -> None:
        self._stories.append(_Story(kind))

    def close_aside(self) -> None:
        self.end()
        aside = self._stories.pop()
        self._stories[-1].waiting += aside.done

    @contextmanager
    def aside(self, kind: BlockKind) -> Iterator[None]:
        self.open_aside(kind)
        yield
        self.close_aside()

    def warn(self, message: str) -> None:
        self._warnings[message] = None

    def reading(self) -> Extraction:
        while len(self._stories) > 1:
            self.close_aside()
        self.end()
        done = self._stories[0].done
        words = sum(_words(block) for block, _ in done)
        code = sum(_words(block) for block, preformatted in done if preformatted)
        limits.check_words(words)
        prose = sum(
            _words(block) for block, preformatted in done if preformatted and _is_prose(block)
        )
        keep = code >= _PREFORMATTED_MANUSCRIPT * words or prose > max(code / 2, _WORDS_OF_PROSE)
        blocks = tuple(unwrap([block for block, preformatted in done if keep or not preformatted]))
        if not blocks and self._warnings:
            raise DocumentError(next(iter(self._warnings)))
        if not blocks and self.pictures:
            raise DocumentError(
                "This file has pictures but no text, as if scanned; run text recognition (OCR) "
                "on it first."
            )
        if not keep and (code > max(words / 4, 200) or prose > _WORDS_OF_PROSE / 3):
            self.warn(
                f"{code:,} words are laid out as code and were not checked; "
                "give them an ordinary style if they are prose."
            )
        only_a_title = len(blocks) == 1 and not ENDED.search(blocks[0].text[-8:])
        if (self.pictures > 2 or only_a_title) and words < _WORDS_A_CAPTION * self.pictures:
            self.warn("This file is mostly pictures; run OCR on them if they are scanned text.")
        return Extraction(blocks, tuple(self._warnings))

    def _count(self, words: int) -> None:
        self._words += words
        limits.check_words(self._words)


def _is_prose(block: Block) -> bool:
    return ENDED.search(block.text[-8:]) is not None and not _CODE_SIGN.search(block.text)


def _words(block: Block) -> int:
    return block.text.count(" ") + 1
