"""Rates and mean scores by group, the gaps between them, calibration, and reweighing.

`groups` is always an array of codes 0, 1, ... (booleans will do), and a result by group is a tuple
in that order. `counts` says how many people each row stands for. Whatever has no cases is None,
never 0. Intervals are 95%, and take the people as independent and the model as fixed.

>>> women, men = group_rates(outcomes=[1, 0, 1, 1], decisions=[0, 0, 1, 0], groups=[0, 0, 1, 1])
>>> difference(men.selection_rate, women.selection_rate).value
0.5
>>> men.false_positive_rate
Rate(hits=0, cases=0)
>>> equalized_odds([women, men])
Estimate(value=None, low=None, high=None)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from math import comb, hypot, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import DataError

ALPHA = 0.05
SMALL_SAMPLE = 30
"""A figure that rests on fewer people than this is small."""
Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Estimate:
    """A value and its interval. All three are None if it is undefined, and the ends alone if
    the data show no variation to judge by."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Rate:
    hits: int
    cases: int

    @property
    def value(self) -> float | None:
        return self.hits / self.cases if self.cases else None

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        """With Wilson's (1927) interval."""
        if not self.cases:
            return Estimate()
        z, share = z_score(alpha), self.hits / self.cases
        centre = (self.hits + z * z / 2) / (self.cases + z * z)
        reach = z * sqrt(self.hits * (1 - share) + z * z / 4) / (self.cases + z * z)
        low = centre - reach if self.hits else 0.0
        return Estimate(share, low, centre + reach if self.hits < self.cases else 1.0)


@dataclass(frozen=True)
class Mean:
    value: float | None
    cases: int
    variance: float
    """The sample variance, which is 0 for one case."""
    of_probabilities: bool = False

    @property
    def is_padded(self) -> bool:
        return self.of_probabilities and self.cases < SMALL_SAMPLE

    def estimate(self, alpha: float = ALPHA) -> Estimate:
        """With Student's interval. A few probabilities are often alike by chance, so cases of 0
        and 1 are first added to them, as Agresti and Coull (1998) do for a rate."""
        if self.value is None:
            return Estimate()
        if not self.is_padded:
            return t_interval(self.value, self.variance / self.cases, self.cases - 1, alpha)
        z = z_score(alpha)
        points, weights = np.array([self.value, 0, 1]), [self.cases, z * z / 2, z * z / 2]
        centre = float(np.average(points, weights=weights))
        squares = (self.cases - 1) * self.variance + np.dot(weights, (points - centre) ** 2)
        reach = z * sqrt(squares) / sum(weights)
        low, high = max(centre - reach, 0.0), min(centre + reach, 1.0)
        return Estimate(self.value, min(low, self.value), max(high, self.value))


@dataclass(frozen=True)
class GroupRates:
    base_rate: Rate
    selection_rate: Rate
    true_positive_rate: Rate
    false_positive_rate: Rate
    error_rate: Rate
    false_negative_rate: Rate
    positive_predictive_value: Rate


@dataclass(frozen=True)
class Calibration:
    """A group's scores against its outcomes, in each band of scores that has cases."""

    mean_scores: tuple[float, ...]
    outcomes: tuple[Rate, ...]
    overshoot: Estimate
    """The mean score minus the share of positive outcomes."""
    error: float | None
    """Expected calibration error: the mean distance between the two, band by band."""


class EmptyCellError(DataError):
    """No weight can make up for a group that never has one of the outcomes."""

    def __init__(self, group: int, outcome: bool) -> None:
        super().__init__(group, outcome)
        self.group, self.outcome = group, outcome

    def __str__(self) -> str:
        kind = "positive" if self.outcome else "negative"
        return f"Reweighing is undefined, because one group has no {kind} training rows."


def group_rates(
    *,
    outcomes: ArrayLike,
    decisions: ArrayLike,
    groups: ArrayLike,
    n_groups: int = 2,
    counts: Counts | None = None,
) -> tuple[GroupRates, ...]:
    cells = 2 * _cells(outcomes, groups) + np.asarray(decisions, bool)
    confusion = np.bincount(cells, counts, 4 * n_groups).astype(int).reshape(-1, 4)
    return tuple(
        GroupRates(
            base_rate=Rate(tp + fn, total := tn + fp + fn + tp),
            selection_rate=Rate(tp + fp, total),
            true_positive_rate=Rate(tp, tp + fn),
            false_positive_rate=Rate(fp, fp + tn),
            error_rate=Rate(fp + fn, total),
            false_negative_rate=Rate(fn, tp + fn),
            positive_predictive_value=Rate(tp, tp + fp),
        )
        for tn, fp, fn, tp in confusion.tolist()
    )


def outcome_rates(
    *, outcomes: ArrayLike, groups: ArrayLike, n_groups: int = 2, counts: Counts | None = None
) -> tuple[Rate, ...]:
    cells = np.bincount(_cells(outcomes, groups), counts, 2 * n_groups).astype(int)
    return tuple(Rate(hits, misses + hits) for misses, hits in cells.reshape(-1, 2).tolist())


def group_means(
    *,
    scores: ArrayLike,
    groups: ArrayLike,
    n_groups: int = 2,
    counts: Counts | None = None,
    of_probabilities: bool = False,
) -> tuple[Mean, ...]:
    """Each group's mean score. The score gap is their `difference`, or their `spread`."""
    values, codes = np.asarray(scores, float), np.asarray(groups, int)
    weights = np.ones(len(codes)) if counts is None else counts
    # Measured from one of its own values, a group of equal values has a variance of exactly 0.
    origins = np.zeros(n_groups)
    origins[codes] = values
    values = values - origins[codes]
    cases = np.bincount(codes, weights, n_groups)
    means = np.bincount(codes, weights * values, n_groups) / np.maximum(cases, 1)
    squares = np.bincount(codes, weights * (values - means[codes]) ** 2, n_groups)
    return tuple(
        Mean(float(mean) if n else None, int(n), float(square / max(n - 1, 1)), of_probabilities)
        for mean, n, square in zip(origins + means, cases, squares, strict=True)
    )


def predictive_value(base_rate: Rate, errors: GroupRates) -> float | None:
    """What the predictive value would be at this base rate, with that group's error rates.

    It follows from those three figures (Chouldechova 2017), so groups whose base rates differ
    cannot be equal in all of them.
    """
    share, found = base_rate.value, errors.true_positive_rate.value
    if share is None or found is None or (mistaken := errors.false_positive_rate.value) is None:
        return None
    selected = share * found + (1 - share) * mistaken
    return share * found / selected if selected else None


def difference(first: Rate | Mean, second: Rate | Mean, alpha: float = ALPHA) -> Estimate:
    """First minus second, with Welch's (1947) interval for means and Newcombe's (1998), which
    combines the two groups' own, for rates and for a few probabilities."""
    if first.value is None or second.value is None:
        return Estimate()
    gap = first.value - second.value
    if (
        isinstance(first, Mean)
        and isinstance(second, Mean)
        and not (first.is_padded or second.is_padded)
    ):
        parts = [(mean.variance / mean.cases, mean.cases) for mean in (first, second)]
        return t_interval(gap, sum(part for part, _ in parts), welch_degrees(parts), alpha)
    own, other = first.estimate(alpha), second.estimate(alpha)
    if own.low is None or other.low is None:
        return Estimate(gap)
    (a, a_low, a_high), (b, b_low, b_high) = _numbers(own), _numbers(other)
    return Estimate(gap, gap - hypot(a - a_low, b_high - b), gap + hypot(a_high - a, b - b_low))


def welch_degrees(parts: Sequence[tuple[float, float]]) -> float:
    """The degrees of freedom of a sum of variances, each given with its number of cases."""
    total = sum(variance for variance, _ in parts)
    if not total or any(cases < 2 for _, cases in parts):
        return 0.0
    return 1 / sum((variance / total) ** 2 / (cases - 1) for variance, cases in parts)


def t_interval(value: float, variance: float, degrees: float, alpha: float = ALPHA) -> Estimate:
    """A few equal values must not pass for certainty, so with no variance there is no interval."""
    from scipy.special import stdtrit

    if variance <= 0 or degrees <= 0:
        return Estimate(value)
    reach = float(stdtrit(degrees, 1 - alpha / 2)) * sqrt(variance)
    return Estimate(value, value - reach, value + reach)


def spread(measures: Sequence[Rate | Mean], alpha: float = ALPHA) -> Estimate:
    """The largest minus the smallest; undefined if any group's is.

    Noise alone pulls the extremes apart, so an interval for just those two would find gaps among
    equal groups. These bounds hold for every pair at once (Bonferroni), and so for the widest.
    """
    if len(measures) < 2:
        return Estimate()
    each = alpha / comb(len(measures), 2)
    return _largest([difference(a, b, each) for a, b in permutations(measures, 2)])


def rate_ratio(first: Rate, second: Rate) -> Estimate:
    """First over second, with Donner and Zou's (2012) interval."""
    if first.value is None or not second.value:
        return Estimate()
    low, inverse = _least_ratio(first, second, ALPHA), _least_ratio(second, first, ALPHA)
    return Estimate(first.value / second.value, low, 1 / inverse)


def ratio(rates: Sequence[Rate]) -> Estimate:
    """The smallest rate over the largest; undefined if any is, or if all are 0.

    Each pair's interval is Donner and Zou's (2012), and they are combined as in `spread`.
    """
    values = [rate.value for rate in rates if rate.value is not None]
    if len(rates) < 2 or len(values) < len(rates) or not max(values):
        return Estimate()
    lows = [_least_ratio(a, b, ALPHA / comb(len(rates), 2)) for a, b in permutations(rates, 2)]
    return Estimate(min(values) / max(values), min(lows), 1 / max(*lows, 1.0))


def equalized_odds(groups: Sequence[GroupRates], least: int = 0) -> Estimate:
    """The larger of the spreads of the true and the false positive rate (Hardt et al. 2016),
    among the rates that have at `least` so many cases."""
    found = [group.true_positive_rate for group in groups]
    mistaken = [group.false_positive_rate for group in groups]
    kept = ([rate for rate in rates if rate.cases >= least] for rates in (found, mistaken))
    return _largest([spread(rates, ALPHA / 2) for rates in kept])


def calibration(
    *,
    outcomes: ArrayLike,
    scores: ArrayLike,
    groups: ArrayLike,
    n_groups: int = 2,
    bins: int = 10,
    counts: Counts | None = None,
) -> tuple[Calibration, ...]:
    """For scores from 0 to 1, in bands of equal width."""
    values = np.asarray(scores, float)
    bands = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], values)
    cells = np.asarray(groups, int) * bins + bands
    weights = np.ones(len(cells)) if counts is None else counts
    cases, hits, totals = (
        np.bincount(cells, weights * each, n_groups * bins).reshape(-1, bins)
        for each in (1, np.asarray(outcomes, float), values)
    )
    return tuple(
        _calibration(n[n > 0].astype(int), k[n > 0], total[n > 0])
        for n, k, total in zip(cases, hits, totals, strict=True)
    )


def reweighing(*, outcomes: ArrayLike, groups: ArrayLike) -> NDArray[np.float64]:
    """Row weights under which group and outcome are independent (Kamiran and Calders 2012).

    Raises EmptyCellError if a group that has rows lacks an outcome.

    >>> reweighing(outcomes=[1, 1, 0, 1, 0, 0], groups=[0, 0, 0, 1, 1, 1]).tolist()
    [0.75, 0.75, 1.5, 1.5, 0.75, 0.75]
    """
    cells = _cells(outcomes, groups)
    seen = np.bincount(cells, minlength=cells.max() // 2 * 2 + 2).reshape(-1, 2)
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / cells.size
    for group, outcome in np.argwhere((seen == 0) & seen.any(axis=1, keepdims=True)):
        raise EmptyCellError(int(group), bool(outcome))
    return np.asarray(expected.ravel()[cells] / seen.ravel()[cells], np.float64)


def _calibration(cases: NDArray[np.intp], hits: ArrayLike, totals: ArrayLike) -> Calibration:
    if not (n := int(cases.sum())):
        return Calibration((), (), Estimate(), None)
    positives, sums = np.asarray(hits, int), np.asarray(totals, float)
    share, low, high = _numbers(Rate(int(positives.sum()), n).estimate())
    mean = float(sums.sum() / n)
    return Calibration(
        mean_scores=tuple((sums / cases).tolist()),
        outcomes=tuple(map(Rate, positives.tolist(), cases.tolist())),
        overshoot=Estimate(mean - share, mean - high, mean - low),
        error=float(np.abs(sums - positives).sum() / n),
    )


def _cells(outcomes: ArrayLike, groups: ArrayLike) -> NDArray[np.intp]:
    return np.asarray(2 * np.asarray(groups, int) + np.asarray(outcomes, bool), np.intp)


def _least_ratio(first: Rate, second: Rate, alpha: float) -> float:
    (a, a_low, _), (b, _, b_high) = (_numbers(rate.estimate(alpha)) for rate in (first, second))
    near, far = a_low * (2 * a - a_low), b_high * (2 * b - b_high)
    return near / (a * b + sqrt((a * b) ** 2 - near * far)) if a else 0.0


def _largest(gaps: Sequence[Estimate]) -> Estimate:
    values = [gap.value for gap in gaps if gap.value is not None]
    if len(values) < len(gaps):
        return Estimate()
    if any(gap.low is None for gap in gaps):
        return Estimate(max(values))
    value, low, high = map(max, zip(*map(_numbers, gaps), strict=True))
    return Estimate(value, max(low, 0.0), high)


def _numbers(estimate: Estimate) -> tuple[float, float, float]:
    value, low, high = estimate.value, estimate.low, estimate.high
    assert value is not None and low is not None and high is not None  # noqa: PT018
    return value, low, high


def z_score(alpha: float = ALPHA) -> float:
    """How many standard errors a two-sided normal interval reaches."""
    return NormalDist().inv_cdf(1 - alpha / 2)
