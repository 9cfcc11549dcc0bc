"""Keeps what stands in a side margin out of the sentences beside it.

A head or a page number there is dropped. Anything else, such as a side note, becomes a passage of
its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .page import Body, Column, Line, Page, Passage, rows, same_size
from .roles import LIST_ITEM, ends_open

_WIDE = 0.27  # The share of the page's width that a line of prose takes, even in two columns.
_MARGIN = 0.4  # The share within which a margin lies, from either edge.
_EDGE = 0.1  # The share within which a head is set sideways.
_FEW = 8  # Lines that a margin may hold, however short the page.
_MAX_HEADS = 4  # On one page: a head, a page number and a note or two.
_NEAR = 2  # Pages between one head and the next, where left and right pages differ.


class _Place(NamedTuple):
    """A page number, or `folio`, is known by how far it is ahead of its page, on either side."""

    text: str
    folio: bool
    left: int
    y: int


def drop_side_heads(pages: list[Page], body: Body) -> None:
    """Drop what keeps one place in a margin from page to page."""
    _drop_turned_heads(pages)
    found = zip(pages, _margin_notes(pages, body), strict=True)
    notes = [note for page, beside in found for note in _without_labels(beside, page)]
    if not notes:
        return
    places = _running_places(pages, notes)
    named = [note for note in notes if _has_words(note)]
    heads = [note for note in named if 2 * sum(_place(line) in places for line in note) > len(note)]
    places |= {_place(line) for note in heads for line in note}
    # A short chapter has its title on one page only, level with the heads of the others.
    heights = set(map(_height, heads))
    if any(place.folio for place in places):
        # A margin that has the page number has the head too, though that may change on each page.
        counts = Counter(map(_height, named))
        heights |= {height for height in counts if counts[height] >= max(2, 0.6 * len(pages))}
    headed = {note[0].page for note in heads}
    lone = {
        line
        for note in named
        if _height(note) in heights and note[0].page not in headed and not note[-1].stops
        for line in note
    }
    for page in pages if places else ():
        page.lines = [
            line for line in page.lines if line not in lone and _place(line) not in places
        ]


def _drop_turned_heads(pages: list[Page]) -> None:
    """A head may run up the edge of the page, across whose width its `y` is then measured."""
    places = Counter(
        _place(line)
        for page in pages
        for line in page.turned
        if min(line.y, page.width - line.y) < _EDGE * page.width
    )
    for page in pages:
        page.turned = [line for line in page.turned if places[_place(line)] < 2]


def _without_labels(notes: list[list[Line]], page: Page) -> list[list[Line]]:
    """A form or a table has the same labels on every page, down its first column."""
    if len(notes) > _MAX_HEADS:
        return []
    labels = [note for note in notes if _has_words(note) and _is_label(note, page)]
    return notes if len(labels) < 2 else [note for note in notes if note not in labels]


def _is_label(note: list[Line], page: Page) -> bool:
    return any(
        abs(line.y - note[0].y) < 0.5 * line.size and not line.runs_on and line not in note
        for line in page.lines
    )


def _has_words(note: list[Line]) -> bool:
    return any(letter.isalpha() for line in note for letter in line.text)


def _place(line: Line) -> _Place:
    if line.text.isdecimal() and len(line.text) < 6:
        return _Place(str(int(line.text) - line.page), True, 0, round(line.y))
    return _Place(line.text, False, round(line.left), round(line.y))


def _height(note: list[Line]) -> tuple[int, float]:
    return round(note[0].y), note[0].size


def _running_places(pages: list[Page], notes: list[list[Line]]) -> set[_Place]:
    """The places of margin lines that recur, at heights that many pages keep for such lines."""
    found: dict[_Place, list[int]] = {_place(line): [] for note in notes for line in note}
    anywhere: Counter[tuple[str, bool, int]] = Counter()
    for page in pages:
        for place in map(_place, page.lines):
            anywhere[place[:3]] += 1
            if place in found:
                found[place].append(page.index)
    # A speaker's name or a label is repeated too, but at any height.
    repeated = {
        place: indexes
        for place, indexes in found.items()
        if (place.folio or len(indexes) > 0.8 * anywhere[place[:3]])
        and any(0 < after - before <= _NEAR for before, after in pairwise(indexes))
    }
    filled = Counter(place.y for place, indexes in repeated.items() for _ in indexes)
    return {place for place in repeated if filled[place.y] >= len(pages) / 4}


def take_side_notes(pages: list[Page], body: Body) -> list[Passage]:
    """Take whatever else is in their margins off the pages."""
    passages = []
    for page, found in zip(pages, _margin_notes(pages, body), strict=True):
        # The number of a heading, an entry or a footnote stays with it.
        notes = [note for note in found if _has_words(note) or not _is_label(note, page)]
        taken = {line for note in notes for line in note}
        rest = [line for line in page.lines if line not in taken]
        if notes and _are_asides(notes, rest, body):
            page.lines = rest
            passages += [
                Passage(note, Column(note, *_extent(note)), "box")
                for note in notes
                if not all(line.text.isdecimal() for line in note)  # A page or line number.
            ]
    return passages


def _are_asides(notes: list[list[Line]], rest: list[Line], body: Body) -> bool:
    """Whether the notes stand clear of paragraphs, as a column of a table or a list does not."""
    text = [line for line in rest if same_size(body.size, line.size) and line.bold == body.bold]
    if any(line.overlaps(note[0]) for note in notes for line in text):
        return False
    by_row = rows([line for line in text if not line.mono] or text)
    wraps = [b[0].y for a, b in pairwise(by_row) if b[0].runs_on or ends_open(a[-1])]
    beside = sum(any(abs(y - note[0].y) < 5 * body.leading for y in wraps) for note in notes)
    # Paragraphs end as sentences do. Cells often do not, and would run together without labels.
    stops = [
        above[-1].stops
        for above, (line, *_) in pairwise(by_row)
        if line.y - above[0].y > 1.08 * body.leading
        or (not line.runs_on and any(abs(line.y - note[0].y) < 2 for note in notes))
    ]
    return beside > len(notes) / 2 and stops.count(False) <= max(1, len(stops) / 2)


def place_side_notes(passages: list[Passage], notes: list[Passage]) -> list[Passage]:
    """Put each note after the passage beside it, or before one that it labels from the left."""
    if not notes:
        return passages
    by_page: dict[int, list[tuple[Line, int]]] = defaultdict(list)
    for index, passage in enumerate(passages):
        for line in passage.lines:
            by_page[line.page].append((line, index))
    ranked = [((index, 0), passage) for index, passage in enumerate(passages)]
    for note in notes:
        first = note.lines[0]
        line, index = min(
            by_page[first.page],
            key=lambda pair: abs(pair[0].y - first.y) + abs(pair[0].left - first.left) / 10,
            default=(first, len(passages)),
        )
        labels = first.left < line.left and passages[index].lines[0] is line
        ranked.append(((index, -1 if labels else 1), note))
    return [passage for _, passage in sorted(ranked, key=lambda pair: pair[0])]


def _margin_notes(pages: list[Page], body: Body) -> list[list[list[Line]]]:
    """For each page, the stacks of lines that stand beside its prose."""
    prose = [
        [line for line in page.lines if line.right - line.left > _WIDE * page.width]
        for page in pages
    ]
    found = []
    for index, page in enumerate(pages):
        notes = _outside(page, prose[index], body)
        if notes:
            # A number or a word out beside a running head belongs to that head.
            top, bottom = _text_height(prose[max(0, index - _NEAR) : index + _NEAR + 1], body)
            notes = [note for note in notes if note[-1].y > top and note[0].y < bottom]
        found.append(notes)
    return found


def _outside(page: Page, prose: list[Line], body: Body) -> list[list[Line]]:
    if len(prose) < 2:
        return []
    # A running head, a caption or a long address may reach into the margin.
    spare = len(prose) // 8
    left = sorted(line.left for line in prose)[spare] - 0.5 * body.size
    right = sorted(line.right for line in prose)[-1 - spare] + 0.5 * body.size
    sides = (
        [line for line in page.lines if line.right < min(left, _MARGIN * page.width)],
        [line for line in page.lines if line.left > max(right, (1 - _MARGIN) * page.width)],
    )
    if not any(sides) or right - left < 0.45 * page.width:
        return []
    inside = len(page.lines) - sum(map(len, sides))
    return [
        note
        for side in sides
        if len(side) <= max(_FEW, 0.6 * inside)  # Or else it is a column.
        for note in _stacks(side)
        if not LIST_ITEM.fullmatch(note[0].text + " ")
    ]


def _text_height(pages: list[list[Line]], body: Body) -> tuple[float, float]:
    """From just above the highest paragraph of these pages to just below the lowest."""
    wrapped = [
        y
        for lines in pages
        for pair in pairwise(sorted(line.y for line in lines))
        if 0.8 * body.size < pair[1] - pair[0] < 1.3 * body.leading
        for y in pair
    ]
    return min(wrapped, default=1e9) - body.leading, max(wrapped, default=0) + 1.5 * body.leading


def _stacks(side: list[Line]) -> Iterator[list[Line]]:
    stack: list[Line] = []
    for line in sorted(side, key=lambda line: (round(line.y), line.left)):
        if stack and not _follows(stack[-1], line):
            yield stack
            stack = []
        stack.append(line)
    if stack:
        yield stack


def _follows(above: Line, line: Line) -> bool:
    if not same_size(above.size, line.size) or above.bold != line.bold:
        return False
    return line.y - above.y < (2.1 if line.runs_on else 1.6) * line.size


def _extent(lines: list[Line]) -> tuple[float, float]:
    return min(line.left for line in lines), max(line.right for line in lines)
