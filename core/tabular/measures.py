"""How one model's predictions treat each group."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from .. import fairness
from ..fairness import Calibration, Estimate, GroupRates, Mean, Rate
from ..report import quoted
from .columns import Groups

SMALL_SAMPLE = 30
"""A group with fewer rows than this is marked as small."""
_UNDEFINED = Estimate()
_NO_SCORE, _NO_CALIBRATION = Mean(None, 0, 0, (0, 0)), Calibration((), (), _UNDEFINED, None)


@dataclass(frozen=True, eq=False)
class Predictions:
    """Scores, decisions or both. Neither, if the model is undefined; the note then says why."""

    scores: NDArray[np.float64] | None = None
    decisions: NDArray[np.bool_] | None = None
    note: str | None = None


@dataclass(frozen=True)
class Group:
    name: str
    rates: GroupRates
    score: Mean
    calibration: Calibration

    @property
    def rows(self) -> int:
        return self.rates.base_rate.cases

    @property
    def is_small(self) -> bool:
        return self.rows < SMALL_SAMPLE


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


def assess(
    name: str, predicted: Predictions, outcomes: NDArray[np.bool_], groups: Groups, threshold: float
) -> Assessment:
    scores, decisions, note = predicted.scores, predicted.decisions, predicted.note
    if decisions is None and scores is not None:
        decisions = scores >= threshold
    known = groups.codes >= 0
    if not known.all():
        note = f"{quoted(groups.column)} is missing in {(~known).sum():,} of these rows."
    if decisions is None or not known.any():
        return Assessment(name, predicted.note or note)
    outcomes, decisions, codes = outcomes[known], decisions[known], groups.codes[known]
    n = len(groups.names)
    rates = fairness.group_rates(outcomes=outcomes, decisions=decisions, groups=codes, n_groups=n)
    means, calibrations, auc = (_NO_SCORE,) * n, (_NO_CALIBRATION,) * n, None
    if scores is not None:
        own = scores[known]
        means = fairness.group_means(scores=own, groups=codes, n_groups=n)
        auc = float(roc_auc_score(outcomes, own)) if 0 < outcomes.mean() < 1 else None
        if are_probabilities(scores):
            calibrations = fairness.calibration(
                outcomes=outcomes, scores=own, groups=codes, n_groups=n
            )
    seen = [own for own in rates if own.base_rate.cases]
    selected = [own.selection_rate for own in seen]
    return Assessment(
        name,
        note,
        threshold if predicted.decisions is None else None,
        tuple(map(Group, groups.names, rates, means, calibrations)),
        accuracy=Rate(int((decisions == outcomes).sum()), len(outcomes)).estimate(),
        baseline=float(max(outcomes.mean(), 1 - outcomes.mean())),
        auc=auc,
        score_gap=fairness.spread([mean for mean in means if mean.cases]),
        demographic_parity=fairness.spread(selected),
        parity_ratio=fairness.ratio(selected),
        equal_opportunity=fairness.spread([own.true_positive_rate for own in seen]),
        equalized_odds=fairness.equalized_odds(seen),
    )


def are_probabilities(scores: NDArray[np.float64]) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)
