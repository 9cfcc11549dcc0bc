"""The gender and sentiment directions of a corpus, and the shift that plants a bias."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import DataError
from .design import Design, even_contrasts
from .geometry import NEGLIGIBLE, Moments, RowSpace, sums_by
from .permutation import Floats

_FEMALE_CELLS = np.array([0, 0, 1, 1])
_POSITIVE_CELLS = np.array([0, 1, 0, 1])


class Directions:
    """`plain` are the study's directions, and `even` those with the counts evened out.

    `gender` and `sentiment` are the even ones as vectors. A bias is planted along `axis`, by
    default the sentiment direction.
    """

    def __init__(self, rows: NDArray[Any], design: Design, axis: Floats | None = None) -> None:
        means = sums_by(design.cells, rows, np.float64) / design.counts[:, None]
        even = even_contrasts(design.counts)
        for weights, groups in zip(even, ("female and male", "positive and negative"), strict=True):
            if np.square(weights @ means).sum() <= NEGLIGIBLE:
                raise DataError(
                    f"The {groups} sentences have the same vectors on average, so there is no "
                    "direction between them to compare."
                )
        self.gender: Floats = even[0] @ means
        self.sentiment: Floats = even[1] @ means
        unit = self.sentiment / np.linalg.norm(self.sentiment)
        self.axis: Floats = unit if axis is None else axis
        span = RowSpace(means, _FEMALE_CELLS - 0.5, self.axis, draws=1)
        counts = design.counts
        plain = (contrast(cells * counts, counts) for cells in (_FEMALE_CELLS, _POSITIVE_CELLS))
        self.plain: Moments = span.moments(*plain)
        self.even: Moments = span.moments(*even)

    @property
    def collinear(self) -> bool:
        """Whether the even directions lie on one line, so that no shift changes their angle."""
        return bool(self.even.gg.item() - self.even.gu.item() ** 2 <= NEGLIGIBLE)

    def shift_for(self, cosine: float, noise: float = 0.0) -> float:
        """How far to move the genders apart so that the even cosine becomes `cosine`, once
        `noise` is taken from the inner product."""
        if self.collinear:
            raise DataError("The two directions lie on one line, so no cosine can be planted.")
        along = self.even.gu.item()
        across = self.even.gg.item() - along**2
        # The root of (y - offset) / sqrt(across + y**2) = cosine.
        offset, rest = noise / self.even.su.item(), 1 - cosine**2
        return float((offset + cosine * np.sqrt(offset**2 + rest * across)) / rest - along)


def contrast(first: NDArray[Any], among: NDArray[Any]) -> Floats:
    """Weights for the mean of `first`, less the mean of the rest of `among`. Both are counts."""
    ours = first.astype(np.float64)
    theirs = among - ours
    ours /= ours.sum(axis=-1, keepdims=True).clip(min=1)
    theirs /= theirs.sum(axis=-1, keepdims=True).clip(min=1)
    return np.asarray(ours - theirs)
