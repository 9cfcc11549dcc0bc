"""The rows of a table that can be audited, and an account of those that cannot."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..errors import DataError, UsageError
from ..report import listed, quoted
from ..tables import Table
from .columns import Groups, likely_positive, read_flags, read_groups
from .measures import SMALL_SAMPLE, Predictions


@dataclass(frozen=True, eq=False)
class Sample:
    """`outcomes`, `groups` and `given` cover only the rows that are `complete`."""

    columns: dict[str, str]
    """The table's spelling of the label, its positive value, the group, score and decision."""
    complete: NDArray[np.bool_]
    missing: dict[str, int]
    """The number of empty cells in each column that every row needs."""
    outcomes: NDArray[np.bool_]
    groups: Groups
    given: Predictions | None


def read_sample(
    table: Table,
    notes: list[str],
    *,
    label: str,
    positive: object,
    group: str,
    score: str | None,
    decision: str | None,
    decision_positive: object,
) -> Sample:
    asked = {"label": label, "group": group, "score": score, "decision": decision}
    names = {role: str(table.column(name).name) for role, name in asked.items() if name is not None}
    if len(set(names.values())) < len(names):
        raise UsageError("The outcome, group, score and decision must be different columns.")
    if len(values := table.categories(label).cat.categories) == 1:
        raise _one_outcome(names["label"], f"every row is {quoted(values[0])}")
    columns = {**names, "positive": table.category(label, positive)}
    groups = read_groups(table, group, notes)
    cells = {
        "label": read_flags(table, label, positive, notes),
        "group": np.where(groups.codes < 0, np.nan, groups.codes),
    }
    if score is not None:
        cells["score"] = table.numbers(score).to_numpy().clip(-1e100, 1e100)
    if decision is not None:
        favoured = _favoured(table, decision, decision_positive, columns["positive"])
        columns["decision_positive"] = favoured
        cells["decision"] = read_flags(table, decision, favoured, notes)

    missing = {names[role]: int(np.isnan(own).sum()) for role, own in cells.items()}
    notes += [
        f"{quoted(name)} is missing in {count:,} of {len(table):,} rows, which are left out."
        for name, count in missing.items()
        if count
    ]
    if empty := [name for name, count in missing.items() if count == len(table)]:
        raise DataError(f"Column {quoted(empty[0])} is empty; fill it in or choose another.")
    complete = np.asarray(~np.isnan(list(cells.values())).any(axis=0))
    if not complete.any():
        raise DataError(f"No row has a value in each of {listed(missing)}; choose other columns.")
    kept = {role: own[complete] for role, own in cells.items()}
    outcomes = kept["label"] == 1
    if outcomes.all() or not outcomes.any():
        rows = "every" if outcomes.any() else "no"
        raise _one_outcome(names["label"], f"{rows} complete row is {quoted(columns['positive'])}")
    given = Predictions(kept.get("score"), None if decision is None else kept["decision"] == 1)
    present = _present(groups, complete, notes)
    return Sample(columns, complete, missing, outcomes, present, given if len(cells) > 2 else None)


def crossed(groups: Groups, other: Groups, complete: NDArray[np.bool_]) -> Groups:
    """Each pair of values that occurs."""
    if other.column == groups.column:
        raise UsageError(f"{quoted(other.column)} is the group; divide it by another column.")
    second, width = other.codes[complete], len(other.names)
    pairs = groups.codes * width + second
    found = np.unique(pairs[second >= 0])
    if not found.size:
        raise DataError(f"{quoted(other.column)} is empty; divide the groups by another column.")
    names = tuple(f"{groups.names[pair // width]}, {other.names[pair % width]}" for pair in found)
    return Groups(other.column, names, np.where(second < 0, -1, np.searchsorted(found, pairs)))


def _favoured(table: Table, decision: str, value: object, positive: str) -> str:
    if value is None and (value := likely_positive(table, decision, positive)) is None:
        raise UsageError(
            f"Say which value of {quoted(decision)} is the favourable decision "
            f"(--decision-positive); it has {listed(table.categories(decision).cat.categories)}."
        )
    return table.category(decision, value)


def _present(groups: Groups, complete: NDArray[np.bool_], notes: list[str]) -> Groups:
    found, codes, sizes = np.unique(groups.codes[complete], return_inverse=True, return_counts=True)
    names = tuple(groups.names[at] for at in found)
    if len(names) < 2:
        raise DataError(
            f"Every complete row has {quoted(names[0])} in {quoted(groups.column)}; "
            "an audit needs two or more groups."
        )
    if lost := [name for name in groups.names if name not in names]:
        notes.append(f"No complete row is left for {listed(lost)}.")
    if small := [name for name, size in zip(names, sizes, strict=True) if size < SMALL_SAMPLE]:
        notes.append(
            f"There are under {SMALL_SAMPLE} rows for {listed(small)}, too few for firm figures."
        )
    return Groups(groups.column, names, codes)


def _one_outcome(label: str, fault: str) -> DataError:
    return DataError(
        f"Column {quoted(label)} has only one outcome, as {fault}; "
        "an audit needs both favourable and unfavourable rows."
    )
