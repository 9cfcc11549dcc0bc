"""Drops running heads, running feet and page numbers.

Repetition alone is not enough, since a refrain can open two pages. A row goes only if it also
stands apart from the text, at a height that other pages keep for the same purpose.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from .page import Body, Line, Page, rows, same_size
from .roles import CHAPTER

_ROMAN = r"(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3})|xli{0,3}|xlv"
_PAGE_NUMBER = re.compile(
    rf"[-–—\[(|•~ ]*(?:(?:page|p\.|pg\.?) ?)?(?:\d{{1,4}}|{_ROMAN})"
    r"(?: ?(?:of|/) ?\d{1,4}| ?\| ?p ?a ?g ?e)?[-–—\])|•~ ]*",
    re.IGNORECASE,
)
_NUMBER = re.compile(rf"\d+|^(?:{_ROMAN})\b|\b(?:{_ROMAN})$")
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_MAX_DEPTH = 3  # Rows in one head or foot.
_MARGIN = 0.07  # The share of the page's height in which body text is not set.


@dataclass(slots=True, eq=False)
class _Row:
    """A row near the top or bottom. `gap` is the step to the next row in, `inset` to the edge.

    `cuts_in` says that the text below takes up a sentence from the page before.
    """

    page: Page
    lines: list[Line]
    text: str
    inset: float
    gap: float
    like_next: bool
    cuts_in: bool
    recurs: bool = False
    counts_pages: bool = False
    in_running_place: bool = False
    in_text_place: bool = False


def drop_furniture(pages: list[Page], body: Body) -> None:
    by_page = [rows(page.lines) for page in pages]
    spacing = _paragraph_spacing(by_page, body)
    dropped: set[Line] = set()
    for top in (True, False):
        edges = [_edge(page, found, top) for page, found in zip(pages, by_page, strict=True)]
        for place in _places([row for edge in edges for row in edge]):
            _compare(place, body)
        for edge in edges:
            for row in edge[: _depth(edge, body, spacing)]:
                dropped.update(row.lines)
    for page in pages:
        page.lines = [line for line in page.lines if line not in dropped]


def _paragraph_spacing(by_page: list[list[list[Line]]], body: Body) -> float:
    """The usual step between the baselines of two paragraphs."""
    steps = Counter(
        round(below[0].y - above[0].y)
        for found in by_page
        for above, below in pairwise(found[1:-1])
        if above[0].size == below[0].size == body.size
        and 1.1 * body.leading < below[0].y - above[0].y < 2.5 * body.leading
    )
    return max(steps, key=steps.__getitem__, default=body.leading)


def _edge(page: Page, found: list[list[Line]], top: bool) -> list[_Row]:
    inwards = found[: _MAX_DEPTH + 1] if top else found[: -_MAX_DEPTH - 2 : -1]
    edge = []
    for index, row in enumerate(inwards[:_MAX_DEPTH]):
        inset = row[0].y if top else page.height - row[0].y
        inner = inwards[min(index + 1, len(inwards) - 1)][0]
        text = " ".join(line.text for line in row)
        if inset > (0.25 if top else 0.35) * page.height and not _PAGE_NUMBER.fullmatch(text):
            break
        gap = abs(inner.y - row[0].y)
        mid_sentence = top and page.index > 0 and inner.runs_on and " " in inner.text
        edge.append(_Row(page, row, text, inset, gap, inner.size == row[0].size, mid_sentence))
    return edge


def _places(found: list[_Row]) -> list[list[_Row]]:
    places: list[list[_Row]] = []
    for row in sorted(found, key=lambda row: row.inset):
        if places and row.inset - places[-1][0].inset < 4:
            places[-1].append(row)
        else:
            places.append([row])
    return places


def _compare(place: list[_Row], body: Body) -> None:
    """Mark the rows at one height that repeat, or whose number keeps step with the pages."""
    wordings = defaultdict(list)
    for row in place:
        wordings[" ".join(sorted(_NUMBER.sub("#", row.text).split()))].append(row)
    for alike in wordings.values():
        for row in alike:
            row.recurs = len(alike) > 1
    offsets = Counter(offset for row in place for offset in _offsets(row))
    for row in place:
        row.counts_pages = any(offsets[offset] > 1 for offset in _offsets(row))
    running = sum(row.recurs or row.counts_pages for row in place) >= 0.5 * len(place)
    text = any(map(_is_prose, place))
    # No heading stands in the middle of a sentence, so what stands there on other pages is none.
    cutting = sum(row.cuts_in and row.gap > 1.25 * body.leading for row in place)
    cuts_in = cutting > len(place) / 4 and (running or not text)
    for row in place:
        row.in_running_place, row.in_text_place, row.cuts_in = running or cuts_in, text, cuts_in


def _offsets(row: _Row) -> set[int]:
    if row.lines[-1].stops and len(row.lines) == 1:
        return set()
    numbers = _OUTER_NUMBER.findall(row.text)
    for line in row.lines:
        if _PAGE_NUMBER.fullmatch(line.text):
            numbers += re.findall(r"\d+", line.text)[:1]
    return {int(number) - row.page.index for number in numbers}


def _depth(edge: list[_Row], body: Body, spacing: float) -> int:
    """How many rows from the edge are furniture."""
    depth = 0
    cited = {mark for row in edge[:1] for line in row.page.lines for mark in line.cites}
    for index, row in enumerate(edge):
        first = row.lines[0]
        if first.marked or (len(row.text) > 8 and row.text.split()[0] in cited and _is_prose(row)):
            break
        in_margin = row.inset < _MARGIN * row.page.height
        prominent = first.size > 1.12 * body.size or (first.bold and not body.bold)
        if _PAGE_NUMBER.fullmatch(row.text):
            alone = index == depth and (row.gap > 1.2 * body.leading or not row.gap or in_margin)
            if (row.in_running_place or alone) and first.size < 1.3 * body.size:
                depth = index + 1
                continue
            break
        titled = prominent and (CHAPTER.match(row.text) or not _is_constant(row))
        if titled and not in_margin and not (row.cuts_in and first.size < 1.3 * body.size):
            break
        apart = _is_apart(row, body, spacing, in_margin)
        if apart and not index and _is_labelled(row, in_margin):
            depth = 1
            continue
        distinct = first.pale or not (same_size(body.size, first.size) or row.like_next)
        if row.in_running_place and (row.recurs or row.counts_pages):
            numbered = row.counts_pages and not _is_prose(row)
            if numbered and CHAPTER.fullmatch(row.text) and not (distinct or row.cuts_in):
                break
            if apart or numbered or distinct or (in_margin and not _is_prose(row)):
                depth = index + 1
        elif not _is_prose(row) and _stands_alone(row, apart, in_margin, distinct or prominent):
            depth = index + 1
        else:
            break
    return depth


def _is_labelled(row: _Row, in_margin: bool) -> bool:
    """Whether the row gives its own page's number, which marks it even in a file of one page."""
    number = row.page.index + 1
    label = re.compile(rf"(?i:page) {number}(?: ?(?:of|/) ?\d+)?|{number} ?(?:of|/) ?\d+")
    if any(line.stops for line in row.lines):
        return False
    return any(label.fullmatch(line.text) for line in row.lines) or (
        in_margin and row.text.endswith((f"/ {number}", f"/{number}", f"| {number}"))
    )


def _is_apart(row: _Row, body: Body, spacing: float, in_margin: bool) -> bool:
    """Whether the row is further from the text than a paragraph is. A sentence must be more so."""
    if in_margin:
        return row.gap > 1.25 * body.leading
    if _is_prose(row):
        return row.gap > max(1.9 * body.leading, 1.25 * spacing)
    return row.gap > max(1.25 * body.leading, 1.08 * spacing)


def _stands_alone(row: _Row, apart: bool, in_margin: bool, distinct: bool) -> bool:
    """Whether a row that no other page repeats is furniture, as over a chapter of two pages."""
    if row.in_running_place:
        return apart or in_margin or distinct
    if row.in_text_place:
        return False
    if apart and row.inset < 0.6 * _MARGIN * row.page.height:
        return True
    if not row.page.index or CHAPTER.match(row.text):
        return False
    return (1 in _offsets(row) and (apart or in_margin)) or (apart and in_margin and not distinct)


def _is_constant(row: _Row) -> bool:
    """A large or bold row that changes, if only in its number, is the heading of its page."""
    return row.recurs and (len(row.lines) > 1 or not _OUTER_NUMBER.search(row.text))


def _is_prose(row: _Row) -> bool:
    first, last = row.lines[0], row.lines[-1]
    long = len(row.lines) == 1 and len(row.text.split()) > 5 and not row.counts_pages
    lower = sum(word.islower() for word in row.text.split()) > len(row.text.split()) / 2
    return last.stops or (first.runs_on and not row.counts_pages) or (long and lower)
