"""The audit of an outcome as it was recorded, with no model: admissions, hiring or pay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import fairness
from ..errors import UsageError
from ..fairness import SMALL_SAMPLE, Estimate, Mean, Rate
from ..report import library_versions, listed, quoted
from ..tables import Table, as_table
from .adjustment import adjusted_gap, common_odds_ratio
from .columns import SUCCESSES, as_list, likely_positive
from .counts import median
from .groups import has_many_numbers
from .missing import blanked
from .sample import Sample, read_sample
from .strata import Controls, read_controls

MAX_LISTED = 1000
"""Of more strata than this, the largest are listed. All of them count in the adjusted gap."""
_NO_GAP = Estimate(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class GroupOutcome:
    name: str
    measure: Rate | Mean
    gap: Estimate
    """The group minus the reference."""

    @property
    def n(self) -> int:
        return self.measure.cases

    @property
    def value(self) -> float | None:
        return self.measure.value

    @property
    def is_small(self) -> bool:
        return self.n < SMALL_SAMPLE


@dataclass(frozen=True)
class Overlap:
    """The strata that hold both a group and the reference."""

    strata: int
    higher: int
    lower: int
    """In how many of them the group's figure is above the reference's, and below it."""
    people: int
    """The group's own people in them."""


@dataclass(frozen=True)
class RecordedGroup(GroupOutcome):
    """What does not apply is None: a median to a rate, or an adjusted gap with no controls."""

    median: float | None = None
    ratio: Estimate | None = None
    adjusted: Estimate | None = None
    odds_ratio: Estimate | None = None
    overlap: Overlap | None = None

    @property
    def reversal(self) -> bool:
        """Whether the raw and the adjusted gap have opposite signs."""
        return bool(self.adjusted and (self.gap.value or 0) * (self.adjusted.value or 0) < 0)


@dataclass(frozen=True)
class Stratum:
    name: str
    groups: tuple[GroupOutcome, ...]
    """Those that have people in it."""

    @property
    def n(self) -> int:
        return sum(group.n for group in self.groups)


@dataclass(frozen=True)
class RecordedAudit:
    groups: tuple[RecordedGroup, ...]
    reference: str
    positives: tuple[str, ...]
    """The values whose rate is measured, or none if the outcome is a number."""
    controls: tuple[str, ...]
    continuous: tuple[str, ...]
    """The controls that enter as fitted lines, having too many numbers to match people on."""
    strata: tuple[Stratum, ...]
    n_strata: int
    missing: dict[str, int]
    notes: tuple[str, ...]
    settings: dict[str, object]

    @property
    def reference_group(self) -> RecordedGroup:
        return next(group for group in self.groups if group.name == self.reference)

    @property
    def compared(self) -> list[RecordedGroup]:
        """The other groups, the largest first, without the small ones unless all are small."""
        others = sorted((g for g in self.groups if g.name != self.reference), key=lambda g: -g.n)
        return [group for group in others if not group.is_small] or others

    @property
    def reversal(self) -> bool:
        return any(group.reversal for group in self.compared)


def audit_recorded(
    table: Table | pd.DataFrame | str | PathLike[str],
    *,
    label: str,
    group: str,
    positive: object = None,
    control: Sequence[str] = (),
    weight: str | None = None,
    reference: object = None,
    cut: Sequence[float] = (),
    adverse: bool = False,
    keep: Sequence[str] = (),
    missing: Sequence[object] = (),
) -> RecordedAudit:
    """Each group's rate of `positive` outcomes, or its mean if `label` holds numbers, against the
    `reference`'s: on all rows, and among people who are alike in the `control` columns."""
    control, keep, missing = as_list(control), as_list(keep), as_list(missing)
    table = blanked(as_table(table), missing, [label, group, *control])
    notes: list[str] = []
    positive = _positive(table, label, notes) if positive is None else positive
    sample = read_sample(
        table, notes, label=label, positive=positive, group=group, weight=weight, cut=cut, keep=keep
    )
    base = sample.groups.names.index(sample.reference(reference))
    groups = _raw_gaps(sample, base)
    strata: list[Stratum] = []
    names, continuous, n_strata = tuple[str, ...](), tuple[str, ...](), 0
    if control:
        controls = read_controls(table, control, sample, keep, notes)
        names, continuous = (
            tuple(own.column for own in controls.columns),
            tuple(controls.continuous),
        )
        listed_codes = controls.strata(with_bands=True)
        groups = _adjusted(groups, base, sample, controls, listed_codes)
        strata, n_strata = _strata(base, sample, controls, listed_codes), listed_codes.max() + 1
    options = {"control": names, "cut": sorted(cut), "keep": keep, "missing": missing}
    settings = {
        "table": table.name,
        **sample.columns,
        **{name: list(values) for name, values in options.items() if len(values)},
        "reference": groups[base].name,
        "adverse": adverse,
        **library_versions("scipy", "numpy"),
    }
    return RecordedAudit(
        groups=tuple(groups),
        reference=groups[base].name,
        positives=sample.positives,
        controls=names,
        continuous=continuous,
        strata=tuple(strata),
        n_strata=int(n_strata),
        missing=sample.missing,
        notes=(*table.notes, *notes),
        settings=settings,
    )


def _positive(table: Table, label: str, notes: list[str]) -> str | None:
    """Yes for a column of yes and no, or of 1 and 0; None for other numbers."""
    if has_many_numbers(table, label):
        return None
    values = table.categories(label).cat.categories
    if not table.is_numeric(label):
        if len(values) <= 2 and (yes := likely_positive(table, label, *SUCCESSES)):
            return yes
        if len(values):
            raise UsageError(
                f"Say which value of {quoted(label)} to count (--positive), or correct any that "
                f"should be a number; it has {listed(values)}."
            )
    elif set(values) == {"0", "1"}:
        return "1"
    elif len(values) == 2:
        notes.append(
            f"{quoted(label)} has only {listed(values)}, and their mean is measured; for the rate "
            "of one, name it (--positive)."
        )
    return None


def _measures(
    sample: Sample, rows: NDArray[np.intp] | slice, cells: NDArray[np.intp], n: int
) -> Sequence[Rate | Mean]:
    outcomes, counts = sample.outcomes[rows], sample.counts[rows]
    if sample.positives:
        return fairness.outcome_rates(outcomes=outcomes, groups=cells, n_groups=n, counts=counts)
    return fairness.group_means(scores=outcomes, groups=cells, n_groups=n, counts=counts)


def _gap(measures: Sequence[Rate | Mean], at: int, base: int) -> Estimate:
    return _NO_GAP if at == base else fairness.difference(measures[at], measures[base])


def _raw_gaps(sample: Sample, base: int) -> list[RecordedGroup]:
    names, codes, groups = sample.groups.names, sample.groups.codes, []
    measures = _measures(sample, slice(None), codes, len(names))
    for at, (name, own) in enumerate(zip(names, measures, strict=True)):
        group = RecordedGroup(name, own, _gap(measures, at, base))
        if isinstance(own, Rate) and isinstance(other := measures[base], Rate):
            ratio = Estimate(1.0, 1.0, 1.0) if at == base else fairness.rate_ratio(own, other)
            groups.append(replace(group, ratio=ratio))
        else:
            values = np.asarray(sample.outcomes[codes == at], np.float64)
            groups.append(replace(group, median=median(values, sample.counts[codes == at])))
    return groups


def _adjusted(
    groups: Sequence[RecordedGroup],
    base: int,
    sample: Sample,
    controls: Controls,
    listed_codes: NDArray[np.intp],
) -> list[RecordedGroup]:
    """Each group is fitted with the reference alone, so that no third group can move its gap."""
    outcomes, counts = sample.outcomes[controls.rows], sample.counts[controls.rows]
    codes = sample.groups.codes[controls.rows]
    strata = controls.strata(with_bands=False) if controls.continuous else listed_codes

    def totals(at: int) -> list[NDArray[np.float64]]:
        own, n = codes == at, int(listed_codes.max()) + 1
        weights = (counts[own], counts[own] * outcomes[own])
        return [np.bincount(listed_codes[own], each, n).astype(float) for each in weights]

    (base_sizes, base_sums), curves = totals(base), controls.curves()

    def adjusted(at: int, group: RecordedGroup) -> RecordedGroup:
        if at == base:
            return replace(group, adjusted=_NO_GAP)
        sizes, sums = totals(at)
        both = (sizes > 0) & (base_sizes > 0)
        own, other = sums[both] / sizes[both], base_sums[both] / base_sizes[both]
        signs = np.sign(own - other) * ~np.isclose(own, other, rtol=1e-10, atol=0)
        overlap = Overlap(*(int(n.sum()) for n in (both, signs > 0, signs < 0, sizes[both])))
        if not (rows := np.flatnonzero((codes == at) | (codes == base))).size:
            return replace(group, adjusted=Estimate(), overlap=overlap)
        pair = outcomes[rows], codes[rows] == at, strata[rows], counts[rows]
        gap = adjusted_gap(*pair, [term[rows] for term in curves])
        odds = common_odds_ratio(*pair) if sample.positives and not controls.continuous else None
        return replace(group, adjusted=gap, odds_ratio=odds, overlap=overlap)

    return [adjusted(at, group) for at, group in enumerate(groups)]


def _strata(
    base: int, sample: Sample, controls: Controls, codes: NDArray[np.intp]
) -> list[Stratum]:
    sizes, names = np.bincount(codes, sample.counts[controls.rows]), sample.groups.names
    largest = np.sort(np.argsort(-sizes, kind="stable")[:MAX_LISTED])
    places, examples = np.full(len(sizes), -1), np.zeros(len(sizes), int)
    places[largest], examples[codes] = range(len(largest)), np.arange(len(codes))
    rows, n = controls.rows[is_listed := places[codes] >= 0], len(names)
    cells = places[codes[is_listed]] * n + sample.groups.codes[rows]
    measures, strata = _measures(sample, rows, cells, len(largest) * n), []
    for place, code in enumerate(largest):
        own = measures[place * n : (place + 1) * n]
        present = (at for at in range(n) if own[at].cases)
        groups = tuple(GroupOutcome(names[at], own[at], _gap(own, at, base)) for at in present)
        strata.append(Stratum(controls.name(examples[code]), groups))
    return strata
