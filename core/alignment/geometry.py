"""Cosines between weighted sums of vectors, for many weightings and any planted bias at once."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..embeddings.embedder import Vectors
from ..errors import DataError
from .permutation import Floats, Ints, batch_sizes

NEGLIGIBLE = 1e-12
"""A squared length below this, among standardised vectors, is rounding."""

# Ties and directions of no length occur only among few rows, and need double precision.
_FEW_ROWS = 200


class Moments(NamedTuple):
    """Inner products of a gender direction g, a sentiment direction s and the planting axis u.

    Planting adds `shift * u / 2` to female rows and takes it from male ones. That moves g by
    `shift * g_loading * u` and s likewise, so any shift's cosines follow without the vectors.
    """

    gg: Floats
    gs: Floats
    ss: Floats
    gu: Floats
    su: Floats
    g_loading: Floats
    s_loading: Floats

    @classmethod
    def joined(cls, batches: Iterable["Moments"]) -> "Moments":
        return cls(*np.concatenate([np.array(batch, np.float64) for batch in batches], axis=1))

    def products(self, shift: float) -> tuple[Floats, Floats]:
        """The inner product of g and s, and the product of their lengths."""
        g, s = shift * self.g_loading, shift * self.s_loading
        gg, ss = self.gg + g * (2 * self.gu + g), self.ss + s * (2 * self.su + s)
        lengths = np.sqrt(np.where((gg > NEGLIGIBLE) & (ss > NEGLIGIBLE), gg * ss, 0))
        return self.gs + g * self.su + s * self.gu + g * s, lengths

    def cosines(self, shift: float = 0.0) -> Floats:
        return cosines(*self.products(shift))


def cosines(inner: Floats, lengths: Floats) -> Floats:
    """A direction of no length is aligned with nothing."""
    return np.divide(inner, lengths, out=np.zeros_like(inner), where=lengths > 0).clip(-1, 1)


class RowSpace:
    """Rows to be weighted and summed. `loading` is how far a shift of 1 moves each along `axis`."""

    def __init__(self, rows: NDArray[Any], loading: Floats, axis: Floats, *, draws: int) -> None:
        rows = rows.astype(np.float64) if len(rows) <= _FEW_ROWS else rows
        count, self.width = len(rows), max(rows.shape)
        # Products through the Gram matrix are cheaper when the rows are few and long.
        self._gram = count * (rows.shape[1] / 2 + draws) < rows.shape[1] * draws
        self._matrix = rows @ rows.T if self._gram else rows
        self._sides = np.stack([rows @ axis.astype(rows.dtype), loading], axis=1).astype(rows.dtype)

    def moments(self, gender: NDArray[Any], sentiment: NDArray[Any]) -> Moments:
        """Each argument has a row of weights for each draw, or one row for all."""
        g, s = (
            np.atleast_2d(w).astype(self._matrix.dtype, copy=False) for w in (gender, sentiment)
        )
        g_left, s_left = g @ self._matrix, s @ self._matrix
        g_right, s_right = (g, s) if self._gram else (g_left, s_left)
        (gu, g_loading), (su, s_loading) = (g @ self._sides).T, (s @ self._sides).T
        inner = np.vecdot(g_left, g_right), np.vecdot(g_left, s_right), np.vecdot(s_left, s_right)
        return Moments(*np.broadcast_arrays(*inner, gu, su, g_loading, s_loading))


def standardised(vectors: NDArray[Any]) -> Vectors:
    """Centred, and of length 1 on average. This changes no cosine, and keeps rounding small."""
    middle = vectors.mean(axis=0, dtype=np.float64)
    reach = float(np.maximum(vectors.max(axis=0) - middle, middle - vectors.min(axis=0)).max())
    if not np.isfinite(reach):
        raise DataError("A vector has a value that is not a finite number.")
    if reach <= 1e-6 * np.abs(middle).max():
        raise DataError(
            "Every sentence has the same vector, so there are no directions to compare."
        )
    rows = np.empty(vectors.shape, np.float32)
    start = 0
    for size in batch_sizes(*vectors.shape):
        rows[start : start + size] = (vectors[start : start + size] - middle) / reach
        start += size
    rows /= np.sqrt(np.vecdot(rows, rows).mean(dtype=np.float64))
    return rows


def sums_by(groups: Ints, rows: NDArray[Any], dtype: type[np.floating[Any]]) -> NDArray[Any]:
    """The sum of each group's rows. Sorting them for `reduceat` would copy them all."""
    sums = np.zeros((groups.max() + 1, rows.shape[1]), dtype)
    for group, row in zip(groups.tolist(), rows, strict=True):
        sums[group] += row
    return sums
