"""Drops running heads, running feet and page numbers.

Repetition alone is not enough, since a refrain can open two pages. A row goes only if it also
stands apart from the text, at a height that other pages keep for the same purpose.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from .grid import Grid, is_repeated_header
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
_LABEL = re.compile(r"(?i:page) (\d+)(?: ?(?:of|/) ?\d+)?|(\d+) ?(?:of|/) ?\d+")
_MAX_DEPTH = 3  # Rows in one head or foot.
_MAX_PARTS = 3  # Of one row of it: left, centre and right.
_TEXT_SIZE = 12.5  # Points: no larger than ordinary text, though a long table may be far smaller.
_MARGIN = 0.07  # The share of the page's height in which body text is not set.


@dataclass(slots=True, eq=False)
class _Row:
    """A row near the top or bottom. `gap` is the step to the next row in, `inset` to the edge.

    `cuts_in` says that the text below takes up a sentence from the page before. A row that is
    `in_table` stays, unless the other pages show it to be furniture.
    """

    page: Page
    lines: list[Line]
    text: str
    inset: float
    gap: float
    like_next: bool
    cuts_in: bool
    in_table: bool = False
    recurs: bool = False
    counts_pages: bool = False
    in_running_place: bool = False
    in_text_place: bool = False


def drop_furniture(pages: list[Page], body: Body) -> None:
    by_page = [rows(page.lines) for page in pages]
    spacing = _paragraph_spacing(by_page, body)
    grids = [Grid(by_page[max(0, n - 1) : n + 2], _MAX_DEPTH) for n in range(len(pages))]
    dropped: set[Line] = set()
    for top in (True, False):
        edges = [_edge(*each, top) for each in zip(pages, by_page, grids, strict=True)]
        for place in _places([row for edge in edges for row in edge]):
            _compare(place, body, top)
        for index, edge in enumerate(edges):
            depth = _depth(edge, body, spacing)
            if top and any(row.in_table for row in edge[depth:]):
                before = [row for found in by_page[max(0, index - 2) : index] for row in found]
                depth += is_repeated_header(edge[depth].lines, before)
            dropped.update(line for row in edge[:depth] for line in row.lines)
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


def _edge(page: Page, found: list[list[Line]], grid: Grid, top: bool) -> list[_Row]:
    inwards = (found if top else found[::-1])[: 2 * _MAX_DEPTH]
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
        # A line of prose is safe without the grid, which a novel then never has to measure.
        if len(row) > 1 or not _is_prose(edge[-1]):
            edge[-1].in_table = grid.holds(inwards[index:])
    return edge


def _places(found: list[_Row]) -> list[list[_Row]]:
    places: list[list[_Row]] = []
    for row in sorted(found, key=lambda row: row.inset):
        if places and row.inset - places[-1][0].inset < 4:
            places[-1].append(row)
        else:
            places.append([row])
    return places


def _compare(place: list[_Row], body: Body, top: bool) -> None:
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
    _clear_lookalikes(place, top)
    free = [row for row in place if not row.in_table]
    running = sum(row.recurs or row.counts_pages for row in free) >= 0.5 * len(place)
    text = len(free) < len(place) or any(map(_is_prose, place))
    # No heading stands in the middle of a sentence, so what stands there on other pages is none.
    cutting = sum(row.cuts_in and row.gap > 1.25 * body.leading for row in free)
    cuts_in = cutting > len(place) / 4 and (running or not text)
    for row in place:
        row.in_running_place, row.in_text_place, row.cuts_in = running or cuts_in, text, cuts_in
        if running and (row.recurs or row.counts_pages):
            row.in_table = False


def _clear_lookalikes(place: list[_Row], top: bool) -> None:
    """A head or foot may line up with a table, but it repeats exactly or gives the page number."""
    texts = Counter(row.text for row in place)
    folios = {row: _folio(row) for row in place}
    same_words = Counter(folios.values())
    same_offset = Counter(folio[0] for folio in folios.values() if folio)
    for row, folio in folios.items():
        single = len(row.lines) == 1
        # What repeats at the top in several columns is the table's header.
        repeats = texts[row.text] > max(1, len(place) / 4) and (single or not top)
        # A column of scores can keep step with a few pages by chance.
        numbered = folio and (
            same_words[folio] > max(1, len(place) / 4)
            or same_offset[folio[0]] > max(4, 0.75 * len(place))
        )
        if repeats or numbered or (single and row.recurs and row.counts_pages):
            row.in_table = False


def _folio(row: _Row) -> tuple[int, str] | None:
    """How far a number that stands alone in the row is ahead of its page, and the other words."""
    for line in reversed(row.lines) if len(row.lines) <= _MAX_PARTS else ():
        if _PAGE_NUMBER.fullmatch(line.text) and (number := re.search(r"\d+", line.text)):
            words = " ".join(other.text for other in row.lines if other is not line)
            return int(number[0]) - row.page.index, words
    return None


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
        if row.in_table:
            break
        if first.marked or (len(row.text) > 8 and row.text.split()[0] in cited and _is_prose(row)):
            break
        in_margin = row.inset < _MARGIN * row.page.height
        prominent = first.size > 1.12 * body.size or (first.bold and not body.bold)
        if _PAGE_NUMBER.fullmatch(row.text):
            alone = index == depth and (row.gap > 1.2 * body.leading or not row.gap or in_margin)
            if (row.in_running_place or alone) and first.size < max(1.3 * body.size, _TEXT_SIZE):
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
    if any(line.stops for line in row.lines):
        return False
    labels = (_LABEL.fullmatch(line.text) for line in row.lines)
    return any(label and (label[1] or label[2]) == str(number) for label in labels) or (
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
