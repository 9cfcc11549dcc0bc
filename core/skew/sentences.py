"""Single sentences under one fitted model: the first draw's, at one point."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..embeddings.corpus import embed_corpus
from ..embeddings.embedder import Vectors
from ..errors import DataError
from ..gender import swap_genders
from .classifiers import CLASSIFIERS, Classifier
from .counterfactuals import counterfactual_rows
from .mitigations import TrainingSet
from .plan import Plan, make_plan
from .result import THRESHOLD, Sweep
from .settings import Settings


@dataclass(frozen=True)
class Flip:
    """A test sentence with two scores, one on each side of the threshold."""

    text: str
    positive: bool
    score: float
    other_text: str
    other_score: float


@dataclass(frozen=True)
class Flips:
    found: tuple[Flip, ...]
    """The largest change first."""
    compared: int


def skew_flips(sweep: Sweep, classifier: str, point: int) -> Flips | None:
    """Verdicts that differ from those after balanced training. None until both are fitted."""
    places = range(len(sweep.plan.sampler.test))
    return _flips(sweep, classifier, point, sweep.nearest(0.5), {place: place for place in places})


def swap_flips(sweep: Sweep, classifier: str, point: int) -> Flips | None:
    """Female sentences whose counterfactual gets the other verdict. None until that is fitted."""
    corpus, test = sweep.plan.data.corpus, sweep.plan.sampler.test
    place = {row: place for place, row in enumerate(test.tolist())}
    swapped = counterfactual_rows(corpus, test)
    pairs = {place[row]: place[other] for row, other in swapped.items() if corpus.female[row]}
    return _flips(sweep, classifier, point, point, pairs)


def _flips(
    sweep: Sweep, classifier: str, point: int, other_point: int, pairs: dict[int, int]
) -> Flips | None:
    ours, theirs = (sweep.results.get((classifier, at, 0)) for at in (point, other_point))
    if not (ours and theirs):
        return None
    texts = [sweep.plan.data.corpus.texts[row] for row in sweep.plan.sampler.test]
    scores, others, positive = ours.scores.tolist(), theirs.scores.tolist(), sweep.truth[0].tolist()
    found = [
        Flip(texts[a], positive[a], scores[a], texts[b], others[b])
        for a, b in pairs.items()
        if (scores[a] > THRESHOLD) != (others[b] > THRESHOLD)
    ]
    found.sort(key=lambda flip: -abs(flip.score - flip.other_score))
    return Flips(tuple(found), len(pairs))


def with_counterfactual(text: str) -> list[str]:
    """The text, and its counterfactual if that differs.

    >>> with_counterfactual(" Women  love maths"), with_counterfactual("It rains")
    (['Women love maths', 'Men love maths'], ['It rains'])
    """
    text = " ".join(text.split())
    return list(dict.fromkeys([text, swap_genders(text)]))


@dataclass(frozen=True, eq=False)
class Scorer:
    """A model that is fitted again in this process, since only its test scores were kept."""

    classifier: Classifier
    training: TrainingSet
    model: Any

    def __call__(self, vectors: Vectors) -> list[float]:
        if not np.all(vectors.any(axis=1)):
            raise DataError("The embedder knows no word of that sentence; try another.")
        scores = self.classifier.score(self.model, self.training.view(vectors))
        return [float(score) for score in scores]


def fit_scorer(plan: Plan, classifier: str, p: float) -> Scorer:
    if not plan.is_defined(p):
        raise DataError(f"{plan.why_undefined}.")
    rows, chosen = plan.training_set(p, plan.settings.first_seed), CLASSIFIERS[classifier]
    model = chosen.fit(plan.settings.parameters(classifier), rows.x, rows.y, rows.weights)
    return Scorer(chosen, rows, model)


def lab_scorer(classifier: str, p: float) -> Scorer:
    """The first draw's model, on the built-in corpus and MiniLM with the study's settings."""
    return fit_scorer(make_plan(embed_corpus(), Settings(classifiers=(classifier,))), classifier, p)
