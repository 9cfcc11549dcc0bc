"""A table with typed columns, from a file whose format is told by its content."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from ..decoding import decoded
from ..errors import TableError
from ..report import phrasing
from . import cells
from .delimited import read_delimited
from .grid import MAX_BYTES, MAX_CELLS, MAX_ROWS, Limits, check_size
from .json_tables import is_json, read_json
from .parquet import read_parquet
from .workbooks import is_workbook, read_workbook

_OTHER_FILES = re.compile(r"%PDF|\{\\rtf|\s*<(?:\?xml|!doctype|html|table|meta)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` is indexed by the row numbers that the user sees in the file. Its cells are trimmed
    text, NaN where empty; only Parquet's numbers and lists keep their types. Every method takes
    a column's name in any case or spacing, and a Series has the name as the file spells it."""

    name: str
    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    """What a user should know about how the file was read."""
    separator: str | None = None
    sheet: str | None = None

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.frame.columns)

    def find(self, *names: str) -> str | None:
        """The table's name for the first of these columns that it has."""
        return next((self._names[k] for k in map(cells.fold, names) if k in self._names), None)

    def column(self, name: str) -> pd.Series:
        """The cells as they were written: "None" and "NA" are text here."""
        if (found := self.find(name)) is None:
            raise TableError(
                f"The table has no column {phrasing.quoted(name)}; "
                f"its columns are {phrasing.listed(self.columns, 20)}."
            )
        return self.frame[found]

    def is_numeric(self, name: str) -> bool:
        """Whether the column is meant as numbers: four in five of its distinct values are.
        `numbers` then names any that is not, so that a slip cannot turn ages into categories."""
        return cells.number_share(self.column(name)) >= 0.8

    def numbers(self, name: str) -> pd.Series:
        """Floats, NaN where missing. A word or an ambiguous number raises `TableError`."""
        return cells.numbers(self.column(name), self._usual_mark)

    def categories(self, name: str, *, keep: Iterable[str] = ()) -> pd.Series:
        """A categorical of text, NaN where missing, with one spelling for each value. The words
        in `keep`, such as NA, are values and not marks of a missing one."""
        column, kept = self.column(name), frozenset(word.strip().lower() for word in keep)
        if (key := (column.name, kept)) not in self._categories:
            self._categories[key] = cells.categories(column, kept)
        return self._categories[key].copy(deep=False)

    def category(self, name: str, value: object) -> str:
        """The spelling that `categories` gives to a value that a user typed."""
        column = self.categories(name)
        spellings = pd.Series(column.cat.categories)
        labels: dict[str, str] = dict(zip(cells.category_keys(spellings), spellings, strict=True))
        if (key := cells.category_key(value)) not in labels:
            raise TableError(
                f"Column {phrasing.quoted(column.name)} has no value {phrasing.quoted(value)}; "
                f"it has {phrasing.listed(labels.values()) or 'none'}."
            )
        return labels[key]

    @cached_property
    def _categories(self) -> dict[object, pd.Series]:
        return {}

    @cached_property
    def _names(self) -> dict[str, str]:
        return {cells.fold(column): column for column in self.columns}

    @cached_property
    def _shown_marks(self) -> set[str]:
        return {mark for name in self.columns if (mark := cells.shown_mark(self.frame[name]))}

    def _usual_mark(self, written: str) -> str | None:
        """The decimal mark, for a column of numbers like 1.234 or 1,234.

        The other columns may show it. If they do not, a point is decimal except between
        semicolons, which is how spreadsheets save where the comma is.
        """
        if self.sheet is not None and "," in self._shown_marks:
            return ","
        if self.separator is None:
            return "." if written == "." else None
        if not self._shown_marks:
            return "." if written == "." and self.separator != ";" else None
        mark, *others = self._shown_marks
        # Between commas, a "1,2" elsewhere may be a list, and is too little to make 1.234 large.
        return None if others or (written, mark, self.separator) == (".", ",", ",") else mark


def read_table(
    data: bytes,
    name: str,
    *,
    max_rows: int = MAX_ROWS,
    max_cells: int | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a file's bytes, whose format is told from their content.

    >>> table = read_table(b"Pay gap\\n\\nSex;Pay\\nF;1.200,5\\nf ;?", "pay.csv", max_rows=10)
    >>> table.numbers("pay").to_dict(), table.categories("sex").tolist()
    ({4: 1200.5, 5: nan}, ['F', 'F'])
    """
    check_size(len(data))
    limits = Limits(max_rows, max_cells or MAX_CELLS)
    notes: list[str] = []
    separator = None
    if is_workbook(data):
        frame, sheet = read_workbook(data, sheet, limits, notes)
    elif sheet is not None:
        raise TableError("The file is not a workbook, so it has no sheets to choose from.")
    elif data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\0" in data[:1000]):
        frame = read_parquet(data, limits, notes)
    elif is_json(text := _text(data, notes)):
        frame = read_json(text, limits, notes)
    else:
        data = text.encode()
        del text  # As a string, it can take four bytes a character.
        frame, separator = read_delimited(data, limits, notes)
    if frame.empty:
        raise TableError("The table has no rows of values.")
    return Table(name, frame, tuple(notes), separator, sheet)


def read_table_file(
    path: str | os.PathLike[str],
    *,
    max_rows: int = MAX_ROWS,
    max_cells: int | None = None,
    sheet: str | None = None,
) -> Table:
    """Read the table at a path."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TableError(f"{path} could not be opened: {error.strerror}.") from error
    return read_table(data, Path(path).name, max_rows=max_rows, max_cells=max_cells, sheet=sheet)


def as_table(source: Table | pd.DataFrame | str | os.PathLike[str]) -> Table:
    """A table from whichever of these a program has to hand."""
    if isinstance(source, pd.DataFrame):
        return Table("table", source.infer_objects().rename(columns=str))
    return source if isinstance(source, Table) else read_table_file(source)


def _text(data: bytes, notes: list[str]) -> str:
    if data.startswith(b"\x1f\x8b"):
        raise TableError("The file is compressed; unpack it, and use the table inside.")
    if (text := decoded(data)) is None or _OTHER_FILES.match(text):
        raise TableError(
            "This is not a kind of table that Slantwise reads, or it is damaged; "
            "save it as CSV or TSV in UTF-8, or as XLSX, JSONL or Parquet."
        )
    # Only a one-byte encoding grows in UTF-8 and has no zero bytes.
    if not text.isascii() and b"\0" not in data and len(text.encode()) > len(data):
        notes.append("The file is not UTF-8, so it was read as Western European (Windows-1252).")
    return text
