"""A column as groups of people: its words, or bands of its numbers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from ..errors import DataError, UsageError
from ..fairness import Counts
from ..report import listed, quoted
from ..tables import Table
from ..tables.cells import category_key
from .counts import order_statistics

MAX_GROUPS = 20
MAX_NUMBERED_GROUPS = 10


@dataclass(frozen=True, eq=False)
class Groups:
    column: str
    names: tuple[str, ...]
    codes: NDArray[np.intp]
    """For each row its place in `names`, or -1 where the cell is missing."""
    bounds: tuple[tuple[float, float], ...] = ()
    """For bands of numbers: each holds those over its first bound, up to its second."""

    def find(self, value: object) -> str:
        """The group that a user means by its name or, among bands, by a number in it."""
        key = category_key(value)
        found = [name for name in self.names if category_key(name) == key]
        with suppress(ValueError):
            bands = zip(self.names, self.bounds, strict=False)
            found += [name for name, (low, high) in bands if low < float(key) <= high]
        if not found:
            raise UsageError(
                f"{quoted(self.column)} has no group {quoted(value)} to be the reference; "
                f"it has {listed(self.names, MAX_GROUPS)}."
            )
        return found[0]

    def sizes(self, counts: Counts) -> Counts:
        return np.bincount(self.codes + 1, counts, len(self.names) + 1)[1:].astype(np.int64)

    def of_rows(self, rows: NDArray[np.intp]) -> "Groups":
        """The groups that these rows have."""
        codes = self.codes[rows]
        found = np.flatnonzero(np.bincount(codes[codes >= 0]))
        places = np.full(len(self.names) + 1, -1)
        places[found] = range(len(found))
        bounds = tuple(self.bounds[at] for at in found) if self.bounds else ()
        return Groups(self.column, tuple(self.names[at] for at in found), places[codes], bounds)


def read_groups(
    table: Table,
    name: str,
    counts: Counts,
    notes: list[str],
    *,
    cut: Sequence[float] = (),
    keep: Sequence[str] = (),
) -> Groups:
    """Many numbers become four bands, and the rarest of many words become one group."""
    name = str(table.column(name).name)
    if len(cut):
        return _cut(name, table.numbers(name).to_numpy(), cut)
    if has_many_numbers(table, name):
        notes.append(f"{quoted(name)} holds numbers, so its groups are bands cut at the quartiles.")
        return quantile_bands(name, table.numbers(name).to_numpy(), counts, 4)
    groups = category_groups(table, name, keep)
    if (n := len(groups.names)) <= MAX_GROUPS:
        return groups
    sizes = groups.sizes(counts)
    if n > sizes.sum() / 2:
        raise DataError(
            f"Column {quoted(name)} has {n:,} values, most of them in one row; "
            "choose a column that sorts people into groups."
        )
    largest = np.sort(np.argsort(-sizes, kind="stable")[: MAX_GROUPS - 1])
    rest = f"({n - len(largest):,} other values)"
    notes.append(f"The rarest values of {quoted(name)} are counted as one group, {rest}.")
    places = np.full(n, len(largest))
    places[largest] = range(len(largest))
    names = (*(groups.names[at] for at in largest), rest)
    return Groups(name, names, np.append(places, -1)[groups.codes])


def has_many_numbers(table: Table, name: str) -> bool:
    # Sorting a million different numbers into categories, just to count them, would be slow.
    is_varied = table.column(name).head(1000).astype("str").nunique() > 100
    is_many = is_varied or len(table.categories(name).cat.categories) > MAX_NUMBERED_GROUPS
    return is_many and table.is_numeric(name)


def category_groups(table: Table, name: str, keep: Sequence[str]) -> Groups:
    """In alphabetical order, but 9 comes before 10."""
    column = table.categories(name, keep=keep)
    names = list(map(str, column.cat.categories))
    if all(map(str.isdecimal, names)):
        column = column.cat.reorder_categories(names := sorted(names, key=float))
    return Groups(str(column.name), tuple(names), np.asarray(column.cat.codes, np.intp))


def quantile_bands(
    name: str, values: NDArray[np.float64], counts: Counts, n: int, decimals: int = 10
) -> Groups:
    """Up to `n` bands of about as many people each, named by their lowest and highest value to so
    many `decimals`, or to more if two ends would look alike."""
    is_known = ~np.isnan(values) & (counts > 0)
    known, last = values[is_known], int(counts[is_known].sum()) - 1
    if not known.size:
        return Groups(name, (), np.full(len(values), -1))
    tops = np.unique(order_statistics(known, counts[is_known], np.arange(1, n + 1) * last // n))
    bounds = tuple(pairwise([-np.inf, *tops.tolist()]))
    ends = [sorted({float(known[known > low].min()), high}) for low, high in bounds]
    every = [end for pair in ends for end in pair]
    while decimals < 15 and len({round(end, decimals) for end in every}) < len(every):
        decimals += 1
    names = tuple(" to ".join(f"{round(end, decimals):.10g}" for end in pair) for pair in ends)
    return Groups(name, names, np.where(is_known, np.searchsorted(tops, values), -1), bounds)


def read_cuts(text: str) -> list[float]:
    """Numbers between commas, as a user types them."""
    words = text.replace(",", " ").split()
    with suppress(ValueError):
        if not any(word[:2].isdigit() and word[0] == "0" for word in words):
            return [float(word) for word in words]
    raise UsageError(
        f"{quoted(text)} is not a list of cut points; write numbers with no thousands marks, "
        "such as 25,45."
    )


def _cut(name: str, values: NDArray[np.float64], cut: Sequence[float]) -> Groups:
    points = sorted(set(map(float, cut)))
    if not all(map(isfinite, points)) or len(points) >= MAX_GROUPS:
        raise UsageError(f"The cut points must be numbers, and at most {MAX_GROUPS - 1} of them.")
    written = [f"{point:.10g}" for point in points]
    between = (f"over {low} to {high}" for low, high in pairwise(written))
    names = (f"up to {written[0]}", *between, f"over {written[-1]}")
    codes = np.where(np.isnan(values), -1, np.searchsorted(points, values))
    return Groups(name, names, codes, tuple(pairwise([-np.inf, *points, np.inf])))


def crossed(first: Groups, second: Groups) -> Groups:
    """Each pair of values that occurs."""
    is_known, width = (first.codes >= 0) & (second.codes >= 0), len(second.names)
    pairs = first.codes * width + second.codes
    found = np.unique(pairs[is_known])
    names = tuple(f"{first.names[pair // width]}, {second.names[pair % width]}" for pair in found)
    codes = np.where(is_known, np.searchsorted(found, pairs), -1)
    return replace(second, names=names, codes=codes, bounds=())
