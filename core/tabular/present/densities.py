"""Women's and men's distributions as smooth curves, which a page can slide from one to the next."""

from dataclasses import dataclass

import numpy as np

from ...report.palette import FEMALE, MALE, SeriesStyle
from ..study import Distribution, StudyRow

_POINTS = 201
_SMOOTHING = 7
"""In points. Nearly half of all people answer "40 hours", a spike that would dwarf the rest."""


@dataclass(frozen=True)
class Density:
    name: str
    style: SeriesStyle
    mean: float
    heights: list[float]
    """Evenly spaced from `top` below the mean to `top` above it, so that they move with it."""


@dataclass(frozen=True)
class DensityPlot:
    title: str
    unit: str
    top: int
    densities: list[Density]


def hours_densities(row: StudyRow) -> DensityPlot:
    densities = _densities(row.women.hours, row.men.hours, 1, 80)
    return DensityPlot("Hours worked a week", "", 80, densities)


def score_densities(row: StudyRow) -> DensityPlot:
    densities = _densities(row.women.scores, row.men.scores, 100, 60)
    return DensityPlot("Score: the predicted chance of a high income", "%", 60, densities)


def _densities(women: Distribution, men: Distribution, scale: int, top: int) -> list[Density]:
    kernel = np.exp(-0.5 * np.linspace(-4, 4, 8 * _SMOOTHING + 1) ** 2)
    curves = []
    for own in (women, men):
        offsets = scale * (own.values - own.mean)
        counts, _ = np.histogram(offsets, _POINTS, (-top, top), weights=own.weights)
        curves.append(np.convolve(counts / own.weights.sum(), kernel, "same"))
    hers, his = (curves / np.max(curves)).round(4).tolist()
    return [
        Density("Women", FEMALE, scale * women.mean, hers),
        Density("Men", MALE, scale * men.mean, his),
    ]
