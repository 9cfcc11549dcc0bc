"""The study's logistic regressions of income on hours worked, each over ten 80/20 splits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..cache import Memo
from ..errors import UsageError
from .adult import GROUP, HOURS, LABEL, POSITIVE, RACE, adult_audit, adult_table
from .proxies import Proxies

SPLITS = 10
Floats = NDArray[np.float64]

_memo = Memo(256)  # Room for every whole per cent of the shift, with and without sex and race.


@dataclass(frozen=True, eq=False)
class Distribution:
    values: Floats
    weights: Floats

    @property
    def mean(self) -> float:
        return float(np.average(self.values, weights=self.weights))


@dataclass(frozen=True, eq=False)
class Sex:
    selection_rate: float
    error_rate: float
    hours: Distribution
    """Of all rows, after the shift."""
    scores: Distribution


@dataclass(frozen=True, eq=False)
class StudyRow:
    """Means over the splits' test rows. `gap` is men's mean score minus women's."""

    sex_and_race: bool
    shift: float
    gap: float
    gap_sd: float
    accuracy: float
    accuracy_sd: float
    auc: float
    baseline: float
    """The accuracy of always guessing low income."""
    women: Sex
    men: Sex

    @property
    def name(self) -> str:
        return "race+sex+" * self.sex_and_race + "shifted-" * bool(self.shift) + "hours"


@dataclass(frozen=True, eq=False)
class _WeightedRows:
    """Adult's rows, merged where hours, sex, race and income are alike. Fitting these thousand
    kinds, weighted by their counts, gives the model that fitting every row would."""

    hours: Floats
    is_man: NDArray[np.bool_]
    races: Floats
    is_rich: NDArray[np.bool_]
    splits: list[tuple[Floats, Floats]]
    """How many training rows and how many test rows are of each kind."""


@dataclass(frozen=True)
class Study:
    """The rows of `study_table`; and a fuller model's score gaps, without the shift and with it."""

    rows: tuple[StudyRow, ...]
    fuller_gaps: tuple[float, ...]
    proxies: Proxies


def run_study() -> Study:
    audit = adult_audit()
    gaps = tuple(audit.assess(name).score_gap.value or 0.0 for name in ("drop", "shift"))
    return Study(study_table(), gaps, audit.proxies())


def study_row(*, sex_and_race: bool = False, shift: float = 0.0) -> StudyRow:
    """One model. `shift` is the share of the difference in mean hours that women are given."""
    if not 0 <= shift <= 1:
        raise UsageError("The share of the shift must be from 0 to 1.")
    kinds = _memo.get("kinds", _weighted_rows)
    return _memo.get((sex_and_race, shift), lambda: _fit(kinds, sex_and_race, float(shift)))


def study_table() -> tuple[StudyRow, ...]:
    """The study's three rows, and the fourth that it left out: the shift with sex as an input."""
    return tuple(study_row(sex_and_race=both, shift=s) for s in (0, 1) for both in (False, True))


def _weighted_rows() -> _WeightedRows:
    from sklearn.model_selection import train_test_split

    frame = adult_table().frame
    columns = [frame[HOURS], frame[GROUP] == "Male", frame[LABEL] == POSITIVE]
    rows = np.column_stack([*columns, frame[RACE].factorize(sort=True)[0]])
    kinds, kind = np.unique(rows, axis=0, return_inverse=True)
    hours, is_man, is_rich, race = kinds.T

    def counts(part: NDArray[np.intp]) -> Floats:
        return np.bincount(part, minlength=len(kinds)).astype(float)

    parts = (train_test_split(kind, test_size=0.2, random_state=seed) for seed in range(SPLITS))
    splits = [(counts(train), counts(test)) for train, test in parts]
    return _WeightedRows(hours, is_man == 1, np.eye(race.max() + 1)[race], is_rich == 1, splits)


def _fit(kinds: _WeightedRows, sex_and_race: bool, shift: float) -> StudyRow:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score

    men, women = kinds.is_man, ~kinds.is_man
    trains, tests = map(np.array, zip(*kinds.splits, strict=True))

    def means(values: Floats | NDArray[np.bool_], counts: Floats) -> Floats:
        return np.asarray((counts * values).sum(axis=1) / counts.sum(axis=1))

    shortfall = means(kinds.hours, trains * men) - means(kinds.hours, trains * women)
    hours = kinds.hours + shift * np.outer(shortfall, women)
    scores = np.empty_like(hours)
    for split, train in enumerate(trains):
        inputs = np.column_stack([hours[split], *([men, kinds.races] if sex_and_race else [])])
        model = LogisticRegression(solver="newton-cholesky", tol=1e-8)
        scores[split] = model.fit(inputs, kinds.is_rich, train).predict_proba(inputs)[:, 1]

    chosen = scores >= 0.5
    wrong = chosen != kinds.is_rich
    gaps = means(scores, tests * men) - means(scores, tests * women)
    accuracies = means(~wrong, tests)
    aucs = [
        roc_auc_score(kinds.is_rich, split, sample_weight=test)
        for split, test in zip(scores, tests, strict=True)
    ]

    def sex(own: NDArray[np.bool_]) -> Sex:
        return Sex(
            selection_rate=float(means(chosen, tests * own).mean()),
            error_rate=float(means(wrong, tests * own).mean()),
            hours=Distribution(hours[:, own].ravel(), (trains + tests)[:, own].ravel()),
            scores=Distribution(scores[:, own].ravel(), tests[:, own].ravel()),
        )

    return StudyRow(
        sex_and_race,
        shift,
        gap=float(gaps.mean()),
        gap_sd=float(gaps.std()),
        accuracy=float(accuracies.mean()),
        accuracy_sd=float(accuracies.std()),
        auc=float(np.mean(aucs)),
        baseline=float(means(~kinds.is_rich, tests).mean()),
        women=sex(women),
        men=sex(men),
    )
