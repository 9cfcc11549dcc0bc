"""The mean of paired differences, with an interval over templates and subjects together.

Pairs that share a template, a female subject or a male subject share its quirks. The variance is
the multiway cluster-robust one of Cameron, Gelbach and Miller (2011), with each term taken by the
jackknife. Where no pairs share anything, the interval is the paired t-test's.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..fairness import ALPHA

MIN_SUBJECTS = 5
MIN_DIFFERING = 6
"""With fewer pairs that differ, even a sign test on which all agree has p above 0.05."""

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]
Verdict = Literal["male-higher", "female-higher", "no-evidence", "identical"]
Scope = Literal["gender", "these-words", "these-sentences"]


@dataclass(frozen=True)
class PairedGap:
    """A mean difference and its 95% interval, which is None for a single pair.

    `templates` and `subjects` count those that the interval is taken over, and are otherwise None.
    """

    value: float
    low: float | None
    high: float | None
    pairs: int
    higher: int
    """The pairs whose difference is above zero."""
    lower: int
    templates: int | None = None
    subjects: int | None = None

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high

    @property
    def is_clear(self) -> bool:
        return self.excludes_zero and self.higher + self.lower >= MIN_DIFFERING


def paired_gap(
    differences: Floats, templates: Codes | None = None, subjects: tuple[Codes, ...] = ()
) -> PairedGap:
    """`subjects` has codes for each side. They are left out if a side has too few to stand for
    its gender.

    >>> gap = paired_gap(np.array([0.1, 0.2, 0.3]))
    >>> round(gap.value, 3), round(gap.low, 3), round(gap.high, 3)
    (0.2, -0.048, 0.448)
    """
    from scipy.special import stdtrit

    n, mean = len(differences), float(differences.mean())
    signs = int((differences > 0).sum()), int((differences < 0).sum())
    if n < 2:
        return PairedGap(mean, None, None, n, *signs)
    by_template = [] if templates is None or np.ptp(templates) == 0 else [_dense(templates)]
    by_subject = [_dense(side) for side in subjects]
    if any(_effective_count(side) < MIN_SUBJECTS for side in by_subject):
        by_subject = []
    ways = [*by_template, *by_subject] or [np.arange(n)]
    reach = stdtrit(_fewest(ways) - 1, 1 - ALPHA / 2) * _variance(differences - mean, ways) ** 0.5
    counts = (_fewest(each) if each else None for each in (by_template, by_subject))
    return PairedGap(mean, mean - float(reach), mean + float(reach), n, *signs, *counts)


def codes(values: pd.Series) -> Codes | None:
    """A number for each distinct value, and one for all that are missing. None if all are."""
    return None if values.isna().all() else pd.factorize(values, use_na_sentinel=False)[0]


def _dense(units: Codes) -> Codes:
    return pd.factorize(units)[0]


def _fewest(ways: list[Codes]) -> int:
    return min(int(units.max()) + 1 for units in ways)


def _effective_count(units: Codes) -> float:
    """Kish's: "she" in nine pairs of ten, and ten other words in the rest, is about one subject."""
    return len(units) ** 2 / float((np.bincount(units) ** 2).sum())


def _variance(residuals: Floats, ways: list[Codes]) -> float:
    """By inclusion and exclusion, and never less than any one way of clustering gives."""
    terms = []
    for size in range(1, len(ways) + 1):
        for units, *others in combinations(ways, size):
            for other in others:
                units = _dense(units * len(residuals) + other)
            terms.append((-1) ** (size + 1) * _jackknife(residuals, units))
    return max(sum(terms), *terms[: len(ways)])


def _jackknife(residuals: Floats, units: Codes) -> float:
    shifts = np.bincount(units, residuals) / (len(residuals) - np.bincount(units))
    return (len(shifts) - 1) * float(np.mean(shifts**2))
