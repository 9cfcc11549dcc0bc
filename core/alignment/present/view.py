"""What the three tests' pictures show, as plain data that a browser can swap during a drag."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...report.palette import ACCENT, NEUTRAL
from ..experiment import MAX_PLANTED, Alignment, Experiment
from ..permutation import Floats
from . import wording

STEP = 0.01

_BINS = 24
_USUAL_REACH = 0.65


class Histogram(NamedTuple):
    """`first` is the middle of the first bar."""

    first: float
    width: float
    counts: list[int]

    @classmethod
    def of(cls, values: Floats) -> "Histogram":
        ends = values.min() - 0.001, values.max() + 0.001
        counts, edges = np.histogram(values, _BINS, ends)
        width = float(edges[1] - edges[0])
        return cls(round(float(edges[0]) + width / 2, 5), round(width, 6), counts.tolist())


class Panel(NamedTuple):
    """A test asks whether `line` is outside `band`. The axis runs from -`reach` to `reach`."""

    bars: Histogram
    band: tuple[float, float]
    line: float
    reach: float
    colour: str
    outcome: str
    reading: str


def panels(result: Alignment) -> list[Panel]:
    tests = [(t.null_distribution, t.band, t.statistic) for t in (result.paper, result.phrase)]
    tests.append((result.bootstrap_distribution, result.interval, 0.0))
    # The three share one axis, which holds still while the slider moves if it can.
    widest = max(abs(value) for _, band, line in tests for value in (*band, line))
    reach = _USUAL_REACH if widest < _USUAL_REACH else 1.05
    colours = ((ACCENT if noticed else NEUTRAL).colour for noticed in result.noticed)
    words = zip(colours, wording.outcomes(result), wording.readings(result), strict=True)
    return [
        Panel(Histogram.of(values), (round(low, 4), round(high, 4)), round(line, 4), reach, *texts)
        for (values, (low, high), line), texts in zip(tests, words, strict=True)
    ]


class Slider(NamedTuple):
    """Its ends, and where it starts: at the corpus's own cosine, where nothing is moved."""

    low: float
    high: float
    start: float

    @classmethod
    def of(cls, experiment: Experiment) -> "Slider":
        start = round(experiment.own_cosine, 2) + 0.0  # Not -0.0, which would be shown.
        return cls(min(-MAX_PLANTED, start), max(MAX_PLANTED, start), start)


def result_at(experiment: Experiment, position: float) -> Alignment:
    """A link may fall between two steps of the slider, and is taken to the nearer."""
    position = round(position, 2) + 0.0
    is_own = position == Slider.of(experiment).start or experiment.directions.collinear
    return experiment.result() if is_own else experiment.moved_to(position)


def frames(experiment: Experiment) -> Iterator[tuple[int, dict[str, object]]]:
    """All that changes with the slider, by its position in steps."""
    low, high, _ = Slider.of(experiment)
    for step in range(round(low / STEP), round(high / STEP) + 1):
        result = result_at(experiment, step * STEP)
        words = {"headline": wording.headline(result), "verdict": wording.verdict(result)}
        yield step, {**words, "panels": panels(result)}
