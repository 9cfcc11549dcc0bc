"""Rejoins paragraphs that a column, a page, a figure or a footnote has cut in two."""

from .page import Body, Column, Page, Passage, same_size
from .paragraphs import INDENT, is_full
from .roles import BULLET, CAPTION, LIST_ITEM, ends_open

_MAX_DISTANCE = 400  # Passages that may stand between two halves: a full-page table has many cells.


def share_margins(pages: list[Page], columns: list[list[Column]]) -> None:
    """Give a page of short lines the measure of the pages that start at the same margin."""
    measures: dict[tuple[int, int], list[float]] = {}
    single = [
        ((round(page.width), round(found[0].left)), found[0])
        for page, found in zip(pages, columns, strict=True)
        if len(found) == 1
    ]
    for key, column in single:
        measures.setdefault(key, []).append(column.right)
    usual = {key: sorted(rights)[len(rights) // 2] for key, rights in measures.items()}
    for key, column in single:
        if any(line.runs_on for line in column.lines[1:]):
            continue
        column.right = max(column.right, usual[key])
        if not any(map(ends_open, column.lines)):
            # Nothing here wraps, so the longest line shows nothing of the margin.
            column.right = max(column.right, key[0] - max(column.left, 0.2 * key[0]))


def rejoin(passages: list[Passage], body: Body) -> list[Passage]:
    """Whatever interrupted a paragraph comes after it."""
    joined: list[Passage] = []
    taken: set[int] = set()
    for index, passage in enumerate(passages):
        if index in taken:
            continue
        whole = Passage(list(passage.lines), passage.column, passage.kind)
        find = _rest_of_note if passage.kind == "note" else _rest_of_paragraph
        at: int | None = index
        while at is not None and (at := find(passages, at, body)) is not None and at not in taken:
            whole.lines += passages[at].lines
            taken.add(at)
        joined.append(whole)
    return joined


def _rest_of_note(passages: list[Passage], index: int, body: Body) -> int | None:
    last = passages[index].lines[-1]
    for at in range(index + 1, min(index + _MAX_DISTANCE, len(passages))):
        first = passages[at].lines[0]
        if first.page > last.page + 1:
            break
        if passages[at].kind == "note":
            return None if first.marked else at
        small = same_size(last.size, first.size) and not same_size(body.size, first.size)
        if small and not last.stops and passages[at].kind == "paragraph":
            return at
    return None


def _rest_of_paragraph(passages: list[Passage], index: int, body: Body) -> int | None:
    passage = passages[index]
    if passage.kind != "paragraph":
        return None
    last = passage.lines[-1]
    stops, caption = last.stops, CAPTION.match(passage.lines[0].text)
    strays = 0
    for at in range(index + 1, min(index + _MAX_DISTANCE, len(passages))):
        other = passages[at]
        first = other.lines[0]
        if other.kind in ("note", "cell") or CAPTION.match(first.text):
            continue
        if first.page > last.page + 3 or caption:
            break
        if other.kind == "paragraph" and same_size(last.size, first.size):
            adjacent = at == index + 1 and other.column is passage.column
            if not adjacent and _picks_up(passage, other, sure_only=strays > 0):
                return at
            # A gap left for a picture, or one short line such as an unlabelled caption, may cut in.
            if adjacent and not stops and first.runs_on and is_full(passage, first):
                return None if LIST_ITEM.match(first.text) else at
            if len(other.lines) > 1 or other.column is passage.column or first.stops:
                break
            strays += 1
        elif other.kind == "heading" or first.size > last.size:
            strays += 1
        if stops or strays > 2:
            break
    return None


def _picks_up(passage: Passage, other: Passage, *, sure_only: bool) -> bool:
    last, first = passage.lines[-1], other.lines[0]
    if BULLET.match(first.text) or (LIST_ITEM.match(first.text) and not ends_open(last)):
        return False
    full = is_full(passage, first)
    if first.runs_on:
        return full or not (last.stops or sure_only)
    if sure_only:
        return False
    if ends_open(last):
        return True
    margin = other.lines[1].left if len(other.lines) > 1 else other.column.left
    inset = last.left - passage.column.left if len(passage.lines) > 1 else 0
    indented = first.left - max(margin, other.column.left + inset) > INDENT * first.size
    return full and not indented and (other.column is not passage.column or not last.stops)
