"""What each column of a table is to an audit: a yes or no, or a feature.

Whatever a user should be told about a column is added to `notes`.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import TableError, UsageError
from ..report import listed, quoted
from ..tables import Table
from ..tables.cells import holds_lists
from .dates import read_days

MAX_FEATURES = 200
MAX_CATEGORIES = 50
YES = ("1", "true", "yes", "y")
SUCCESSES = ("admitted", "accepted", "approved", "hired", "promoted", "passed", "survived", ">50K")
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|index)$)|[a-z](ID|Id)$")


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    values: NDArray[np.float64]
    """Numbers with NaN where missing, or else the codes of categories with -1."""
    is_number: bool


def as_list(value: Any) -> list[Any]:
    """For an argument that takes one value or several."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def several(table: Table, name: str, values: object) -> tuple[str, ...]:
    """The column's spelling of one value, or of each of a list."""
    if not (asked := as_list(values)):
        raise UsageError(f"Name at least one value of {quoted(name)}.")
    return tuple(dict.fromkeys(table.category(name, value) for value in asked))


def read_flags(
    table: Table, name: str, values: Sequence[str], notes: list[str]
) -> NDArray[np.float64]:
    """1 where the column has one of the values, 0 where it has another, and NaN where missing."""
    column = table.categories(name)
    if len(others := column.cat.categories.drop(list(values))) > 1:
        notes.append(
            f"In {quoted(column.name)}, {listed(others, 4)} all count as not "
            f"{' or '.join(map(quoted, values))}."
        )
    return np.where(column.isna(), np.nan, column.isin(values))


def common_values(table: Table, name: str) -> tuple[str, ...]:
    """The values that a list can offer as the positive ones."""
    return tuple(sorted(map(str, table.categories(name).value_counts().index[:MAX_CATEGORIES])))


def likely_positive(table: Table, name: str, *first: str) -> str | None:
    """The value of a column that looks positive: one of `first`, or a word for yes."""
    values = {str(value).casefold(): str(value) for value in table.categories(name).cat.categories}
    likely = (*map(str.casefold, first), *YES)
    return next((values[word] for word in likely if word in values), None)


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
        if holds_lists(table.column(name)):
            notes.append(
                f"{quoted(name)} looks like lists of codes, such as 1,2, so each list is a "
                "category. If they are decimals, write them with a point."
            )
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
