"""How one model's predictions treat each group."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from .. import fairness
from ..fairness import SMALL_SAMPLE, Calibration, Counts, Estimate, GroupRates, Mean, Rate
from ..report import quoted
from .groups import Groups, quantile_bands

MAX_SCORES = 20
"""More different scores than this are put into ten bands."""
_UNDEFINED = Estimate()
_NO_SCORE, _NO_CALIBRATION = Mean(None, 0, 0), Calibration((), (), _UNDEFINED, None)


@dataclass(frozen=True, eq=False)
class Predictions:
    """Scores, decisions or both. Neither, if the model is undefined; the note then says why."""

    scores: NDArray[np.float64] | None = None
    decisions: NDArray[np.bool_] | None = None
    note: str | None = None
    by_lot: NDArray[np.float64] | None = None
    """Each row's chance that a random draw settles its decision."""
    score_ignored: NDArray[np.float64] | None = None
    """The part of that chance in which its score is not looked at."""


@dataclass(frozen=True)
class ScoreBand:
    """One score, or a tenth of all of them, and the outcomes of a group's people who have it."""

    name: str
    mean_score: float
    outcomes: Rate


@dataclass(frozen=True)
class Group:
    name: str
    rates: GroupRates
    score: Mean = _NO_SCORE
    calibration: Calibration = _NO_CALIBRATION
    by_score: tuple[ScoreBand, ...] = ()
    versus_reference: dict[str, Estimate] = field(default_factory=dict)
    """The group minus the reference, for each rate by its name, and for `mean_score`."""
    by_lot: float | None = None
    score_ignored: float | None = None

    @property
    def rows(self) -> int:
        return self.rates.base_rate.cases

    @property
    def is_small(self) -> bool:
        return self.rows < SMALL_SAMPLE


@dataclass(frozen=True)
class Gaps:
    score_gap: Estimate = _UNDEFINED
    demographic_parity: Estimate = _UNDEFINED
    parity_ratio: Estimate = _UNDEFINED
    equal_opportunity: Estimate = _UNDEFINED
    equalized_odds: Estimate = _UNDEFINED


@dataclass(frozen=True)
class Assessment:
    """Each gap is the largest figure minus the smallest, among the groups that have test rows.
    A model that is undefined for the table has no `groups`, and its `note` says why."""

    name: str
    note: str | None
    threshold: float | None = None
    """None if the model gives its own decisions."""
    groups: tuple[Group, ...] = ()
    accuracy: Estimate = _UNDEFINED
    baseline: float | None = None
    """The accuracy of always guessing the commoner outcome."""
    auc: float | None = None
    score_gap: Estimate = _UNDEFINED
    demographic_parity: Estimate = _UNDEFINED
    parity_ratio: Estimate = _UNDEFINED
    equal_opportunity: Estimate = _UNDEFINED
    equalized_odds: Estimate = _UNDEFINED
    headline: Gaps = field(default_factory=Gaps)
    """The same gaps without the small figures, and so undefined unless two groups are large."""
    reference: str | None = None
    adverse: bool = False

    @property
    def reference_group(self) -> Group:
        return next(group for group in self.groups if group.name == self.reference)

    def gap(self, name: str) -> Estimate:
        """The headline gap or, if there is none, that among all the groups."""
        large: Estimate = getattr(self.headline, name)
        return getattr(self, name) if large.value is None else large


def assess(
    name: str,
    predicted: Predictions,
    outcomes: NDArray[np.bool_],
    groups: Groups,
    counts: Counts,
    *,
    threshold: float,
    reference: str,
    adverse: bool,
) -> Assessment:
    scores, decisions, note = predicted.scores, predicted.decisions, predicted.note
    if decisions is None and scores is not None:
        decisions = scores >= threshold
    known = groups.codes >= 0
    if not known.all():
        note = f"{quoted(groups.column)} is missing in {counts[~known].sum():,} of these rows."
    if decisions is None or not known.any():
        return Assessment(name, predicted.note or note, adverse=adverse)
    outcomes, decisions, codes = outcomes[known], decisions[known], groups.codes[known]
    n, counts = len(groups.names), counts[known]
    rates = fairness.group_rates(
        outcomes=outcomes, decisions=decisions, groups=codes, n_groups=n, counts=counts
    )
    found, auc = list(map(Group, groups.names, rates)), None
    if scores is not None:
        found = _with_scores(found, scores[known], outcomes, codes, counts)
        auc = _auc(outcomes, scores[known], counts)

    def shares(chances: NDArray[np.float64] | None) -> list[float | None]:
        if chances is None:
            return [None] * n
        return [
            m.value for m in fairness.group_means(scores=chances[known], groups=codes, n_groups=n)
        ]

    lots = zip(found, shares(predicted.by_lot), shares(predicted.score_ignored), strict=True)
    found = [replace(group, by_lot=lot, score_ignored=ignored) for group, lot, ignored in lots]
    base, people = found[groups.names.index(reference)], int(counts.sum())
    positives = int(counts[outcomes].sum())
    return Assessment(
        name,
        note,
        threshold if predicted.decisions is None else None,
        tuple(replace(group, versus_reference=_versus(group, base)) for group in found),
        accuracy=Rate(int(counts[decisions == outcomes].sum()), people).estimate(),
        baseline=max(positives, people - positives) / people,
        auc=auc,
        **vars(_gaps([group for group in found if group.rows], 0)),
        headline=_gaps([group for group in found if not group.is_small], SMALL_SAMPLE),
        reference=reference,
        adverse=adverse,
    )


def _gaps(groups: Sequence[Group], least: int) -> Gaps:
    selected = [group.rates.selection_rate for group in groups]
    found = [group.rates.true_positive_rate for group in groups]
    return Gaps(
        score_gap=fairness.spread([group.score for group in groups]),
        demographic_parity=fairness.spread(selected),
        parity_ratio=fairness.ratio(selected),
        equal_opportunity=fairness.spread([rate for rate in found if rate.cases >= least]),
        equalized_odds=fairness.equalized_odds([group.rates for group in groups], least),
    )


def _versus(group: Group, reference: Group) -> dict[str, Estimate]:
    own, other = ({**vars(each.rates), "mean_score": each.score} for each in (group, reference))
    if group is reference:
        return {name: Estimate(0.0, 0.0, 0.0) if own[name].cases else _UNDEFINED for name in own}
    return {name: fairness.difference(own[name], other[name]) for name in own}


def _with_scores(
    groups: Sequence[Group],
    scores: NDArray[np.float64],
    outcomes: NDArray[np.bool_],
    codes: NDArray[np.intp],
    counts: Counts,
) -> list[Group]:
    n, is_bounded = len(groups), are_probabilities(scores)
    means = fairness.group_means(
        scores=scores, groups=codes, n_groups=n, counts=counts, of_probabilities=is_bounded
    )
    calibrations = (_NO_CALIBRATION,) * n
    if is_bounded:
        calibrations = fairness.calibration(
            outcomes=outcomes, scores=scores, groups=codes, n_groups=n, counts=counts
        )
    if len(distinct := np.unique(scores)) <= MAX_SCORES:
        bands = Groups("", tuple(f"{s:.10g}" for s in distinct), np.searchsorted(distinct, scores))
    else:
        bands = quantile_bands("", scores, counts, 10, decimals=3)
    cells, size = bands.codes * n + codes, len(bands.names) * n
    rates = fairness.outcome_rates(outcomes=outcomes, groups=cells, n_groups=size, counts=counts)
    middles = fairness.group_means(scores=scores, groups=cells, n_groups=size, counts=counts)

    def by_score(at: int) -> tuple[ScoreBand, ...]:
        own = zip(bands.names, middles[at::n], rates[at::n], strict=True)
        return tuple(ScoreBand(name, m.value, rate) for name, m, rate in own if m.value is not None)

    return [
        replace(group, score=means[at], calibration=calibrations[at], by_score=by_score(at))
        for at, group in enumerate(groups)
    ]


def _auc(outcomes: NDArray[np.bool_], scores: NDArray[np.float64], counts: Counts) -> float | None:
    from sklearn.metrics import roc_auc_score

    is_mixed = 0 < outcomes.mean() < 1
    return float(roc_auc_score(outcomes, scores, sample_weight=counts)) if is_mixed else None


def are_probabilities(scores: NDArray[np.float64]) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)
