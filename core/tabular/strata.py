"""The control columns of a recorded audit: the strata that they sort people into."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import DataError, UsageError
from ..report import listed, quoted
from ..tables import Table
from .groups import Groups, category_groups, has_many_numbers, quantile_bands
from .missing import missing_notes
from .sample import Sample

MAX_CONTROLS = 20
PEOPLE_PER_STRATUM = 20
"""Whole numbers may be codes, so they are matched exactly while strata keep this mean size."""


@dataclass(frozen=True, eq=False)
class Controls:
    """Each array has an entry for each of `rows`, the sample's rows that have every control."""

    rows: NDArray[np.intp]
    columns: tuple[Groups, ...]
    """In the order asked for. A continuous control is in quartile bands here."""
    continuous: dict[str, NDArray[np.float64]]
    """The controls with too many numbers to match people on, which enter as `curves`."""
    bends: bool
    """Whether there are people enough to fit more than straight lines."""

    def strata(self, *, with_bands: bool) -> NDArray[np.intp]:
        """A code for each combination of values that occurs, in the order of the values."""
        codes = np.zeros(len(self.rows), np.intp)
        for column in self.columns:
            if with_bands or column.column not in self.continuous:
                codes = _combined(codes, column.codes)
        return codes

    def curves(self) -> list[NDArray[np.float64]]:
        """Regressors for a line through each continuous control that may bend at its quartiles.
        A straight one can get the gap's sign wrong, as where deaths rise ever faster with age."""
        terms = list(self.continuous.values())
        for column in self.columns:
            if self.bends and (values := self.continuous.get(column.column)) is not None:
                terms += [np.maximum(values - knot, 0) for _, knot in column.bounds[:-1]]
        return terms

    def name(self, row: int) -> str:
        """The name of a row's stratum. A bare number would be a riddle, so it has its column."""
        values = ((own.column, own.names[own.codes[row]]) for own in self.columns)
        is_plain = len(self.columns) == 1
        return ", ".join(
            value if value[:1].isalpha() and (is_plain or len(value) > 3) else f"{column} {value}"
            for column, value in values
        )


def read_controls(
    table: Table, asked: Sequence[str], sample: Sample, keep: Sequence[str], notes: list[str]
) -> Controls:
    names = list(dict.fromkeys(str(table.column(name).name) for name in asked))
    taken = [sample.columns.get(role) for role in ("label", "group", "weight")]
    if clash := [name for name in names if name in taken]:
        raise UsageError(
            f"The outcome, the group and the weight cannot be controls; take out {listed(clash)}."
        )
    if len(names) > MAX_CONTROLS:
        raise UsageError(f"{len(names)} controls are too many; choose at most {MAX_CONTROLS}.")
    numbers = {n: table.numbers(n).to_numpy() for n in names if has_many_numbers(table, n)}
    words = {name: category_groups(table, name, keep) for name in names if name not in numbers}
    counts, is_whole = np.zeros(len(table), np.int64), np.ones(len(table), bool)
    counts[sample.rows] = sample.counts
    for name in names:
        gaps = np.isnan(numbers[name]) if name in numbers else words[name].codes < 0
        fate = "left out of the strata and the adjusted gap"
        notes += missing_notes(table, name, gaps, counts, can_keep=name in words, fate=fate)
        is_whole &= ~gaps
    if not (rows := np.flatnonzero(is_whole[sample.rows])).size:
        raise DataError(f"No complete row has a value in {listed(names)}; choose other controls.")

    places, counts = sample.rows[rows], sample.counts[rows]
    columns = {name: groups.of_rows(places) for name, groups in words.items()}
    codes, continuous = np.zeros(len(rows), np.intp), {}
    for groups in columns.values():
        codes = _combined(codes, groups.codes)
    distinct = {name: np.unique(own[places]) for name, own in numbers.items()}
    for name in sorted(numbers, key=lambda name: (len(distinct[name]), name)):
        values, most = numbers[name][places].clip(-1e100, 1e100), counts.sum() / PEOPLE_PER_STRATUM
        if len(own := distinct[name]) <= most and (own % 1 == 0).all():
            exact = Groups(name, tuple(f"{v:.15g}" for v in own), np.searchsorted(own, values))
            if (finer := _combined(codes, exact.codes)).max() < most:
                columns[name], codes = exact, finer
                continue
        columns[name], continuous[name] = (
            quantile_bands(name, values, counts, 4, decimals=2),
            values,
        )
    notes += [
        f"{quoted(name)} has one value throughout, so it controls for nothing."
        for name in names
        if len(columns[name].names) == 1 and name not in continuous
    ]
    bends = bool(counts.sum() >= 4 * len(continuous) * PEOPLE_PER_STRATUM)
    return Controls(rows, tuple(columns[name] for name in names), continuous, bends)


def _combined(first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.asarray(pd.factorize(first * (second.max() + 1) + second, sort=True)[0], np.intp)
