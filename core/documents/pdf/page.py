"""What is known of a page once PDFium has let go of it.

Lengths are in points from the top left corner, with the page turned so that its text is upright.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model import BlockKind

_STOP = re.compile(r"[.!?…:][\"'”’»)\]]*$|[—–-][\"”’]$|:(?:--|—)$")
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr|Prof|St|Messrs|Rev|Capt|Col|Fig|vs|cf|al|e\.g|i\.e)\.$")


class Span(NamedTuple):
    """PDFium's characters from `start` on, letter for letter. `spaced`: a space comes first."""

    start: int
    text: str
    spaced: bool


@dataclass(slots=True, eq=False)
class Line:
    """Text on one baseline, `y`. Before `order` has run, wide gaps divide a line into several.

    `cites` are the superscript note marks taken out of it, and `marked` says that one led it.
    """

    page: int
    spans: list[Span]
    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool = False
    mono: bool = False
    pale: bool = False
    marked: bool = False
    cites: tuple[str, ...] = ()

    def extend(self, other: "Line", *, spaced: bool) -> None:
        """Append the text that follows on the same baseline. The longer part sets the size."""
        if len(other.text) > len(self.text):
            self.y, self.size, self.pale = other.y, other.size, other.pale
        if any(map(str.isalpha, other.text)):
            unset = not any(map(str.isalpha, self.text))
            self.bold = other.bold and (self.bold or unset)
            self.mono = other.mono and (self.mono or unset)
        self.spans += [other.spans[0]._replace(spaced=spaced), *other.spans[1:]]
        self.text += " " * spaced + other.text
        self.right = max(self.right, other.right)
        self.cites += other.cites

    def overlaps(self, other: "Line") -> bool:
        """Whether the two would touch if they stood on one baseline."""
        return self.left < other.right and other.left < self.right

    def drop_prefix(self, length: int) -> None:
        self.text = self.text[length:]
        while length > 0:
            start, text, _ = self.spans[0]
            if length < len(text):
                self.spans[0] = Span(start + length, text[length:], True)
                return
            del self.spans[0]
            length -= len(text) + self.spans[0].spaced

    def drop_suffix(self, length: int) -> None:
        self.text = self.text[:-length]
        while length > 0:
            last = self.spans.pop()
            if length < len(last.text):
                self.spans.append(last._replace(text=last.text[:-length]))
                return
            length -= len(last.text) + last.spaced

    @property
    def stops(self) -> bool:
        """Whether a sentence may end where the line does."""
        tail = self.text[-8:]
        return bool(_STOP.search(tail)) and not _TITLE.search(tail)

    @property
    def runs_on(self) -> bool:
        """Whether the line begins as only the middle of a sentence does."""
        return self.text[0].islower()


@dataclass(slots=True)
class Page:
    """`turned` holds lines at right angles to the rest. `pictured`: the share under images."""

    index: int
    width: float = 0
    height: float = 0
    lines: list[Line] = field(default_factory=list)
    turned: list[Line] = field(default_factory=list)
    pictured: float = 0
    unreadable: bool = False
    filled_in: bool = False


@dataclass(slots=True)
class Column:
    """Lines to read from the top down, between two margins; or one cell of a table."""

    lines: list[Line]
    left: float
    right: float
    cell: bool = False


@dataclass(slots=True)
class Passage:
    """A block's lines."""

    lines: list[Line]
    column: Column
    kind: BlockKind = "paragraph"


class Body(NamedTuple):
    """The main text's type size, distance between baselines and weight."""

    size: float
    leading: float
    bold: bool


def usual_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=10.0)


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= 0.06 * one


def rows(lines: Iterable[Line]) -> list[list[Line]]:
    """Group lines by baseline, from the top down and from left to right."""
    found: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if found and line.y - found[-1][0].y < 0.45 * max(line.size, found[-1][0].size):
            found[-1].append(line)
        else:
            found.append([line])
    for row in found:
        if len(row) > 1:
            row.sort(key=lambda line: line.left)
    return found


def measure_body(pages: list[Page]) -> Body:
    lines = [line for page in pages for line in page.lines]
    size = usual_size(lines)
    plain = [line for line in lines if line.size == size]
    steps: Counter[float] = Counter()
    for page in pages:
        ordered = sorted(
            (line for line in page.lines if line.size == size), key=lambda line: line.y
        )
        for index, line in enumerate(ordered):
            # The line above is a few places back where columns stand side by side.
            for above in reversed(ordered[max(0, index - 4) : index]):
                if above.overlaps(line):
                    if 0.8 * size < line.y - above.y < 3.2 * size:
                        # A step in the middle of a sentence holds no space between paragraphs.
                        wraps = line.runs_on and 2 * len(above.text) > len(line.text)
                        steps[round(line.y - above.y, 1)] += 20 if wraps else 1
                    break
    leading = max(steps, key=steps.__getitem__, default=1.2 * size)
    return Body(size, leading, sum(line.bold for line in plain) > len(plain) / 2)
