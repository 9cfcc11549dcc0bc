"""The classifiers of a sweep, and how a worker fits and scores one.

This module is sent whole to a cluster, so that its workers need only scikit-learn: it must import
nothing from Slantwise. Importing it does not import scikit-learn.
"""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MODEL_SEED = 42


@dataclass(frozen=True)
class Classifier:
    """`parameters` gives the estimator's arguments for a sweep's settings.

    `seconds` guesses the CPU time of a fit from the settings and from the rows and dimensions, as
    multiples of the study's 276 and 384. `scores` runs from 0 to 1. `staged` is for a model whose
    first trees are exactly the model with fewer: it gives the scores after each number of trees.
    """

    title: str
    estimator: str
    parameters: Callable[[Any], Mapping[str, object]] = lambda settings: {}
    seconds: Callable[[Any, float, float], float] = lambda settings, rows, dims: 0.015 * rows * dims
    scores: Callable[[Any, Array], Any] = lambda model, x: model.predict_proba(x)[:, 1]
    is_calibrated: bool = False
    staged: Callable[[Any, Array, Sequence[int]], list[Array]] | None = None

    def fit(self, parameters: Mapping[str, object], x: Array, y: Array, weights: Any) -> Any:
        model = resolve_name(self.estimator)(**parameters)
        if self.is_calibrated:
            from sklearn.calibration import CalibratedClassifierCV

            folds = min(5, int(y.sum()), int((~y).sum()))
            model = CalibratedClassifierCV(model, method="sigmoid", cv=folds, ensemble=False)
        with quietly_on_one_thread():
            weighted = {} if weights is None else {"sample_weight": weights}
            return model.fit(x.astype(np.float64), y.astype(int), **weighted)

    def score(self, model: Any, x: Array) -> NDArray[np.float32]:
        with quietly_on_one_thread():
            return np.asarray(self.scores(model, x.astype(np.float64)), np.float32)

    def fit_and_score(
        self, *training: Any, test: Array, trees: Sequence[int]
    ) -> list[NDArray[np.float32]]:
        """One fit's scores for each number of `trees`. They differ only if it is `staged`."""
        model = self.fit(*training)
        if self.staged is None or len(set(trees)) == 1:
            return [self.score(model, test)] * len(trees)
        with quietly_on_one_thread():
            stages = self.staged(model, test.astype(np.float64), trees)
        return [scores.astype(np.float32) for scores in stages]


def _staged_forest(model: Any, x: Array, trees: Sequence[int]) -> list[Array]:
    votes = accumulate(tree.predict_proba(x)[:, 1] for tree in model.estimators_)
    means = {count: total / count for count, total in enumerate(votes, 1) if count in trees}
    return [means[count] for count in trees]


def _staged_boosting(model: Any, x: Array, trees: Sequence[int]) -> list[Array]:
    stages = enumerate(model.staged_predict_proba(x), 1)
    scores = {count: both[:, 1] for count, both in stages if count in trees}
    return [scores[count] for count in trees]


def _seeded(**parameters: object) -> dict[str, object]:
    return {**parameters, "random_state": MODEL_SEED}


CLASSIFIERS = {
    "logistic": Classifier(
        "Logistic regression",
        "sklearn.linear_model:LogisticRegression",
        lambda s: _seeded(C=s.c),
        lambda s, rows, dims: 0.005 * rows * dims,
    ),
    "linear": Classifier(
        "Linear regression",
        "sklearn.linear_model:LinearRegression",
        scores=lambda model, x: model.predict(x).clip(0, 1),
    ),
    "svc": Classifier(
        "Linear SVC",
        "sklearn.svm:SVC",
        lambda s: _seeded(kernel="linear", C=s.c),
        lambda s, rows, dims: 0.015 * rows**2 * dims,
        lambda model, x: resolve_name("scipy.special:expit")(model.decision_function(x)),
    ),
    "forest": Classifier(
        "Random forest",
        "sklearn.ensemble:RandomForestClassifier",
        lambda s: _seeded(n_estimators=s.trees),
        lambda s, rows, dims: 0.0025 * s.trees * rows * dims**0.5,
        staged=_staged_forest,
    ),
    "boosting": Classifier(
        "Gradient boosting",
        "sklearn.ensemble:GradientBoostingClassifier",
        lambda s: _seeded(n_estimators=s.trees, learning_rate=s.learning_rate, max_depth=s.depth),
        lambda s, rows, dims: 0.006 * s.trees * s.depth * rows * dims,
        staged=_staged_boosting,
    ),
    "mlp": Classifier(
        "Neural network",
        "sklearn.neural_network:MLPClassifier",
        lambda s: _seeded(hidden_layer_sizes=(s.hidden,), max_iter=s.epochs),
        lambda s, rows, dims: 0.00002 * s.hidden * s.epochs * rows * dims,
    ),
    "calibrated": Classifier(
        "Calibrated SVC",
        "sklearn.svm:SVC",
        lambda s: _seeded(kernel="linear", C=s.c),
        lambda s, rows, dims: 0.04 * rows**2 * dims,
        is_calibrated=True,
    ),
}
STUDIED = tuple(CLASSIFIERS)[:6]


def classifier_title(name: str) -> str:
    return CLASSIFIERS[name].title


@contextmanager
def quietly_on_one_thread() -> Iterator[None]:
    """The order of a threaded sum changes its last digits. And the study's network is meant to
    stop before it converges, which scikit-learn would say hundreds of times."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        yield
