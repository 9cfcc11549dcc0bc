"""What each column of a table is to an audit: groups, a yes or no, or a feature.

Whatever a user should be told about a column is added to `notes`.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..errors import DataError, TableError
from ..report import listed, quoted
from ..tables import Table
from .dates import read_days

MAX_GROUPS = 20
MAX_FEATURES = 200
MAX_CATEGORIES = 50
_MAX_NUMBERED_GROUPS = 10
_YES = ("1", "true", "yes", "y")
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|index)$)|[a-z](ID|Id)$")


@dataclass(frozen=True, eq=False)
class Groups:
    column: str
    names: tuple[str, ...]
    codes: NDArray[np.intp]
    """For each row its place in `names`, or -1 where the cell is missing."""


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    values: NDArray[np.float64]
    """Numbers with NaN where missing, or else the codes of categories with -1."""
    is_number: bool


def read_groups(table: Table, name: str, notes: list[str]) -> Groups:
    """Many numbers become four bands, and the rarest of many words become one group."""
    column = table.categories(name)
    name, names = str(column.name), list(map(str, column.cat.categories))
    codes = np.asarray(column.cat.codes, np.intp)
    if len(names) > _MAX_NUMBERED_GROUPS and table.is_numeric(name):
        notes.append(f"{quoted(name)} holds numbers, so its groups are bands cut at the quartiles.")
        return _bands(name, table.numbers(name).to_numpy())
    if len(names) > MAX_GROUPS:
        counts = np.bincount(codes[codes >= 0])
        if len(names) > counts.sum() / 2:
            raise DataError(
                f"Column {quoted(name)} has {len(names):,} values, most of them in one row; "
                "choose a column that sorts people into groups."
            )
        largest = np.sort(np.argsort(-counts, kind="stable")[: MAX_GROUPS - 1])
        rest = f"({len(names) - len(largest):,} other values)"
        notes.append(f"The rarest values of {quoted(name)} are counted as one group, {rest}.")
        places = np.full(len(names), len(largest))
        places[largest] = range(len(largest))
        names, codes = [*(names[at] for at in largest), rest], np.append(places, -1)[codes]
    return Groups(name, tuple(names), codes)


def _bands(name: str, values: NDArray[np.float64]) -> Groups:
    known = np.sort(values[~np.isnan(values)])
    tops = np.unique(np.quantile(known, [0.25, 0.5, 0.75, 1], method="lower"))
    starts = [0, *np.searchsorted(known, tops, side="right")]
    ends = [(known[start], known[stop - 1]) for start, stop in pairwise(starts)]
    names = (" to ".join(f"{end:.10g}" for end in sorted(set(pair))) for pair in ends)
    return Groups(name, tuple(names), np.where(np.isnan(values), -1, np.searchsorted(tops, values)))


def read_flags(table: Table, name: str, value: object, notes: list[str]) -> NDArray[np.float64]:
    """1 where the column has the value, 0 where it has another, and NaN where it is missing."""
    column, value = table.categories(name), table.category(name, value)
    if len(others := column.cat.categories.drop(value)) > 1:
        notes.append(f"In {quoted(column.name)}, {listed(others, 4)} all count as unfavourable.")
    return np.where(column.isna(), np.nan, column == value)


def common_values(table: Table, name: str) -> tuple[str, ...]:
    """The values that a list can offer as the favourable one."""
    return tuple(sorted(map(str, table.categories(name).value_counts().index[:MAX_CATEGORIES])))


def likely_positive(table: Table, name: str, *first: str) -> str | None:
    """The value of a column that looks favourable: one of `first`, or a word for yes."""
    values = {str(value).casefold(): str(value) for value in table.categories(name).cat.categories}
    return next((values[v] for v in (*map(str.casefold, first), *_YES) if v in values), None)


def read_feature(table: Table, name: str, notes: list[str], *, asked: bool) -> Feature | None:
    """None for a column that is of no use. An identifier is used only if it was `asked` for."""
    name = str(table.column(name).name)
    if table.is_numeric(name):
        # Squares of larger numbers overflow when they are scaled.
        values, is_number = table.numbers(name).to_numpy().clip(-1e100, 1e100), True
    elif (days := read_days(table.column(name), notes)) is not None:
        values, is_number = days, True
    else:
        values, is_number = table.categories(name).cat.codes.to_numpy(float), False
    known = values[~np.isnan(values) if is_number else values >= 0]
    distinct = np.unique(known)
    if not known.size or (distinct.size == 1 and known.size == values.size):
        fault = "has one value throughout" if known.size else "is empty"
        notes.append(f"{quoted(name)} {fault}, and is left out.")
        return None
    if _is_identifier(table, name, distinct, known.size, is_number):
        fate = "a model can learn nothing sound from it" if asked else "it is left out"
        notes.append(f"{quoted(name)} looks like an identifier; {fate}.")
        if not asked:
            return None
    elif not is_number and distinct.size > MAX_CATEGORIES:
        notes.append(
            f"{quoted(name)} has {distinct.size:,} values; the model tells apart only the "
            f"{MAX_CATEGORIES - 1} most common."
        )
    return Feature(name, values, is_number)


def useless_columns(table: Table) -> dict[str, str]:
    """Each column that an audit would leave out unless asked for it, and why."""
    found = {}
    for name in table.columns[:MAX_FEATURES]:
        notes: list[str] = []
        with suppress(TableError):  # A faulty cell matters only if its column is used.
            if read_feature(table, name, notes, asked=False) is None:
                found[name] = notes[-1]
    return found


def _is_identifier(
    table: Table, name: str, distinct: NDArray[np.float64], rows: int, is_number: bool
) -> bool:
    if _ID_NAME.search(name) and distinct.size > min(MAX_CATEGORIES, rows / 2):
        return True
    if rows < 20 or distinct.size < 0.9 * rows:
        return False
    # Pay and dates are all different too, but only serial numbers come one after another.
    is_serial = bool((distinct % 1 == 0).all() and np.ptp(distinct) < 1.5 * distinct.size)
    return not is_number or (is_serial and table.is_numeric(name))
