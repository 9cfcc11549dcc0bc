"""CSV and its kin: which separator a file has, and its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice

import pandas as pd

from ..errors import TableError
from ..report import quoted
from .grid import SAMPLE_ROWS, Limits, Row, filled, header_place, read_grid

# A tie goes to the earlier one, because commas are the likeliest to be part of a cell.
_SEPARATORS = "\t;|,"
_RARE_SEPARATORS = "^~: "
_DECLARED = re.compile(rb'"?sep=([ !#-~\t])"?[,;\t]*(?:\r\n|[\r\n])', re.IGNORECASE)

# The default, 131,072 characters, is too short for a book's chapter or the longest vectors.
csv.field_size_limit(max(csv.field_size_limit(), 10_000_000))


class _QuoteError(Exception):
    def __init__(self, row: int, line: int) -> None:
        self.row, self.line = row, line


def read_delimited(text: bytes, limits: Limits, notes: list[str]) -> tuple[pd.DataFrame, str]:
    """The table in UTF-8 `text`, and its separator."""
    if declared := _DECLARED.match(text):
        text = b"\n" + text[declared.end() :]
    separator = declared[1].decode() if declared else _separator(text)
    earlier = len(notes)
    with suppress(_QuoteError):
        return read_grid(_rows(text, separator), limits, notes), separator
    del notes[earlier:]
    # Space after a closing quote is the one slip whose meaning is certain.
    mark = re.escape(separator.encode())
    text = re.sub(rb'"(?:(?!%b)[ \t]|\xc2\xa0)+(?=%b|[\r\n]|\Z)' % (mark, mark), b'"', text)
    try:
        return read_grid(_rows(text, separator), limits, notes), separator
    except _QuoteError as error:
        del notes[earlier:]
        where = _place(text, separator, error)
        # Many programs write TSV with no quoting at all; one that quotes doubles its inner quotes.
        if separator != "\t" or re.search(rb'[^\t\r\n]""|""[^\t\r\n]|\A"', text):
            raise TableError(
                f"{where}: a quote is not closed, or text follows the closing one; put the whole "
                'cell in quotes, and write any quote inside it as "".'
            ) from None
    notes.append(f"{where}: a quote does not enclose its cell, so all quotes were kept as text.")
    return read_grid(_rows(text, separator, quoting=False), limits, notes), separator


def _separator(text: bytes) -> str:
    best = max(_SEPARATORS, key=lambda separator: _agreement(_widths(text, separator)))
    if _agreement(_widths(text, best)):
        return best
    alike = ((rare, set(_widths(text, rare))) for rare in _RARE_SEPARATORS)
    return next((rare for rare, widths in alike if len(widths) == 1 and widths != {1}), "\t")


def _widths(text: bytes, separator: str) -> list[int]:
    widths: list[int] = []
    with suppress(_QuoteError):
        for _, cells in islice(filled(_rows(text, separator, strict=False)), SAMPLE_ROWS):
            widths.append(len(cells))
    return widths


def _agreement(widths: list[int]) -> float:
    """The share of the rows that have the usual width; 0 if most under any titles are not split."""
    counts = Counter(dropwhile(lambda width: width == 1, widths))
    unsplit = counts.pop(1, 0)
    limit = max(counts.values(), default=0)
    return limit / len(widths) if limit and limit >= unsplit else 0


def _lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")


def _rows(
    text: bytes, separator: str, *, strict: bool = True, quoting: bool = True
) -> Iterator[Row]:
    """Rows as a spreadsheet numbers them: a line break inside quotes does not start one."""
    quote = '"' if quoting else None
    reader = csv.reader(
        _lines(text), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict
    )
    number, line = 1, 0
    try:
        for cells in reader:
            # Two stray quotes can pair up, and swallow the rows between them.
            is_long = strict and separator == "\t" and reader.line_num > line + 1
            if is_long and any("\t" in cell and "\n" in cell for cell in cells):
                raise _QuoteError(number, line)
            yield number, cells
            number, line = number + 1, reader.line_num
    except csv.Error:
        raise _QuoteError(number, line) from None


def _place(text: bytes, separator: str, error: _QuoteError) -> str:
    """The row of a bad quote, and the column after the cells that are whole."""
    line, mark = next(islice(_lines(text), error.line, None)), re.escape(separator)
    whole = re.compile(rf' *+(?:"(?:[^"]|"")*+"|(?!")[^{mark}]*){mark}')
    place = at = 0
    while cell := whole.match(line, at):
        place, at = place + 1, cell.end()
    above = list(islice(filled(islice(_rows(text, separator), error.row - 1)), SAMPLE_ROWS))
    header = above[header_place(above)][1] if above else ()
    if place < len(header) and header[place]:
        return f"Column {quoted(header[place])}, row {error.row}"
    return f"Row {error.row}"
