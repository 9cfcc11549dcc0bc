"""Puts a page's lines in reading order by where they stand, whatever order they were drawn in.

A recursive cut: find the tallest gutter, then read what is above it, to its left, to its right and
below it. Short lines on either side make it a table instead.
"""

from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from .page import Body, Column, Line, rows, usual_size
from .roles import LIST_ITEM, ends_open
from .tables import read_table

_MAX_DEPTH = 40
_MAX_GUTTERS = 12


class _Cut(NamedTuple):
    left: list[Line]
    right: list[Line]


def read_columns(lines: list[Line], body: Body) -> list[Column]:
    return _read(lines, body, _margins(lines), 0) if lines else []


def _read(lines: list[Line], body: Body, margins: tuple[float, float], depth: int) -> list[Column]:
    if not lines:
        return []
    lines = sorted(lines, key=lambda line: line.y)
    cut = _best_cut(lines) if depth < _MAX_DEPTH else None
    if cut is None:
        return [Column([_join(row) for row in rows(lines)], *margins)]
    prose = _is_prose(cut.left, body) and _is_prose(cut.right, body) and not _is_grid(cut, body)
    cut = _trim(cut, lines, body, prose)
    if prose:
        inner = [column for side in cut for column in _read(side, body, _margins(side), depth + 1)]
    else:
        inner = read_table(cut.left + cut.right, body)
    taken = {*cut.left, *cut.right}
    top = min(line.y for line in taken)
    above = [line for line in lines if line not in taken and line.y <= top]
    below = [line for line in lines if line not in taken and line.y > top]
    return _read(above, body, margins, depth + 1) + inner + _read(below, body, margins, depth + 1)


def _margins(lines: list[Line]) -> tuple[float, float]:
    rights = sorted(line.right for line in lines)
    # A few lines may stick out, as a long address does in TeX.
    return min(line.left for line in lines), rights[-1 - len(rights) // 12]


def _join(row: list[Line]) -> Line:
    line = row[0]
    for part in row[1:]:
        line.extend(part, spaced=part.left - line.right > 0.15 * line.size)
    return line


def _best_cut(lines: list[Line]) -> _Cut | None:
    soonest_end = min(line.right for line in lines)
    starts = Counter(int(line.left) for line in lines if line.left > soonest_end)
    best, most = None, 0
    by_row = rows(lines) if starts else []
    for x, _ in starts.most_common(_MAX_GUTTERS):
        for cut in _cuts(by_row, x):
            if (score := _score(cut)) > most and not _is_stretched(cut, lines):
                best, most = cut, score
    return best


def _cuts(by_row: list[list[Line]], x: float) -> list[_Cut]:
    """The stretches of the page in which no line crosses the strip just left of `x`."""
    cuts = [_Cut([], [])]
    for row in by_row:
        if any(
            line.left < x - 0.3 * line.size and line.right > x - 0.5 * line.size for line in row
        ):
            cuts.append(_Cut([], []))
            continue
        for line in row:
            (cuts[-1].left if line.right < x else cuts[-1].right).append(line)
    return [cut for cut in cuts if cut.left and cut.right]


def _score(cut: _Cut) -> int:
    """How many lines the gutter parts, or 0 if it is an accident of spacing."""
    left, right = cut
    size = left[0].size
    if left[0].y > right[-1].y + size or right[0].y > left[-1].y + size:
        # One above the other: two columns only if both are plainly so, as beside a figure.
        flowing = all(sum(line.runs_on for line in side) > 2 for side in cut)
        return len(left) + len(right) if flowing and right[0].y < left[0].y else 0
    if all(LIST_ITEM.fullmatch(line.text + " ") or line.text.isdecimal() for line in left):
        return 0
    width = min(line.left for line in right) - max(line.right for line in left)
    fewest = min(len(left), len(right))
    if len(left) < 4 and len(right) == 1 and left[0].runs_on and not right[0].runs_on:
        return 0  # A hole in one line of a paragraph.
    if fewest == 1:
        tall = len(left) + len(right) > 2 and abs(left[0].y - right[0].y) < size
        if width < (0.9 if tall else 2.5) * size:
            return 0
    elif fewest == 2 and width < 0.9 * size:
        return 0
    return len(left) + len(right)


def _is_stretched(cut: _Cut, lines: list[Line]) -> bool:
    """Whether the gutter is only the wide spaces of a few justified lines in a narrow column."""
    if len(rows(cut.left)) > 5 or len(by_row := rows(cut.right)) > 3:
        return False
    inside = {*cut.left, *cut.right}
    margins = [line.right for line in lines if line not in inside]
    short = len(by_row) == 1 or any(
        all(len(line.text.split()) < 4 for line in side) for side in cut
    )
    return short and all(any(abs(row[-1].right - x) < 0.5 for x in margins) for row in by_row)


def _is_prose(side: list[Line], body: Body) -> bool:
    widths = sorted(line.right - line.left for line in side)
    if len(side) < 3:
        return widths[-1] > 8 * body.size or side[0].runs_on
    wide = widths[len(widths) * 3 // 4] > 7 * usual_size(side)
    flowing = sum(line.runs_on and " " in line.text for line in side)
    return wide and (flowing >= 0.2 * len(side) or len(side) > 25)


def _is_grid(cut: _Cut, body: Body) -> bool:
    """Whether the two sides start afresh at the same heights, as the rows of a table do."""

    top = max(side[0].y for side in cut) - body.size / 2
    bottom = min(side[-1].y for side in cut) + body.size / 2
    left, right = ({y for y in _fresh_starts(side, body) if top < y < bottom} for side in cut)
    enough = 1 if max(map(len, cut)) < 3 else 2
    return not cut.right[0].runs_on and len(left & right) >= max(enough, 0.75 * len(left | right))


def _fresh_starts(side: list[Line], body: Body) -> set[int]:
    left, right = _margins(side)
    return {round(side[0].y)} | {
        round(line.y)
        for above, line in pairwise(side)
        if not line.runs_on
        and (line.y - above.y > 1.2 * body.leading or right - above.right > 0.2 * (right - left))
    }


def _trim(cut: _Cut, lines: list[Line], body: Body, prose: bool) -> _Cut:
    """Give back short lines above and below that only happen to stop before the gutter."""
    left, right = list(cut.left), cut.right
    if prose and lines[-1] in (left[-1], right[-1]):
        return cut
    if not prose:
        size = median(line.size for line in right)
        left = [line for line in left if line.y > right[0].y - 0.8 * size] or left
    # If no sentence crosses the gutter, nothing is lost by ending the left side early.
    crossed = prose and (right[0].runs_on or (not left[-1].stops and len(right) > 8))
    step = (1.5 if crossed else 1.1) * body.leading
    for index in range(1, len(left)):
        line, above = left[index], left[index - 1]
        if line.y > right[-1].y + line.size and (
            line.y - above.y > step or (not crossed and not line.runs_on and not ends_open(above))
        ):
            return _Cut(left[:index], right)
    return _Cut(left, right)
