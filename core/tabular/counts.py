"""Tables in which a row stands for several people: reading their counts, and noticing them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from math import prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import DataError, TableError
from ..fairness import Counts
from ..report import listed, quoted
from ..tables import Table
from ..tables.cells import cell_error, fold

MAX_PEOPLE = 10**12
_MAX_ROWS = 50_000
"""A longer table is not searched for counts."""
_NAMES = ("count", "counts", "freq", "frequency", "n", "number", "total", "people", "persons")


def read_counts(table: Table, name: str) -> NDArray[np.float64]:
    """NaN where missing. Intervals rest on these, so a survey's weights will not do."""
    column = table.numbers(name)
    if (wrong := column[(column < 0) | (column % 1 > 0)]).size:
        raise cell_error(
            column,
            wrong.index[0],
            f"{wrong.iloc[0]:g} is not a count of people; a weight must be a whole number, 0 "
            "or more, and not a share or a survey's sampling weight",
        )
    if not 0 < column.sum() <= MAX_PEOPLE:
        raise DataError(
            f"Column {quoted(column.name)} adds up to {column.sum():,.12g}, so it is not a count "
            "of people; choose another."
        )
    return column.to_numpy()


def order_statistics(
    values: NDArray[np.float64], counts: Counts, ranks: ArrayLike
) -> NDArray[np.float64]:
    """The values at these places, from 0, if everyone were lined up from lowest to highest."""
    order = np.argsort(values)
    return np.asarray(values[order[np.searchsorted(counts[order].cumsum(), ranks, side="right")]])


def median(values: NDArray[np.float64], counts: Counts) -> float:
    last = int(counts.sum()) - 1
    return float(order_statistics(values, counts, [last // 2, (last + 1) // 2]).mean())


def likely_counts(table: Table, taken: Collection[str | None]) -> str | None:
    """A column of whole numbers beside which the others run through their combinations: most of
    them and once each, or a tenth of them if its name says "count"."""
    if len(table) > _MAX_ROWS or len(table.columns) > 12:
        return None
    sizes = {name: table.frame[name].astype("str").nunique() for name in table.columns}
    for name in sorted(table.columns, key=lambda name: (fold(name) not in _NAMES, -sizes[name])):
        if name in taken or not _holds_counts(table, name):
            continue
        keys = [key for key in table.columns if key != name and sizes[key] < len(table)]
        if len(keys) < 2:
            continue
        filled = len(table) / max(1, prod(sizes[key] for key in keys))
        if fold(name) == "freq" or (fold(name) in _NAMES and filled >= 0.1):  # R writes Freq.
            return name
        rivals = (other for other in table.columns if other != name and other not in keys)
        is_alone = not any(_holds_counts(table, other) for other in rivals)
        if is_alone and filled >= 0.7 and _is_each_once(table, keys):
            return name
    return None


def counts_notes(table: Table, label: str, taken: Collection[str]) -> list[str]:
    """For an audit with no weight, of a table whose rows do not seem to be people."""
    start = (
        f"The table looks like counts, but each of its {len(table):,} rows is read as one person"
    )
    if len(table) > _MAX_ROWS:
        return []
    if not _holds_counts(table, label) or table.column(label).nunique() <= 2:
        name = likely_counts(table, taken)
        remedy = f"If {quoted(name)} says how many people a row stands for, make it the weight"
        return [f"{start}. {remedy} (--weight)."] if name else []
    keys = [name for name in table.columns[:12] if not table.is_numeric(name)]
    combinations = prod(table.frame[key].astype("str").nunique() for key in keys)
    if keys and combinations == len(table) and _is_each_once(table, keys):
        return [
            f"{start}: there is just one for each {listed(keys)}. If {quoted(label)} counts "
            "people, give each outcome a row of its own, with its count as the weight (--weight)."
        ]
    return []


def _holds_counts(table: Table, name: str) -> bool:
    with suppress(TableError):
        values = table.numbers(name).dropna().to_numpy()
        is_serial = np.array_equal(np.diff(values), np.ones(max(0, len(values) - 1)))
        return bool(not is_serial and values.max() > 1 and (np.abs(values) // 1 == values).all())
    return False


def _is_each_once(table: Table, keys: Sequence[str]) -> bool:
    return not table.frame[list(keys)].astype("str").duplicated().any()
