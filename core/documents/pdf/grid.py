"""Tells whether a row at the top or bottom of a page belongs to a table.

Such a row is easily taken for a running head: it is short, it stands at the same height on every
page, and it differs from its fellows mostly in its numbers.
"""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from .page import Line, same_size

_LABEL = re.compile(r"[^\d ]+(?: [^\d ]+){0,2}")
_SLACK = 1.0  # Points. Browsers round each position to a pixel.


class Grid:
    """The columns and row heights of some pages, less `skip` rows at either end of each."""

    def __init__(self, pages: list[list[list[Line]]], skip: int) -> None:
        self._pages, self._skip = pages, skip

    def holds(self, inwards: list[list[Line]]) -> bool:
        """Whether the first of these rows, which go from the edge of the page in, is a table's."""
        row, inner = inwards[0], inwards[1:]
        gap = abs(inner[0][0].y - row[0].y) if inner else 0
        if len(row) == 1:
            return self._is_even(inwards) or (self._in_column(row[0]) and self._is_step(gap))
        aligned = sum(map(self._in_column, row))
        if aligned >= 2 and aligned > len(row) / 2 and (aligned > 2 or self._is_step(gap)):
            return True
        # A header may be centred over its columns, and set in type of its own.
        return (
            self._is_step(gap, share=0.25)
            and len(row) == len(inner[0])
            and all(map(Line.overlaps, row, inner[0]))
            and all(map(self._in_column, inner[0]))
        )

    def _is_even(self, inwards: list[list[Line]]) -> bool:
        """Whether rows of one cell each go on at the page's own pace, for longer than a head."""
        pairs = list(pairwise(row[0] for row in inwards[: self._skip + 1]))
        return (
            len(pairs) == self._skip
            and all(_are_aligned(a, b) for a, b in pairs)
            and all(self._is_step(abs(b.y - a.y)) for a, b in pairs)
        )

    def _in_column(self, line: Line) -> bool:
        fellows = (cell for cell in self._cells if _are_aligned(line, cell))
        return next(fellows, None) is not None and next(fellows, None) is not None

    def _is_step(self, gap: float, share: float = 0) -> bool:
        return any(abs(gap - step) <= max(_SLACK, share * step) for step in self._steps)

    @cached_property
    def _cells(self) -> list[Line]:
        skip = self._skip
        inner = [row for rows in self._pages for row in rows[skip:-skip] if len(row) > 1]
        if not inner:
            return []
        # A letterhead may be laid out as a table, and be deeper than `skip`.
        outer = Counter(
            key
            for rows in self._pages
            for key in set(map(_key, rows[: 2 * skip] + rows[-2 * skip :]))
        )
        return [line for row in inner if outer[_key(row)] < 2 for line in row]

    @cached_property
    def _steps(self) -> list[int]:
        steps = Counter(
            round(below[0].y - above[0].y)
            for rows in self._pages
            for above, below in pairwise(rows[self._skip - 1 : 1 - self._skip])
        )
        return [step for step, count in steps.items() if count > 1]


def is_repeated_header(row: list[Line], before: list[list[Line]]) -> bool:
    """Whether a row that opens a page only repeats a table's header from the pages before."""
    if len(row) == 1 or any(line.stops for line in row):
        return False
    same = [other for other in before if _columns(other) == _columns(row)]
    if all(line.bold for line in row):
        return bool(same)
    labels = all(_LABEL.fullmatch(line.text) for line in row)
    return labels and any(abs(other[0].y - row[0].y) < _SLACK for other in same)


def _columns(row: list[Line]) -> list[tuple[str, int]]:
    return [(line.text, round(line.left)) for line in row]


def _key(row: list[Line]) -> tuple[str, int]:
    return " ".join(line.text for line in row), round(row[0].y)


def _are_aligned(one: Line, other: Line) -> bool:
    """Whether two lines of one size share their left edge, their right edge or their centre."""
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < _SLACK and same_size(
        one.size, other.size
    )
