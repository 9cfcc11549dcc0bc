"""The models that an audit compares. Each learns from the training rows and predicts the test rows.

Fairlearn is imported where it is used, so that a first screen does not wait for it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..errors import DataError
from ..fairness import EmptyCellError, reweighing
from ..progress import Progress
from ..report import quoted
from .design import DesignMatrix, Split, new_model
from .measures import Predictions

DENSE_CELLS = 6_000_000
"""CorrelationRemover makes several full copies of its input, so it is given at most this much."""
_SURE = 1e-9
"""A chance as near as this to 0 or 1 is rounding error, and no lot."""


@dataclass(frozen=True)
class AuditedModel:
    title: str
    how: str
    needs_group: bool
    """Whether each person's group must be known when the model is used."""

    @property
    def starred(self) -> str:
        return self.title + " *" * self.needs_group


MITIGATIONS = {
    "drop": AuditedModel("Drop the column", "Hides the group from the model.", False),
    "keep": AuditedModel("Group as an input", "No fix: the model is told the group.", True),
    "shift": AuditedModel("Mean shift", "Gives all groups the same average of a feature.", True),
    "reweighing": AuditedModel(
        "Reweighing", "Weights training rows so that groups have equal outcome rates.", False
    ),
    "correlation": AuditedModel(
        "CorrelationRemover", "Takes each group's average out of every feature.", True
    ),
    "threshold-parity": AuditedModel(
        "ThresholdOptimizer, parity",
        "Equal selection rates, by group thresholds and by lot.",
        True,
    ),
    "threshold-odds": AuditedModel(
        "ThresholdOptimizer, odds",
        "Equal error rates, by group thresholds and by lot.",
        True,
    ),
    "exponentiated": AuditedModel(
        "ExponentiatedGradient", "Trains many models, and draws one by lot for each person.", False
    ),
}
GIVEN = "given"
"""The name of the model whose scores or decisions are in the table."""
DECISION_ONLY = ("threshold-parity", "threshold-odds", "exponentiated")
"""These give decisions and no scores."""
SLOW = ("exponentiated",)
QUICK = tuple(name for name in MITIGATIONS if name not in SLOW)


def title(name: str) -> str:
    return "The table's model" if name == GIVEN else MITIGATIONS[name].title


def predict(
    name: str, design: DesignMatrix, plain: Any, shift: Sequence[str], progress: Progress
) -> Predictions:
    """`plain` is the model of `fit_plain`, on which three of the others are built."""
    methods: dict[str, Callable[[], Predictions]] = {
        "drop": lambda: Predictions(plain.predict_proba(design.test.inputs)[:, 1]),
        "keep": lambda: _with_group(design),
        "shift": lambda: _shifted(design, shift),
        "reweighing": lambda: _reweighed(design),
        "correlation": lambda: _decorrelated(design),
        "threshold-parity": lambda: _thresholded(design, plain, "demographic_parity"),
        "threshold-odds": lambda: _thresholded(design, plain, "equalized_odds"),
        "exponentiated": lambda: _exponentiated(design, progress),
    }
    try:
        return methods[name]()
    except DataError as undefined:
        return Predictions(note=str(undefined))


def fit_plain(design: DesignMatrix, weights: NDArray[np.float64] | None = None) -> Any:
    return new_model().fit(design.train.inputs, design.train.outcomes, weights)


def _with_group(design: DesignMatrix) -> Predictions:
    return _scores(design, lambda part: sparse.hstack([part.inputs, _members(design, part)]))


def _shifted(design: DesignMatrix, names: Sequence[str]) -> Predictions:
    """As the study shifts hours: each group's mean is moved onto the mean of all training rows."""
    if not names:
        raise DataError("The mean shift is undefined, because it has no feature that is a number.")
    train, columns = design.train, [design.places[name] for name in names]
    values, members = train.inputs[:, columns].toarray(), _members(design, train)
    moves = np.zeros((members.shape[1], train.inputs.shape[1]))
    moves[:, columns] = values.mean(axis=0) - members.T @ values / members.sum(axis=0)[:, None]
    return _scores(
        design, lambda part: part.inputs + _members(design, part) @ sparse.csr_array(moves)
    )


def _reweighed(design: DesignMatrix) -> Predictions:
    model = fit_plain(design, _weights(design, "Reweighing"))
    return Predictions(model.predict_proba(design.test.inputs)[:, 1])


def _decorrelated(design: DesignMatrix) -> Predictions:
    from fairlearn.preprocessing import CorrelationRemover

    train, test, n_groups = design.train, design.test, len(design.group_names)
    most = DENSE_CELLS // (train.inputs.shape[1] + n_groups)

    def dense(part: Split, start: int) -> Any:
        rows = slice(start, start + most)
        return np.hstack([_members(design, part)[rows, 1:].toarray(), part.inputs[rows].toarray()])

    if np.unique(train.outcomes[:most]).size < 2:
        raise DataError(f"CorrelationRemover is undefined: its {most:,} rows have one outcome.")
    remover = CorrelationRemover(sensitive_feature_ids=list(range(n_groups - 1)))
    model = new_model().fit(remover.fit_transform(dense(train, 0)), train.outcomes[:most])
    batches = (remover.transform(dense(test, start)) for start in range(0, len(test.rows), most))
    scores = np.concatenate([model.predict_proba(batch)[:, 1] for batch in batches])
    note = f"CorrelationRemover learnt from a sample of {most:,} training rows, to save memory."
    return Predictions(scores, note=note if most < len(train.rows) else None)


def _thresholded(design: DesignMatrix, model: Any, constraint: str) -> Predictions:
    from fairlearn.postprocessing import ThresholdOptimizer

    def scores(part: Split) -> Any:
        # The optimizer visits each distinct score in Python, and rounding bounds their number.
        return model.predict_proba(part.inputs)[:, 1:].round(4)

    train, test = design.train, design.test
    _weights(design, "ThresholdOptimizer")  # It too needs both outcomes in every group.
    optimizer = ThresholdOptimizer(estimator=_given_scores(), constraints=constraint)
    optimizer.fit(scores(train), train.outcomes.astype(int), sensitive_features=train.groups)
    tested = scores(test)
    chosen = optimizer.predict(tested, sensitive_features=test.groups, random_state=design.seed)
    by_lot, ignored = np.zeros((2, len(chosen)))
    for group, rule in optimizer.interpolated_thresholder_.interpolation_dict.items():
        # With chance p_ignore a coin decides. Otherwise one of two thresholds is drawn, which
        # matters to those whose scores lie between them.
        own = test.groups == group
        between = rule.operation0(tested[own, 0]) != rule.operation1(tested[own, 0])
        ignored[own] = share = max(0.0, rule.get("p_ignore", 0.0))
        by_lot[own] = share + (1 - share) * between * (_SURE < rule.p0 < 1 - _SURE)
    return Predictions(decisions=chosen == 1, by_lot=by_lot, score_ignored=ignored)


def _exponentiated(design: DesignMatrix, progress: Progress) -> Predictions:
    from fairlearn.reductions import EqualizedOdds, ExponentiatedGradient

    train, test, fits = design.train, design.test, count(1)
    _weights(design, "ExponentiatedGradient")
    inputs = sparse.vstack([train.inputs, test.inputs], format="csr")

    class ByRow:
        """Fairlearn takes no sparse matrix, so it is handed row numbers, which this looks up."""

        def fit(self, rows: Any, outcomes: Any, sample_weight: Any) -> None:
            fit = next(fits)  # How many there will be is not known in advance.
            progress(f"ExponentiatedGradient: training model {fit}", fit / (fit + 12))
            self.model = new_model().fit(inputs[rows[:, 0]], outcomes, sample_weight)

        def predict(self, rows: Any) -> Any:
            return self.model.predict(inputs[rows[:, 0]])

    learnt, tested = np.split(np.arange(inputs.shape[0])[:, None], [len(train.rows)])
    reduction = ExponentiatedGradient(ByRow(), EqualizedOdds())
    reduction.fit(learnt, train.outcomes.astype(int), sensitive_features=train.groups)
    chosen = reduction.predict(tested, random_state=design.seed)
    drawn = reduction.predictors_[reduction.weights_[reduction.weights_ > _SURE].index]
    by_lot = np.ptp(np.array([model.predict(tested) for model in drawn], float), axis=0)
    return Predictions(decisions=chosen == 1, by_lot=by_lot)


def _given_scores() -> Any:
    from sklearn.base import BaseEstimator

    class GivenScores(BaseEstimator):  # type: ignore[misc]
        """An estimator whose one input is already the score."""

        def fit(self, scores: Any, outcomes: Any) -> Self:
            self.fitted_ = True
            return self

        def predict(self, scores: Any) -> Any:
            return scores[:, 0]

    return GivenScores()


def _members(design: DesignMatrix, part: Split) -> sparse.csr_array:
    return sparse.eye_array(len(design.group_names), format="csr")[part.groups]


def _scores(design: DesignMatrix, inputs: Callable[[Split], Any]) -> Predictions:
    model = new_model().fit(inputs(design.train), design.train.outcomes)
    return Predictions(model.predict_proba(inputs(design.test))[:, 1])


def _weights(design: DesignMatrix, method: str) -> NDArray[np.float64]:
    try:
        return reweighing(outcomes=design.train.outcomes, groups=design.train.groups)
    except EmptyCellError as empty:
        group, kind = design.group_names[empty.group], "with" if empty.outcome else "without"
        raise DataError(
            f"{method} is undefined, because {quoted(group)} has no training row {kind} the "
            "outcome."
        ) from empty
