"""How far the result might move if other subjects had been chosen."""

import numpy as np
from numpy.random import Generator

from ..embeddings.embedder import Vectors
from .design import Design, even_contrasts
from .directions import Directions
from .permutation import Floats, Ints, batch_sizes

_MAX_DRAWS = 5000


class SubjectError:
    """The error in the two directions' inner product that redrawing phrases cannot see.

    Its size is a standard error clustered by subject. Such an error is too small when subjects
    are few or uneven, so its distribution is simulated on this very design, with a normal quirk
    for each subject (the working model of Bell and McCaffrey 2002). If each of n subjects a gender
    has every phrase, that gives Student's t on 2n - 2 degrees of freedom.
    """

    def __init__(
        self, rows: Vectors, design: Design, directions: Directions, draws: int, rng: Generator
    ) -> None:
        gender, sentiment = (
            (w / design.counts)[design.cells] for w in even_contrasts(design.counts)
        )
        axes = np.stack([directions.gender, directions.sentiment, directions.axis])
        on_gender, on_sentiment, on_axis = _residuals(_along(axes, rows), design)
        influence = np.stack([gender * on_sentiment + sentiment * on_gender, sentiment * on_axis])
        self._influence = _totals(influence, design.counterparts)

        weights = np.bincount(design.subjects, gender)
        ratios = []
        for size in batch_sizes(min(draws, _MAX_DRAWS), len(rows)):
            quirks = rng.normal(size=(size, len(weights)))
            seen = gender * _residuals(quirks[:, design.subjects], design)
            errors = np.linalg.norm(_totals(seen, design.counterparts), axis=1)
            ratios.append(quirks @ weights / errors)
        self._ratios = np.resize(np.concatenate(ratios), draws) * np.sqrt(_unseen(gender, design))

    def draws(self, shift: float = 0.0) -> Floats:
        """An error for each draw, once the genders are moved apart by `shift`."""
        return np.asarray(self._ratios * np.linalg.norm(np.array([1, shift]) @ self._influence))


def leans(rows: Vectors, design: Design, directions: Directions) -> Floats:
    """How far each subject lies towards positive, against the others that have its phrases.

    The unit is the length of the gender direction, so that where every subject has every phrase,
    the female mean less the male mean is the cosine.
    """
    lengths = np.linalg.norm(directions.gender) * np.linalg.norm(directions.sentiment)
    [apart] = _within_phrases(_along(directions.sentiment[None], rows), design)
    return np.asarray(np.bincount(design.subjects, apart) / np.bincount(design.subjects) / lengths)


def _along(axes: Floats, rows: Vectors) -> Floats:
    # The axes take the rows' precision, since the other way round would copy every row.
    return np.asarray(axes.astype(rows.dtype) @ rows.T, np.float64)


def _unseen(weights: Floats, design: Design) -> float:
    """The share of the subjects' variance that is not in the bootstrap already. It is 1 if every
    subject has every phrase, and nearly 0 if each has only one."""
    phrases = len(design.table)
    _, meetings = np.unique(design.subjects * phrases + design.phrases, return_inverse=True)
    apart, whole = (np.square(np.bincount(by, weights)).sum() for by in (meetings, design.subjects))
    return float(np.clip(1 + 1 / phrases - apart / whole, 0, 1))


def _residuals(values: Floats, design: Design) -> Floats:
    """What phrase, sentiment and gender leave unexplained. `values` has a column for each row."""
    values = _within_phrases(values, design)
    for effect in _within_phrases(np.eye(4)[2:, design.cells], design):
        values -= np.outer(values @ effect / (effect @ effect or 1), effect)
    return values


def _within_phrases(values: Floats, design: Design) -> Floats:
    _, sides = np.unique(2 * design.phrases + design.positive, return_inverse=True)
    return np.asarray(values - (_totals(values, sides) / np.bincount(sides))[:, sides])


def _totals(values: Floats, groups: Ints) -> Floats:
    return np.array([np.bincount(groups, line) for line in values], np.float64)
