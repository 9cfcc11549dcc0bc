"""Shuffling labels in batches, and the p-values that follow."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from ..embeddings.corpus import Mask
from ..errors import UsageError

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

ALPHA = 0.05
MAX_SEED = 2**32 - 1
TOLERANCE = 1e-6
"""Statistics this close are tied. It is above the rounding of a single-precision cosine."""

_BATCH_ENTRIES = 2**22
_BATCH_DRAWS = 1000


@dataclass(frozen=True, eq=False)
class PermutationTest:
    """A statistic among those of shuffled labels. If `exact`, every shuffle is there once."""

    statistic: float
    null_distribution: Floats
    exact: bool
    two_sided: bool

    @property
    def p_greater(self) -> float:
        return self._share(self.null_distribution >= self.statistic - TOLERANCE)

    @property
    def p_less(self) -> float:
        return self._share(self.null_distribution <= self.statistic + TOLERANCE)

    @property
    def p_value(self) -> float:
        """Twice the smaller tail if `two_sided`, as in SciPy; otherwise the upper tail."""
        return min(1.0, 2 * self.p_greater, 2 * self.p_less) if self.two_sided else self.p_greater

    @property
    def rejects(self) -> bool:
        return self.p_value <= ALPHA

    @property
    def null_mean(self) -> float:
        return float(self.null_distribution.mean())

    @property
    def null_sd(self) -> float:
        return float(self.null_distribution.std())

    @property
    def band(self) -> tuple[float, float]:
        return percentile_interval(self.null_distribution)

    def _share(self, extreme: Mask) -> float:
        # A sample of shuffles also counts the labels as they are (Phipson and Smyth 2010).
        observed = not self.exact
        return (int(extreme.sum()) + observed) / (len(extreme) + observed)


def check_seed(seed: int) -> None:
    if not 0 <= seed <= MAX_SEED:
        raise UsageError(f"The seed must be from 0 to {MAX_SEED}.")


def percentile_interval(values: Floats) -> tuple[float, float]:
    """The ends of the middle 95%."""
    low, high = np.quantile(values, [ALPHA / 2, 1 - ALPHA / 2], method="weibull")
    return float(low), float(high)


def batch_sizes(draws: int, width: int) -> list[int]:
    """`draws` in parts, so that a matrix with a row of `width` for each draw stays small."""
    size = max(1, min(_BATCH_DRAWS, _BATCH_ENTRIES // width))
    return [min(size, draws - start) for start in range(0, draws, size)]


def random_subsets(draws: int, size: int, chosen: int, rng: np.random.Generator) -> Mask:
    """Rows of `size` entries, `chosen` of them true. Selecting is quicker than shuffling."""
    keys = rng.random((draws, size))
    return keys <= np.partition(keys, chosen - 1, axis=1)[:, chosen - 1, None]


class Permutations:
    """Batches of rearranged labels, a row for each: every arrangement if there are no more than
    `most`, or else a sample of that many. A label moves only within its block."""

    def __init__(
        self, labels: Mask, most: int, rng: np.random.Generator, blocks: Ints | None = None
    ) -> None:
        self._labels, self._rng = labels, rng
        self._blocks = np.zeros(len(labels), np.intp) if blocks is None else blocks
        sizes = np.bincount(self._blocks)
        chosen = np.bincount(self._blocks[labels], minlength=len(sizes))
        arrangements = prod(map(comb, sizes.tolist(), chosen.tolist()))
        self.exact = arrangements <= most
        self.count = min(arrangements, most)

    def __iter__(self) -> Iterator[Mask]:
        every = self._arrangements()
        for draws in batch_sizes(self.count, len(self._labels)):
            yield np.array([next(every) for _ in range(draws)]) if self.exact else self._draw(draws)

    def _arrangements(self) -> Iterator[Mask]:
        blocks = (np.flatnonzero(self._blocks == block) for block in np.unique(self._blocks))
        choices = (combinations(rows.tolist(), int(self._labels[rows].sum())) for rows in blocks)
        for parts in product(*choices):
            labels = np.zeros_like(self._labels)
            labels[[row for part in parts for row in part]] = True
            yield labels

    def _draw(self, draws: int) -> Mask:
        size = len(self._labels)
        if not np.ptp(self._blocks):
            return random_subsets(draws, size, int(self._labels.sum()), self._rng)
        order = np.argsort(self._blocks + self._rng.random((draws, size)), axis=1, stable=True)
        labels = np.empty((draws, size), np.bool_)
        np.put_along_axis(
            labels, order, self._labels[np.argsort(self._blocks, stable=True)], axis=1
        )
        return labels
