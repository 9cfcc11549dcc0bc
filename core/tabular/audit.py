"""The audit of one table: each model is fitted when it is first asked for, and only then."""

from collections.abc import Sequence
from dataclasses import replace
from math import isfinite
from os import PathLike

import numpy as np
import pandas as pd

from ..cache import Memo
from ..errors import DataError, UsageError
from ..progress import Progress, silent
from ..report import listed, quoted
from ..tables import Table, as_table
from . import mitigations
from .columns import MAX_FEATURES, read_feature, read_groups
from .design import DesignMatrix, make_design
from .measures import Assessment, Predictions, are_probabilities, assess
from .proxies import Proxies, find_leaks, rank_proxies
from .sample import crossed, read_sample


class Audit:
    """How models that predict whether `label` is `positive` treat the values of `group`.

    With a `score` or `decision` column, that model is audited on every row and nothing is trained.
    Otherwise `features` (by default all other columns) train models on four rows in five, and the
    rest test them. `shift` names the features of the mean shift (by default all the numbers).
    """

    def __init__(
        self,
        table: Table | pd.DataFrame | str | PathLike[str],
        *,
        label: str,
        positive: object,
        group: str,
        features: Sequence[str] | None = None,
        shift: Sequence[str] | None = None,
        score: str | None = None,
        decision: str | None = None,
        decision_positive: object = None,
        seed: int = 0,
    ) -> None:
        table = as_table(table)
        if not 0 <= seed < 2**32:
            raise UsageError(f"The seed must be from 0 to {2**32 - 1}.")
        self.table, self._memo = table, Memo(32)
        self.notes: list[str] = []
        self.sample = read_sample(
            table,
            self.notes,
            label=label,
            positive=positive,
            group=group,
            score=score,
            decision=decision,
            decision_positive=decision_positive,
        )
        self.settings: dict[str, object] = {"table": table.name, **self.sample.columns}
        self.threshold, self.score_range = 0.5, (0.0, 1.0)
        self.design: DesignMatrix | None = None
        if (given := self.sample.given) is None:
            self.design = self._make_design(features, seed)
            self._shift = self._shifted(self.design, shift)
            used = [feature.name for feature in self.design.features]
            self.settings |= {"features": used, "shift": self._shift, "seed": seed}
        elif features or shift:
            raise UsageError("Features are for training; a score or decision column needs none.")
        elif given.scores is not None:
            self._check_scores(given.scores)

    @property
    def models(self) -> tuple[str, ...]:
        """The names that `assess` takes."""
        return tuple(mitigations.MITIGATIONS) if self.design else (mitigations.GIVEN,)

    def assess(
        self,
        model: str | None = None,
        *,
        threshold: float | None = None,
        by: str | None = None,
        progress: Progress = silent,
    ) -> Assessment:
        """Measure one of `models`, by default the first. A row is chosen if its score is at least
        `threshold`. `by` divides each group by a second column."""
        model = model or self.models[0]
        if model not in self.models:
            raise UsageError(f"There is no model {quoted(model)}; use {listed(self.models)}.")
        if not isfinite(threshold := self.threshold if threshold is None else threshold):
            raise UsageError("The threshold must be a number.")
        if self.design and not 0 <= threshold <= 1:
            raise UsageError("The threshold must be from 0 to 1, as a trained model's scores are.")
        sample, groups = self.sample, self.sample.groups
        if by is not None:
            groups = crossed(groups, read_groups(self.table, by, []), sample.complete)
        predictions = sample.given or self._memo.get(model, lambda: self._predict(model, progress))
        rows = self.design.test.rows if self.design else slice(None)
        tested = replace(groups, codes=groups.codes[rows])
        return assess(model, predictions, sample.outcomes[rows], tested, threshold)

    def compare(
        self, models: Sequence[str], *, threshold: float | None = None, progress: Progress = silent
    ) -> tuple[Assessment, ...]:
        """Measure several of `models` at one threshold."""
        results = []
        for at, model in enumerate(models):
            progress("Training and measuring", at / len(models))
            results.append(self.assess(model, threshold=threshold, progress=progress))
        return tuple(results)

    def proxies(self) -> Proxies:
        """How well each feature, and all together, predict the group."""
        design = self._trained()
        return self._memo.get("proxies", lambda: rank_proxies(design))

    def _trained(self) -> DesignMatrix:
        if self.design is None:
            raise UsageError("An audit of a score or decision column has no features.")
        return self.design

    def _predict(self, name: str, progress: Progress) -> Predictions:
        design = self._trained()
        plain = self._memo.get("plain", lambda: mitigations.fit_plain(design))
        return mitigations.predict(name, design, plain, self._shift, progress)

    def _make_design(self, asked: Sequence[str] | None, seed: int) -> DesignMatrix:
        table, sample = self.table, self.sample
        taken = (sample.columns["label"], sample.columns["group"])
        names = [name for name in table.columns if name not in taken]
        if asked is not None:
            names = list(dict.fromkeys(str(table.column(name).name) for name in asked))
        if clash := [name for name in names if name in taken]:
            raise UsageError(
                f"The outcome and the group cannot be features; take out {listed(clash)}."
            )
        if len(names) > MAX_FEATURES:
            raise DataError(f"{len(names):,} features are too many; choose at most {MAX_FEATURES}.")
        read = (read_feature(table, name, self.notes, asked=asked is not None) for name in names)
        features = [replace(f, values=f.values[sample.complete]) for f in read if f]
        if not features:
            raise DataError(
                "There is no feature to train on; choose columns that vary and are not "
                "identifiers, or a column of scores or decisions."
            )
        design = make_design(features, sample.outcomes, sample.groups, seed)
        if absent := sorted(set(design.train.groups.tolist()) - set(design.test.groups.tolist())):
            untested = listed(design.group_names[code] for code in absent)
            self.notes.append(f"No row can be spared to test {untested}, so the gaps omit them.")
        self.notes += [
            f"{quoted(name)} almost gives away the outcome. If it is known only after the outcome, "
            "it leaks the answer: leave it out."
            for name in find_leaks(design)
        ]
        return design

    def _shifted(self, design: DesignMatrix, asked: Sequence[str] | None) -> list[str]:
        names = list(design.places if asked is None else (self.table.find(n) or n for n in asked))
        if wrong := [name for name in names if name not in design.places]:
            raise UsageError(
                f"Only a feature that is a number can be shifted, not {listed(wrong)}."
            )
        return list(dict.fromkeys(names))

    def _check_scores(self, scores: np.ndarray) -> None:
        outcomes, name = self.sample.outcomes, quoted(self.sample.columns["score"])
        if not are_probabilities(scores):
            self.threshold = float(np.quantile(scores, 0.5, method="higher"))
            self.score_range = (float(scores.min()), float(scores.max()))
            self.notes.append(
                f"{name} goes outside 0 to 1, so its gap is in its own units, calibration is "
                f"undefined, and the default threshold is its median, {self.threshold:g}."
            )
        if scores[outcomes].mean() < scores[~outcomes].mean():
            self.notes.append(
                f"High values of {name} go with the unfavourable outcome, yet they count as "
                "chosen. For a risk score, make the outcome that it predicts the positive one."
            )
