"""Women's and men's distributions as smooth curves, which a page can slide from one to the next."""

from dataclasses import dataclass

import numpy as np

from ...report.palette import FEMALE, MALE, Look
from ..study import Distribution, StudyRow

_POINTS = 201
_SMOOTHING = 7
"""In points. Nearly half of all people answer "40 hours", a spike that would dwarf the rest."""


@dataclass(frozen=True)
class Hill:
    name: str
    look: Look
    mean: float
    heights: list[float]
    """Evenly spaced from `top` below the mean to `top` above it, so that they move with it."""


@dataclass(frozen=True)
class Hills:
    title: str
    unit: str
    top: int
    hills: list[Hill]


def hours_hills(row: StudyRow) -> Hills:
    return Hills("Hours worked a week", "", 80, _hills(row.women.hours, row.men.hours, 1, 80))


def score_hills(row: StudyRow) -> Hills:
    hills = _hills(row.women.scores, row.men.scores, 100, 60)
    return Hills("Score: the predicted chance of a high income", "%", 60, hills)


def _hills(women: Distribution, men: Distribution, scale: int, top: int) -> list[Hill]:
    kernel = np.exp(-0.5 * np.linspace(-4, 4, 8 * _SMOOTHING + 1) ** 2)
    curves = []
    for own in (women, men):
        offsets = scale * (own.values - own.mean)
        counts, _ = np.histogram(offsets, _POINTS, (-top, top), weights=own.weights)
        curves.append(np.convolve(counts / own.weights.sum(), kernel, "same"))
    hers, his = (curves / np.max(curves)).round(4).tolist()
    return [
        Hill("Women", FEMALE, scale * women.mean, hers),
        Hill("Men", MALE, scale * men.mean, his),
    ]
