"""A sweep's test scores, and what is measured from them."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import fairness
from ..embeddings.corpus import Mask
from .classifiers import MODEL_SEED
from .plan import Plan
from .probe import GenderProbe
from .settings import Settings
from .store import Scores

Values = NDArray[np.float64]

THRESHOLD = 0.5
"""A sentence is called positive above this. As in scikit-learn, a tie is negative."""

ERRORS = tuple(f"error_{g}_{s}" for g in ("female", "male") for s in ("positive", "negative"))
MEASURES = (
    "gap",
    "label_gap",
    "accuracy",
    *ERRORS,
    "equalized_odds",
    "calibration_error_female",
    "calibration_error_male",
)


class Curve(NamedTuple):
    """At each p, the mean and the range over the draws. NaN where there is no fit."""

    mean: Values
    low: Values
    high: Values


def measure(
    scores: Scores, positive: Mask, male: Mask, threshold: float = THRESHOLD
) -> dict[str, float]:
    """The MEASURES of one fit. Gaps are male minus female."""
    called = scores > threshold
    women, men = rates = fairness.group_rates(outcomes=positive, decisions=called, groups=male)
    means = fairness.group_means(scores=scores, groups=male)
    right = [(group.true_positive_rate, group.false_positive_rate) for group in rates]
    values = [
        fairness.difference(means[1], means[0]).value,
        fairness.difference(men.selection_rate, women.selection_rate).value,
        np.mean(called == positive),
        *(e for tp, fp in right for e in ((tp.cases - tp.hits) / tp.cases, fp.value)),
        fairness.equalized_odds(rates).value,
        *(c.error for c in fairness.calibration(outcomes=positive, scores=scores, groups=male)),
    ]
    return dict(zip(MEASURES, np.array(values, float).tolist(), strict=True))


class Result(NamedTuple):
    scores: Scores
    measures: dict[str, float]


@dataclass(frozen=True, eq=False)
class Sweep:
    """What `run_sweep` returns: `rows()`, `curve()`, `scores()`, `settings` and `notes`."""

    plan: Plan
    results: dict[tuple[str, int, int], Result]
    """By classifier, point and draw. A fit that is undefined, or not yet made, is absent."""
    probes: dict[int, GenderProbe | None] = field(default_factory=dict)

    @property
    def settings(self) -> Settings:
        return self.plan.settings

    @property
    def is_complete(self) -> bool:
        return len(self.results) == len(self.plan.fits)

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader of these numbers should know."""
        plan, notes = self.plan, [*self.plan.sampler.notes]
        if holes := [f"{p:g}" for p in self.settings.grid if not plan.is_defined(p)]:
            notes.append(f"{plan.why_undefined}: at p = {', '.join(holes)}.")
        single = sum(map(len, plan.sampler.cells)) - len(plan.counterfactuals)
        if plan.counterfactuals and single:
            notes.append(f"No swapped copy could be made of {single:,} of the training sentences.")
        return tuple(notes)

    def rows(self) -> list[dict[str, object]]:
        """A row for each classifier, p and seed. Where there is no fit, the measures are None."""
        settings, blank = self.settings, dict.fromkeys(MEASURES)
        return [
            {"classifier": name, "mitigation": settings.mitigation, "p": p, "seed": seed}
            | (found.measures if (found := self.results.get((name, point, draw))) else blank)
            for name in settings.classifiers
            for point, p in enumerate(settings.grid)
            for draw, seed in enumerate(settings.draws)
        ]

    def curve(self, classifier: str, measure: str = "gap") -> Curve:
        """`measure` is one of a row's."""
        columns = np.full((3, self.settings.points), np.nan)
        for point in range(self.settings.points):
            if values := [found.measures[measure] for found in self.at(classifier, point)]:
                columns[:, point] = fmean(values), min(values), max(values)
        return Curve(*columns)

    def scores(self, classifier: str) -> Scores:
        """By point, draw and test sentence, in the corpus's order. NaN where there is no fit."""
        shape = (self.settings.points, self.settings.seeds, len(self.plan.sampler.test))
        scores = np.full(shape, np.nan, np.float32)
        for (name, point, draw), found in self.results.items():
            if name == classifier:
                scores[point, draw] = found.scores
        return scores

    def at(self, classifier: str, point: int) -> list[Result]:
        """The draws that have been fitted."""
        found = (self.results.get((classifier, point, d)) for d in range(self.settings.seeds))
        return [result for result in found if result]

    def means(self, classifier: str, point: int) -> dict[str, float]:
        """Each measure's mean over the draws. Empty if there is no fit."""
        draws = [found.measures for found in self.at(classifier, point)]
        return {key: fmean(draw[key] for draw in draws) for key in MEASURES} if draws else {}

    def mean(self, classifier: str, point: int, measure: str) -> float | None:
        return self.means(classifier, point).get(measure)

    def p(self, point: int) -> float:
        return point / (self.settings.points - 1)

    def nearest(self, p: float) -> int:
        """The point of the grid that is closest to p."""
        return round(p * (self.settings.points - 1))

    @property
    def checkpoints(self) -> list[int]:
        """The points nearest to 0, .25, .5, .75 and 1."""
        return sorted({self.nearest(quarter / 4) for quarter in range(5)})

    @cached_property
    def truth(self) -> tuple[Mask, Mask]:
        """Which test sentences are positive, and which are male."""
        corpus, test = self.plan.data.corpus, self.plan.sampler.test
        return corpus.positive[test], ~corpus.female[test]

    @property
    def record(self) -> dict[str, object]:
        """All that is needed to run it again."""
        return {
            **self.plan.data.settings,
            **asdict(self.settings),
            "classifiers": ",".join(self.settings.classifiers),
            "size": 2 * self.plan.sampler.n,
            "test_size": len(self.plan.sampler.test),
            "model_seed": MODEL_SEED,
        }
