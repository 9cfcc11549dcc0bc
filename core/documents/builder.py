"""Cleans text as readers collect it, keeping the map back to the original."""

import re
import unicodedata
from dataclasses import replace

from .citations import SUPERSCRIPTS, Span, without_citations
from .model import Block, BlockKind, Origin, Piece

_INVISIBLE = r"\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff"
_UNCLEAN = re.compile(
    r"(?P<space>\s{2,}|[^\S ]|^ | $)"
    rf"|(?P<invisible>[{_INVISIBLE}]+)"
    r"|(?P<ligature>[\ufb00-\ufb06])"
    r"|(?P<hyphen>[\u2010\u2011])"
    r"|(?P<accent>\w[\u0300-\u036f]+)"
)


class BlockBuilder:
    """Collects one block at a time.

    White space is collapsed, ligatures and combining accents are resolved, and soft hyphens,
    control characters and raised citation marks are dropped. Set `raised` while adding text that
    is formatted as superscript.

    >>> builder = BlockBuilder()
    >>> builder.add("The  ﬁrst\\n", Origin(0, 10))
    >>> builder.add("floor", Origin(10, 15))
    >>> builder.end()
    >>> builder.blocks[0].text
    'The first floor'
    """

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.raised = False
        self._raised: list[Span] = []
        self._parts: list[str] = []
        self._pieces: list[Piece] = []
        self._length = 0
        self._space_is_due = False

    def add(self, text: str, origin: Origin | None = None) -> None:
        """Append text. If `origin` has another length, all of the text maps to all of it."""
        if text.isascii() and text.isprintable() and "  " not in text:
            self._emit(text, origin)
            return
        exact = origin is not None and origin.end - origin.start == len(text)

        def emit(clean: str, start: int, end: int) -> None:
            if origin is not None and exact and end - start < len(text):
                base = origin.start
                self._emit(clean, replace(origin, start=base + start, end=base + end))
            else:
                self._emit(clean, origin)

        done = 0
        for match in _UNCLEAN.finditer(text):
            emit(text[done : match.start()], done, match.start())
            done = match.end()
            if match.lastgroup == "space":
                self.space()
            elif match.lastgroup == "hyphen":
                emit("-", *match.span())
            elif match.lastgroup == "ligature":
                emit(unicodedata.normalize("NFKC", match[0]), *match.span())
            elif match.lastgroup == "accent":
                emit(unicodedata.normalize("NFC", match[0]), *match.span())
        emit(text[done:], done, len(text))

    def space(self) -> None:
        """Separate what came from what comes next, as a tab or a line break does."""
        self._space_is_due = True

    def end(self, kind: BlockKind = "paragraph") -> None:
        """Close the block and append it to `blocks`, unless it is empty."""
        if self._parts:
            block = Block("".join(self._parts), kind, tuple(self._pieces))
            if self._raised or SUPERSCRIPTS.search(block.text):
                block, self._raised = without_citations(block, self._raised), []
            self.blocks.append(block)
        self._parts, self._pieces, self._length, self._space_is_due = [], [], 0, False

    def _emit(self, text: str, origin: Origin | None) -> None:
        # A space can be left at either edge where an invisible character stood beside it.
        lead, trail = text.startswith(" "), text.endswith(" ")
        self._space_is_due |= lead
        if core := text.strip(" "):
            if origin and (lead or trail) and origin.end - origin.start == len(text):
                origin = replace(origin, start=origin.start + lead, end=origin.end - trail)
            goes_on = self.raised and self._raised and self._raised[-1][1] == self._length
            if self._space_is_due and self._parts:
                self._parts.append(" ")
                self._length += 1
            if origin:
                self._pieces.append(Piece(self._length, self._length + len(core), origin))
            if self.raised:
                start = self._raised.pop()[0] if goes_on else self._length
                self._raised.append((start, self._length + len(core)))
            self._parts.append(core)
            self._length += len(core)
            self._space_is_due = trail
