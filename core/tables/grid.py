"""From rows as a sheet shows them, with titles and blanks, to named columns."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import TableError
from ..report import quoted
from .cells import fold
from .subheaders import count_subheaders, two_row_header

Row = tuple[int, Sequence[str]]
"""A row's number, from 1, and its cells."""

MAX_BYTES = 500_000_000
MAX_ROWS = 1_000_000
MAX_CELLS = 20_000_000
MAX_COLUMNS = 16_384
SAMPLE_ROWS = 100
_BATCH_CELLS = 50_000
_BLANKS = " \t\r\n\u00a0\u2009\u202f\u3000\u200b\ufeff\x1a\0"


@dataclass(frozen=True)
class Limits:
    rows: int
    cells: int

    def check(self, rows: int, columns: int) -> None:
        for count, limit, unit in (
            (columns, MAX_COLUMNS, "columns"),
            (rows, self.rows, "rows"),
            (rows * columns, self.cells, "cells"),
        ):
            if count > limit:
                raise TableError(f"The table has more than {limit:,} {unit}; use a part of it.")


def check_size(size: int) -> None:
    """A file's size, or what it unpacks to."""
    if size > MAX_BYTES:
        raise TableError(f"The table holds more than {MAX_BYTES // 10**6} MB; use a part of it.")


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that are neither blank nor a rule of dashes."""
    return (row for row in rows if "".join(row[1]).strip(_BLANKS + "-"))


def trimmed(cells: pa.Array) -> pa.Array:
    """Text without the space around it, and null where nothing is left."""
    cells = pc.utf8_trim(cells.cast(pa.large_string()), _BLANKS)
    return pc.if_else(pc.equal(cells, ""), None, cells)


def read_grid(rows: Iterable[Row], limits: Limits, notes: list[str]) -> pd.DataFrame:
    """The rows under the header, as text."""
    rows = filled(rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise TableError("The file is empty.")
    header, start = _header(sample, limits, notes)
    body = chain(sample[start:], rows)
    width, numbers = len(header), array("q")
    chunks: list[list[pa.Array]] = [[] for _ in header]
    while True:
        # One flat list, because a batch of live rows keeps the garbage collector busy.
        flat: list[str] = []
        for row in islice(body, max(50, _BATCH_CELLS // width)):
            numbers.append(row[0])
            flat += row[1] if len(row[1]) == width else _evened(row, header)
        if not flat:
            break
        limits.check(len(numbers), width)
        cells = trimmed(pa.array(flat, pa.large_string()))
        for place, column in enumerate(chunks):
            column.append(cells.take(np.arange(place, len(cells), width)))
    columns = [pa.chunked_array(column, pa.large_string()) for column in chunks]
    return _without_headers(framed(header, columns, numbers, notes), notes)


def _header(sample: Sequence[Row], limits: Limits, notes: list[str]) -> tuple[list[str], int]:
    """The columns' names, and the place of the first row of values."""
    texts = [[cell.strip(_BLANKS) for cell in cells[: MAX_COLUMNS + 1]] for _, cells in sample]
    joined = two_row_header(texts)
    top, header = joined or (place := header_place(sample), texts[place])
    limits.check(0, len(header))
    number = sample[top][0]
    if top:
        notes.append(f"Row {number} was read as the header, and the text above it skipped.")
    if joined:
        notes.append(f"Rows {number} and {sample[top + 1][0]} were read as one header.")
        return header, top + 2
    _require_names(header, number, sample[top + 1 :])
    start = top + 1 + count_subheaders(header, texts[top + 1 :])
    if skipped := [str(number) for number, _ in sample[top + 1 : start]]:
        notes.append(
            f"Rows {' and '.join(skipped)} describe the columns, and were skipped."
            if len(skipped) > 1
            else f"Row {skipped[0]} describes the columns, and was skipped."
        )
    return header, start


def header_place(sample: Sequence[Row]) -> int:
    """The first row with text over the columns in use. A saved index has no name over it, and a
    few others may have none unless a blank row follows, as it does a title."""
    places = [{at for at, cell in enumerate(cells) if cell.strip(_BLANKS)} for _, cells in sample]
    [(width, _)] = Counter(len(cells) for _, cells in reversed(sample)).most_common(1)
    counts = Counter(at for named in places for at in named if at < width)
    used = sorted(at for at, count in counts.items() if count > max(1, len(sample) / 10))
    numbers = {number for number, _ in sample}
    for top, ((number, cells), named) in enumerate(zip(sample, places, strict=True)):
        is_full = named >= set(used[1:] or used)
        is_nearly_full = len(named) >= max(3, 0.7 * len(used)) and number + 1 in numbers
        is_comment = re.match(r"#+ (?!of )\S", cells[0]) and len(cells) != width
        if (is_full or is_nearly_full) and not is_comment:
            return top
    return 0


def _require_names(header: Sequence[str], number: int, rows: Sequence[Row]) -> None:
    """Refuse a first row that is data: it has a number, and any words recur beneath."""
    words = {at: name for at, name in enumerate(header) if re.search(r"[^\W\d]", name)}
    has_number = any(re.fullmatch(r"-?[\d.,]*\d", name) for name in header)
    others = [row for _, cells in rows if (row := [c.strip() for c in cells]) != header]
    recurs = any(row[at : at + 1] == [name] for at, name in words.items() for row in others)
    if has_number and (recurs or not words):
        raise TableError(
            f"Row {number} holds values, not names; add a row of column names above it."
        )


def _evened(row: Row, header: Sequence[str]) -> list[str]:
    """The row at the header's width, if only empty cells at its end make the difference."""
    number, cells = row
    if extra := [cell for cell in cells[len(header) :] if cell.strip(_BLANKS)]:
        raise TableError(
            f"Row {number} has {quoted(extra[0])} beyond the last column, {quoted(header[-1])}; "
            "put quotes around text that holds the separator, or name the column."
        )
    if lacking := [name for name in header[len(cells) :] if name]:
        raise TableError(
            f"Row {number} ends before column {quoted(lacking[0])}; complete or delete the row."
        )
    return [*cells, *[""] * len(header)][: len(header)]


def framed(
    header: Sequence[str],
    columns: Sequence[pa.ChunkedArray],
    numbers: Sequence[int],
    notes: list[str],
) -> pd.DataFrame:
    """Name the columns, and leave out copies and those with neither a name nor a value."""
    named: dict[str, pd.Series] = {}
    places: dict[str, int] = {}
    for place, (title, cells) in enumerate(zip(header, columns, strict=True), 1):
        if not title.strip() and cells.null_count == len(cells):
            continue
        name = " ".join(title.split()) or f"Column {place}"
        if (first := places.setdefault(fold(name), place)) == place:
            named[name] = _series(cells)
            continue
        both = f"Columns {first} and {place} are both named {quoted(name)}"
        if not cells.equals(columns[first - 1]):
            raise TableError(f"{both}, and their cells differ; rename or delete one.")
        notes.append(f"{both} and have the same cells, so one was kept.")
    return pd.DataFrame(named, copy=False).set_axis(pd.Index(np.array(numbers, int), name="row"))


def _series(cells: pa.ChunkedArray) -> pd.Series:
    if cells.type == pa.large_string():  # `to_pandas` would copy the text.
        kind = pd.StringDtype("pyarrow", np.nan)
        text = pd.arrays.ArrowStringArray(cells, dtype=kind)  # type: ignore[call-arg]
        return pd.Series(text, copy=False)
    series: pd.Series = cells.to_pandas(
        types_mapper=pd.ArrowDtype if pa.types.is_nested(cells.type) else None
    )
    return series


def _without_headers(frame: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Files that were joined end to end repeat their header."""
    repeats = pd.Series(True, frame.index)
    for name, cells in frame.items():
        pattern = re.escape(str(name)).replace(r"\ ", r"\s+")
        is_unnamed = str(name).startswith("Column ") & cells.isna()
        repeats &= cells.str.fullmatch(pattern, case=False) | is_unnamed
        if not repeats.any():
            return frame
    notes.append(f"Rows that repeat the header were skipped, from row {repeats.idxmax()}.")
    return frame[~repeats]
