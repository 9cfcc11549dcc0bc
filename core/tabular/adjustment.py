"""The gap between two groups among people who are alike in the controls.

statsmodels would need a column for each stratum and a row for each person. Here the strata's means
are subtracted instead, which gives the same fit (Frisch and Waugh 1933); the tests compare the two.
"""

from collections.abc import Sequence
from math import exp, sqrt

import numpy as np
from numpy.typing import NDArray

from ..fairness import Counts, Estimate, t_interval, welch_degrees, z_score

Floats = NDArray[np.float64]
Codes = NDArray[np.intp]
Mask = NDArray[np.bool_]
_TINY = 1e-10


def adjusted_gap(
    outcomes: Floats | Mask,
    is_member: Mask,
    strata: Codes,
    counts: Counts,
    terms: Sequence[Floats],
) -> Estimate:
    """The members' coefficient in a least-squares fit with an intercept for each stratum and a
    slope for each of `terms`. With no slopes it is Mantel and Haenszel's mean of the strata's
    gaps. The variance is HC2 (MacKinnon and White 1985), which with no controls is Welch's."""
    weights = counts.astype(float)
    sizes = np.bincount(strata, weights)

    def stratum_means(values: Floats | Mask) -> Floats:
        return np.asarray(np.bincount(strata, weights * values) / np.maximum(sizes, 1), np.float64)

    def centred(values: Floats | Mask) -> Floats:
        """Less each stratum's mean, and exactly 0 if only rounding error is left."""
        own = values - stratum_means(values)[strata]
        return own if own @ own > _TINY**2 * (values @ values) else np.zeros(len(own))

    member, outcome = centred(is_member), centred(outcomes)
    is_compared, leverage, rank = member != 0, 1 / sizes[strata], 0
    if slopes := [own for own in map(centred, terms) if own.any()]:
        basis = _orthonormal(np.array(slopes), weights)
        member, outcome = (own - basis @ (weights * own) @ basis for own in (member, outcome))
        leverage, rank = leverage + np.einsum("ij,ij->j", basis, basis), len(basis)
    if (spread := float(weights @ member**2)) < _TINY:
        return Estimate()  # The controls give away the group, so nobody can be compared.

    gap = float((weights * member) @ outcome / spread)
    scale = _TINY * np.abs(outcome).max()
    squares = weights * np.where(np.abs(left := outcome - gap * member) > scale, left**2, 0)
    gap = gap if abs(gap) > scale else 0.0
    shares = squares * (member / spread) ** 2 / np.maximum(1 - leverage - member**2 / spread, _TINY)
    parts = [
        (shares[own].sum(), weights[own & is_compared].sum()) for own in (is_member, ~is_member)
    ]
    variance, degrees = float(shares.sum()), sizes.sum() - np.count_nonzero(sizes) - rank - 1
    if outcomes.dtype != bool:
        return t_interval(gap, variance, min(degrees, welch_degrees(parts)))
    # A few people with one outcome show no variance, so theirs is at least that of their strata.
    rates = stratum_means(outcomes)
    pooled = (rates * (1 - rates) * sizes / np.maximum(sizes - 1, 1))[strata]
    found = t_interval(gap, max(variance, weights @ (pooled * member**2) / spread**2), degrees)
    if found.low is None or found.high is None:
        return found
    return Estimate(gap, max(found.low, min(gap, -1.0)), min(found.high, max(gap, 1.0)))


def _orthonormal(rows: Floats, weights: Floats) -> Floats:
    """A basis for what the rows span, without any row that the others add up to."""
    products = (rows * weights) @ rows.T
    norms = np.sqrt(np.diag(products))
    lengths, axes = np.linalg.eigh(products / np.outer(norms, norms))
    kept = axes[:, lengths > _TINY] / np.sqrt(lengths[lengths > _TINY])
    return np.asarray(kept.T / norms @ rows, np.float64)


def common_odds_ratio(
    outcomes: Floats | Mask, is_member: Mask, strata: Codes, counts: Counts
) -> Estimate:
    """Mantel and Haenszel's (1959), with Robins, Breslow and Greenland's (1986) interval."""
    cells = 4 * strata + 2 * is_member + (outcomes > 0)
    tables = np.bincount(cells, counts, 4 * (int(strata.max()) + 1)).reshape(-1, 4)
    d, c, b, a = tables.T
    n = np.maximum(tables.sum(axis=1), 1)
    agree, r, s = (a + d) / n, a * d / n, b * c / n
    if not (above := r.sum()) or not (below := s.sum()):
        return Estimate()
    mixed = (agree @ s + (1 - agree) @ r) / (above * below)
    variance = (agree @ r / above**2 + mixed + (1 - agree) @ s / below**2) / 2
    ratio, reach = float(above / below), exp(z_score() * sqrt(variance))
    return Estimate(ratio, ratio / reach, ratio * reach)
