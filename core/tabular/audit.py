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
from ..tables import MAX_CELLS, MAX_ROWS, Table, as_table
from . import mitigations
from .columns import MAX_FEATURES, as_list, read_feature
from .counts import counts_notes, order_statistics
from .design import DesignMatrix, make_design
from .groups import Groups, crossed, read_groups
from .measures import Assessment, Predictions, are_probabilities, assess
from .missing import blanked
from .proxies import Proxies, find_leaks, rank_proxies
from .sample import read_sample
from .suggestions import sounds_adverse, sounds_predicted


class Audit:
    """How models that predict whether `label` is `positive` treat the values of `group`.

    With a `score` or `decision` column, that model is audited on every row and nothing is trained.
    Otherwise `features` (by default all other columns) train models on four rows in five, and the
    rest test them. `shift` names the features of the mean shift (by default all the numbers).

    `positive` may be a list, and `adverse` says that nobody wants it. `weight` is a column of
    counts, and `cut` bands a group of numbers. `keep` lists words such as NA that are real groups,
    and `missing` other values that mean "not known".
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
        weight: str | None = None,
        cut: Sequence[float] = (),
        adverse: bool = False,
        keep: Sequence[str] = (),
        missing: Sequence[object] = (),
    ) -> None:
        keep, missing = as_list(keep), as_list(missing)
        table = blanked(as_table(table), missing, [label, group])
        if positive is None:
            raise UsageError("A model predicts one outcome or another; say which is positive.")
        if not 0 <= seed < 2**32:
            raise UsageError(f"The seed must be from 0 to {2**32 - 1}.")
        self.table, self.adverse, self._keep, self._memo = table, adverse, keep, Memo(32)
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
            weight=weight,
            cut=cut,
            keep=keep,
        )
        options = {"cut": sorted(cut), "keep": keep, "missing": missing, "adverse": adverse}
        self.settings: dict[str, object] = {"table": table.name, **self.sample.columns}
        self.settings |= {name: value for name, value in options.items() if value}
        if not adverse and sounds_adverse(label, self.sample.positives):
            self.notes.append(
                f"{quoted(label)} sounds like an outcome that nobody wants, yet it is worded as a "
                "good one. If so, mark it as adverse (--adverse)."
            )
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
        reference: object = None,
        progress: Progress = silent,
    ) -> Assessment:
        """Measure one of `models`, by default the first. A row is chosen if its score is at least
        `threshold`. `by` divides each group by a second column. Each group is compared with the
        `reference`, by default the largest."""
        model = model or self.models[0]
        if model not in self.models:
            raise UsageError(f"There is no model {quoted(model)}; use {listed(self.models)}.")
        if not isfinite(threshold := self.threshold if threshold is None else threshold):
            raise UsageError("The threshold must be a number.")
        if self.design and not 0 <= threshold <= 1:
            raise UsageError("The threshold must be from 0 to 1, as a trained model's scores are.")
        sample, groups = self.sample, self.sample.groups
        reference = sample.reference(reference)
        if by is not None:
            groups, reference = self._divided(by, reference)
        predictions = sample.given or self._memo.get(model, lambda: self._predict(model, progress))
        rows = self.design.test.rows if self.design else slice(None)
        return assess(
            model,
            predictions,
            sample.outcomes[rows] > 0,
            replace(groups, codes=groups.codes[rows]),
            sample.counts[rows],
            threshold=threshold,
            reference=reference,
            adverse=self.adverse,
        )

    def compare(
        self,
        models: Sequence[str],
        *,
        threshold: float | None = None,
        reference: object = None,
        progress: Progress = silent,
    ) -> tuple[Assessment, ...]:
        """Measure several of `models` at one threshold."""
        results = []
        for at, model in enumerate(models):
            progress("Training and measuring", at / len(models))
            results.append(
                self.assess(model, threshold=threshold, reference=reference, progress=progress)
            )
        return tuple(results)

    def proxies(self) -> Proxies:
        """How well each feature, and all together, predict the group."""
        design = self._trained()
        return self._memo.get("proxies", lambda: rank_proxies(design))

    def _divided(self, by: str, reference: str) -> tuple[Groups, str]:
        """The groups divided by a column, and the largest part of the reference."""
        sample = self.sample
        counts = np.bincount(sample.rows, sample.counts, len(self.table)).astype(np.int64)
        second = read_groups(self.table, by, counts, [], keep=self._keep)
        if second.column == sample.groups.column:
            raise UsageError(f"{quoted(second.column)} is the group; divide it by another column.")
        groups = crossed(sample.groups, second.of_rows(sample.rows))
        if not groups.names:
            raise DataError(f"{quoted(by)} is empty; divide the groups by another column.")
        is_base = sample.groups.codes == sample.groups.names.index(reference)
        return groups, groups.names[groups.sizes(sample.counts * is_base).argmax()]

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
        taken = [sample.columns.get(role) for role in ("label", "group", "weight")]
        names = [name for name in table.columns if name not in taken]
        if asked is not None:
            names = list(dict.fromkeys(str(table.column(name).name) for name in asked))
        if clash := [name for name in names if name in taken]:
            raise UsageError(
                f"The outcome, the group and the weight cannot be features; take out "
                f"{listed(clash)}."
            )
        if len(names) > MAX_FEATURES:
            raise DataError(f"{len(names):,} features are too many; choose at most {MAX_FEATURES}.")
        if "weight" in sample.columns:
            if sample.people > (most := min(MAX_ROWS, MAX_CELLS // max(1, len(names)))):
                raise DataError(
                    f"The counts add up to {sample.people:,} people, and a model is trained on at "
                    f"most {most:,}; audit the recorded outcomes, or a model's scores."
                )
            sample = self.sample = sample.expanded()
        read = (read_feature(table, name, self.notes, asked=asked is not None) for name in names)
        features = [replace(f, values=f.values[sample.rows]) for f in read if f]
        if not features:
            raise DataError(
                "There is no feature to train on; choose columns that vary and are not "
                "identifiers, or a column of scores or decisions."
            )
        try:
            design = make_design(features, sample.outcomes > 0, sample.groups, seed)
        except DataError as few:
            counts = counts_notes(table, sample.columns["label"], sample.columns.values())
            raise DataError(" ".join([str(few), *counts])) from None
        if absent := sorted(set(design.train.groups.tolist()) - set(design.test.groups.tolist())):
            untested = listed(design.group_names[code] for code in absent)
            self.notes.append(f"No row can be spared to test {untested}, so the gaps omit them.")
        self.notes += [
            f"{quoted(name)} almost gives away the outcome. If it is known only after the outcome, "
            "it leaks the answer: leave it out."
            for name in find_leaks(design)
        ]
        self.notes += [
            f"{quoted(feature.name)} sounds like a model's output, yet a new model is trained on "
            "it. To audit that model itself, name it as the scores or the decisions (--score, "
            "--decision)."
            for feature in features
            if sounds_predicted(feature.name)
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
        sample, name = self.sample, quoted(self.sample.columns["score"])
        if not are_probabilities(scores):
            self.threshold = float(order_statistics(scores, sample.counts, sample.people // 2))
            self.score_range = (float(scores.min()), float(scores.max()))
            self.notes.append(
                f"{name} goes outside 0 to 1, so its gap is in its own units, calibration is "
                f"undefined, and the default threshold is its median, {self.threshold:g}."
            )
        sides = (sample.outcomes > 0, sample.outcomes == 0)
        positive, other = (np.average(scores[own], weights=sample.counts[own]) for own in sides)
        if positive < other:
            self.notes.append(
                f"High values of {name} are taken to predict {listed(sample.positives)}, yet they "
                "go with the other outcome. Make the outcome that they predict the positive one."
            )
