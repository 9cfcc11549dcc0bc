"""Drops the numbers that a submission or a legal text has beside its lines."""

import re
from itertools import pairwise

from .page import Body, Line, Page

_MAX_NUMBERS = 400  # On one page, each of which is compared with every line.
_MAX_STEP = 10  # Every tenth line is the fewest that are numbered.
_LEADING = re.compile(r"\d{1,5} +(?=\S)")
_TRAILING = re.compile(r"(?<=\S) +\d{1,5}$")


def drop_line_numbers(pages: list[Page], body: Body) -> None:
    """A page with a line or two shows little, so what the others show holds for it too."""
    strips = [_strips(page.lines, body) for page in pages]
    sure = [
        [strip for strip in found if _is_beside_text(strip, page.lines)]
        for page, found in zip(pages, strips, strict=True)
    ]
    ends = [[strip[-1] for strip in found if len(strip) > 2] for found in sure]
    for index, page in enumerate(pages):
        near = [end for found in ends[max(0, index - 2) : index + 3] for end in found]
        dropped = {
            number
            for strip in strips[index]
            if strip in sure[index] or any(_goes_on(end, strip[0], page) for end in near)
            for number in strip
        }
        page.lines = [line for line in page.lines if line not in dropped]
        for strip in sure[index]:
            _detach(strip, page.lines, body)


def _strips(lines: list[Line], body: Body) -> list[list[Line]]:
    """Bare numbers that count up, in each strip of the page that the text leaves clear."""
    numbers = [line for line in lines if line.text.isdecimal() and len(line.text) < 6]
    if not numbers or len(numbers) > _MAX_NUMBERS:
        return []
    text = [line for line in lines if not line.text.isdecimal()]
    strips: list[list[Line]] = []
    for number in sorted(numbers, key=lambda number: number.left):
        crossing = [line for line in text if line.overlaps(number)]
        if sum(not _attached(line, number, body) for line in crossing) > len(text) // 10:
            continue
        if strips and number.left < strips[-1][-1].right:
            strips[-1].append(number)
        else:
            strips.append([number])
    for strip in strips:
        strip.sort(key=lambda number: number.y)
    return [strip for strip in strips if _counts_up(strip)]


def _counts_up(strip: list[Line]) -> bool:
    steps = [int(after.text) - int(before.text) for before, after in pairwise(strip)]
    return sum(0 < step <= _MAX_STEP for step in steps) >= 0.6 * len(steps)


def _is_beside_text(strip: list[Line], lines: list[Line]) -> bool:
    """A number beside only the first or last line is a page number, which `furniture` needs."""
    text = sorted((line for line in lines if not line.text.isdecimal()), key=lambda line: line.y)
    level = [line for line in text if any(abs(line.y - n.y) < 0.5 * line.size for n in strip)]
    if len(strip) > 1 and len(level) > 1:
        return True
    return any(text[0].y + line.size < line.y < text[-1].y - line.size for line in level)


def _goes_on(end: Line, number: Line, page: Page) -> bool:
    """Whether a number takes the place, or takes up the count, of another page's last."""
    if number.size != end.size or any(
        line.overlaps(number) and not line.text.isdecimal() for line in page.lines
    ):
        return False
    follows = end.page + 1 == number.page and 0 < int(number.text) - int(end.text) <= _MAX_STEP
    return follows or end.overlaps(number)


def _attached(line: Line, number: Line, body: Body) -> re.Match[str] | None:
    """The line's own number, in line with `number`, if it was so close as to be read as a word."""
    if abs(line.right - number.right) < 1:
        match = _TRAILING.search(line.text)
    else:
        match = _LEADING.match(line.text) if line.left > number.left - number.size else None
    lines_on = (line.y - number.y) / body.leading
    if match and abs(int(match[0]) - int(number.text) - lines_on) < 0.15 * abs(lines_on):
        return match
    return None


def _detach(strip: list[Line], lines: list[Line], body: Body) -> None:
    for line in lines:
        nearest = min(strip, key=lambda number: abs(number.y - line.y))
        if not line.overlaps(nearest) or not (match := _attached(line, nearest, body)):
            continue
        if match.start():
            line.drop_suffix(len(match[0]))
            line.right = nearest.left - line.size / 2
        else:
            line.drop_prefix(len(match[0]))
            line.left = nearest.right + line.size / 2
