"""A sweep's tables, as lists of rows. Figures are means over the draws; undefined is None."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from ... import fairness
from ...report import Record, signed
from ...resources import load_toml
from ..classifiers import classifier_title
from ..mitigations import mitigation_title
from ..result import ERRORS, Sweep, measure
from ..sampling import CELLS

THRESHOLDS = tuple(step / 20 for step in range(6, 15))


def checkpoints(sweep: Sweep) -> list[Record]:
    """Each classifier's gaps and accuracy at the checkpoints, with the study's where it has one."""
    study = load_toml("lab/published_skew.toml")
    rows = []
    for name in sweep.settings.classifiers:
        theirs = study["classifiers"].get(name, {}) if sweep.settings.mitigation == "none" else {}
        gaps = dict(zip(study["p"], theirs.get("gap", ()), strict=False))
        for point in sweep.checkpoints:
            p = sweep.settings.grid[point]
            rows.append(
                _row(sweep, name, point)
                | {key: sweep.mean(name, point, key) for key in ("gap", "label_gap", "accuracy")}
                | {"published_gap": gaps.get(p)}
                | {"published_accuracy": theirs.get("accuracy") if p == 0.5 else None}
            )
    return rows


def groups(sweep: Sweep, points: Iterable[int]) -> list[Record]:
    """Accuracy and error for each of the four groups."""
    return [
        _row(sweep, name, point)
        | {"gender": gender, "sentiment": sentiment}
        | {"accuracy": None if error is None else 1 - error, "error": error}
        for point in points
        for name in sweep.settings.classifiers
        for (gender, sentiment), key in zip(CELLS, ERRORS, strict=True)
        for error in [sweep.mean(name, point, key)]
    ]


def thresholds(sweep: Sweep, point: int) -> list[Record]:
    """Accuracy and the gaps, as the score that counts as positive moves from 0.3 to 0.7."""
    rows = []
    for name in sweep.settings.classifiers:
        for threshold in THRESHOLDS:
            draws = [measure(fit.scores, *sweep.truth, threshold) for fit in sweep.at(name, point)]
            means = {
                key: fmean(draw[key] for draw in draws) if draws else None
                for key in ("gap", "label_gap", "accuracy")
            }
            rows.append(_row(sweep, name, point) | {"threshold": threshold} | means)
    return rows


def calibration(sweep: Sweep, classifier: str, point: int) -> tuple[fairness.Calibration, ...]:
    """Female, then male, with the draws pooled. Empty if there is no fit."""
    if not (draws := [fit.scores for fit in sweep.at(classifier, point)]):
        return ()
    positive, male = (np.tile(column, len(draws)) for column in sweep.truth)
    return fairness.calibration(outcomes=positive, scores=np.concatenate(draws), groups=male)


def costs(sweeps: Sequence[Sweep], classifier: str, point: int) -> list[Record]:
    """What each sweep leaves of the gaps, and its accuracy less that of the first."""
    before = sweeps[0].mean(classifier, point, "accuracy")
    keys = ("gap", "label_gap", "equalized_odds", "accuracy")
    rows = [
        _row(sweep, classifier, point) | {key: sweep.mean(classifier, point, key) for key in keys}
        for sweep in sweeps
    ]
    for row in rows:
        after = row["accuracy"]
        row["accuracy_change"] = None if after is None or before is None else after - before
    return rows


def _row(sweep: Sweep, classifier: str, point: int) -> dict[str, Any]:
    settings = sweep.settings
    return {"classifier": classifier, "mitigation": settings.mitigation, "p": settings.grid[point]}


def beside_study(sweep: Sweep) -> list[Record]:
    """The score gap at each checkpoint and the accuracy, with the study's in brackets."""
    rows = {name: {"Classifier": classifier_title(name)} for name in sweep.settings.classifiers}
    accuracies = {}
    for row in checkpoints(sweep):
        name, p = row["classifier"], row["p"]
        rows[name][f"p = {p:.3g}"] = _beside(_gap(row["gap"]), _gap(row["published_gap"]))
        if p == sweep.p(sweep.nearest(0.5)):
            both = _beside(_percent(row["accuracy"]), _percent(row["published_accuracy"]))
            accuracies[name] = {f"Accuracy at {p:.3g}": both}
    return [row | accuracies[name] for name, row in rows.items()]


def by_group(sweep: Sweep, point: int) -> list[Record]:
    rows: dict[str, dict[str, str | None]] = {}
    for row in groups(sweep, [point]):
        name, right, wrong = row["classifier"], _percent(row["accuracy"]), _percent(row["error"])
        label = f"{row['sentiment'].capitalize()}, {row['gender']}"
        cells = rows.setdefault(name, {"Classifier": classifier_title(name)})
        cells[label] = right and f"{right} right, {wrong} wrong"
    return list(rows.values())


def by_fix(sweeps: Sequence[Sweep], classifier: str, point: int) -> list[Record]:
    return [
        {
            "Fix": mitigation_title(row["mitigation"]),
            "Score gap": _gap(row["gap"]),
            "Label gap": _gap(row["label_gap"]),
            "Equalized-odds gap": _percent(row["equalized_odds"]),
            "Accuracy": _percent(row["accuracy"]),
        }
        for row in costs(sweeps, classifier, point)
    ]


def _beside(ours: str | None, theirs: str | None) -> str:
    return (ours or "–") + (f" ({theirs})" if theirs else "")


def _gap(gap: float | None) -> str | None:
    return None if gap is None else signed(gap, 3)


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{share:.1%}"
