"""The rows of a table that can be audited, and an account of those that cannot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..errors import DataError, UsageError
from ..fairness import SMALL_SAMPLE, Counts
from ..report import listed, quoted
from ..tables import Table
from .columns import likely_positive, read_flags, several
from .counts import counts_notes, read_counts
from .groups import Groups, read_groups
from .measures import Predictions
from .missing import missing_notes


@dataclass(frozen=True, eq=False)
class Sample:
    """`outcomes`, `counts`, `groups` and `given` have an entry for each of `rows`."""

    columns: dict[str, str]
    """The table's spelling of each column that was named, and of the positive values."""
    positives: tuple[str, ...]
    """Empty if the outcome is a number."""
    rows: NDArray[np.intp]
    """The places in the table of the complete rows."""
    missing: dict[str, int]
    """The number of empty cells in each column that every row needs."""
    outcomes: NDArray[np.bool_] | NDArray[np.float64]
    counts: Counts
    groups: Groups
    given: Predictions | None

    @property
    def people(self) -> int:
        return int(self.counts.sum())

    def reference(self, value: object) -> str:
        """The group that the others are compared with: by default the largest."""
        if value is not None:
            return self.groups.find(value)
        return self.groups.names[self.groups.sizes(self.counts).argmax()]

    def expanded(self) -> "Sample":
        """With a row for each person, so that they can be split for training."""
        each = np.repeat(np.arange(len(self.rows)), self.counts)
        return replace(
            self,
            rows=self.rows[each],
            outcomes=self.outcomes[each],
            counts=np.ones(len(each), np.int64),
            groups=self.groups.of_rows(each),
        )


def read_sample(
    table: Table,
    notes: list[str],
    *,
    label: str,
    positive: object,
    group: str,
    score: str | None = None,
    decision: str | None = None,
    decision_positive: object = None,
    weight: str | None = None,
    cut: Sequence[float] = (),
    keep: Sequence[str] = (),
) -> Sample:
    """With no `positive`, the outcome is read as a number."""
    asked = {"label": label, "group": group, "score": score, "decision": decision, "weight": weight}
    names = {role: str(table.column(name).name) for role, name in asked.items() if name is not None}
    if len(set(names.values())) < len(names):
        raise UsageError(
            "The outcome, group, score, decision and weight must be different columns."
        )
    columns, cells, counts = dict(names), {}, np.ones(len(table), np.int64)
    positives: tuple[str, ...] = ()
    if positive is None:
        cells["label"] = table.numbers(label).to_numpy().clip(-1e100, 1e100)
    else:
        if len(values := table.categories(label).cat.categories) == 1:
            raise _one_outcome(names["label"], f"every row is {quoted(values[0])}")
        positives = several(table, label, positive)
        columns["positive"] = ", ".join(positives)
        cells["label"] = read_flags(table, label, positives, notes)
    if weight is None:
        notes += counts_notes(table, names["label"], names.values())
    else:
        cells["weight"] = read_counts(table, weight)
        counts = np.nan_to_num(cells["weight"]).astype(np.int64)
    groups = read_groups(table, group, counts, notes, cut=cut, keep=keep)
    cells["group"] = np.where(groups.codes < 0, np.nan, groups.codes)
    if score is not None:
        cells["score"] = table.numbers(score).to_numpy().clip(-1e100, 1e100)
    if decision is not None:
        selected = _selected(table, decision, decision_positive, positives)
        columns["decision_positive"] = ", ".join(selected)
        cells["decision"] = read_flags(table, decision, selected, notes)

    gaps = {role: np.isnan(own) for role, own in cells.items()}
    missing = {names[role]: int(own.sum()) for role, own in gaps.items()}
    for role, own in gaps.items():
        notes += missing_notes(table, names[role], own, counts, can_keep=role == "group")
    if empty := [name for name, count in missing.items() if count == len(table)]:
        raise DataError(f"Column {quoted(empty[0])} is empty; fill it in or choose another.")
    rows = np.flatnonzero(~np.any(list(gaps.values()), axis=0) & (counts > 0))
    if not rows.size:
        raise DataError(f"No row has a value in each of {listed(missing)}; choose other columns.")
    kept = {role: own[rows] for role, own in cells.items()}
    outcomes = kept["label"] == 1 if positives else kept["label"]
    if positives and (outcomes.all() or not outcomes.any()):
        which = "every" if outcomes.any() else "no"
        raise _one_outcome(names["label"], f"{which} complete row is {quoted(columns['positive'])}")
    given = None
    if score is not None or decision is not None:
        given = Predictions(kept.get("score"), None if decision is None else kept["decision"] == 1)
    present = _present(groups, rows, counts[rows], notes)
    return Sample(columns, positives, rows, missing, outcomes, counts[rows], present, given)


def _selected(
    table: Table, decision: str, value: object, positives: Sequence[str]
) -> tuple[str, ...]:
    if value is None:  # Where the decisions are worded as the outcomes are, the same ones count.
        words, found = set(map(str.casefold, positives)), table.categories(decision).cat.categories
        alike = [own for own in found if own.casefold() in words]
        value = alike or likely_positive(table, decision)
    if value is None:
        raise UsageError(
            f"Say which value of {quoted(decision)} predicts {listed(positives)} "
            f"(--decision-positive); it has {listed(table.categories(decision).cat.categories)}."
        )
    return several(table, decision, value)


def _present(groups: Groups, rows: NDArray[np.intp], counts: Counts, notes: list[str]) -> Groups:
    present = groups.of_rows(rows)
    if len(present.names) < 2:
        raise DataError(
            f"Every complete row has {quoted(present.names[0])} in {quoted(groups.column)}; "
            "an audit needs two or more groups."
        )
    if lost := [name for name in groups.names if name not in present.names]:
        notes.append(f"No complete row is left for {listed(lost)}.")
    sizes = zip(present.names, present.sizes(counts), strict=True)
    if small := [name for name, size in sizes if size < SMALL_SAMPLE]:
        notes.append(
            f"There are under {SMALL_SAMPLE} people in {listed(small)}, too few for firm figures."
        )
    return present


def _one_outcome(label: str, fault: str) -> DataError:
    return DataError(
        f"Column {quoted(label)} has only one outcome, as {fault}; "
        "an audit needs rows with the outcome and rows without it."
    )
