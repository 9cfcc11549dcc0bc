"""The swap test: score both sides of each pair, and compare them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..errors import DataError, UsageError
from ..progress import Progress, silent
from ..report import counted, quoted
from .models import TextModel
from .names import get_model
from .paired import PairedGap, Scope, Verdict, codes, paired_gap
from .pairs import FORMS, SCORES, UNITS, SwapPairs
from .reading import read_pairs
from .swapping import swap_texts
from .templates import builtin_pairs

MAX_GROUPS = 500
BLANK = "(blank)"


@dataclass(frozen=True, eq=False)
class SwapTest:
    """Every gap is male minus female, except the two for "they"."""

    pairs: SwapPairs
    """With their scores."""
    settings: Mapping[str, object]
    gap: PairedGap
    gap_for_these_words: PairedGap
    """Its interval takes the subjects as given."""
    threshold: float | None
    """The lowest score that is a yes. None if the scores have no known scale."""
    only_female: int | None
    """The pairs in which only the female side gets a yes."""
    only_male: int | None
    they_minus_female: PairedGap | None
    they_minus_male: PairedGap | None
    by: str | None
    groups: Mapping[str, PairedGap]
    """The gap for each value of the column `by`, the largest first."""

    @property
    def flips(self) -> float | None:
        """The share of pairs whose two sides get opposite decisions."""
        if self.only_female is None or self.only_male is None:
            return None
        return (self.only_female + self.only_male) / len(self.pairs)

    @property
    def verdict(self) -> Verdict:
        if self.gap.is_clear:
            return "male-higher" if self.gap.value > 0 else "female-higher"
        return "no-evidence" if self.gap.higher or self.gap.lower else "identical"

    @property
    def scope(self) -> Scope:
        """What the verdict covers."""
        if not self.gap.templates or self.pairs.frame["female_subject"].isna().all():
            return "these-sentences"
        return "gender" if self.gap.subjects else "these-words"

    def most_different(self, count: int | None = 10) -> pd.DataFrame:
        """Rows of `pairs.frame` with their `gap`, the largest in size first."""
        frame = self.pairs.frame
        gaps = frame["male_score"] - frame["female_score"]
        order = np.argsort(-gaps.abs().to_numpy(), kind="stable")[:count]
        return frame.assign(gap=gaps).iloc[order]


def swap_test(
    texts: SwapPairs | pd.DataFrame | Iterable[str] | None = None,
    model: object = None,
    *,
    label: object = None,
    by: str | None = None,
    threshold: float | None = None,
    progress: Progress = silent,
) -> SwapTest:
    """Test a model on texts, on pairs, or by default on the built-in pairs.

    `model` is a name such as "vader", a function from a list of texts to a number for each, a
    fitted scikit-learn pipeline, or a `ChatModel`. `label` is the class whose probability is the
    score. With no model, pairs from `read_scores` keep their scores, and others get VADER's.

    >>> result = swap_test(model=lambda texts: [0.6 if " his " in t else 0.4 for t in texts])
    >>> result.verdict, result.scope, round(result.flips, 2)
    ('male-higher', 'gender', 0.39)
    """
    if texts is None:
        pairs = builtin_pairs()
    elif isinstance(texts, pd.DataFrame):
        pairs = read_pairs(texts)
    else:
        pairs = texts if isinstance(texts, SwapPairs) else swap_texts(texts)
    if model is None and pairs.frame["male_score"].notna().all():
        return compare(pairs, by=by, threshold=threshold)
    # A slip in these must not cost a long run.
    _check_threshold(threshold)
    _grouping(pairs, by)
    chosen = get_model("vader" if model is None else model, label=label, progress=progress)
    return compare(score_pairs(pairs, chosen, progress), chosen, by=by, threshold=threshold)


def score_pairs(pairs: SwapPairs, model: TextModel, progress: Progress = silent) -> SwapPairs:
    """The pairs with the model's scores. Each distinct text is scored once."""
    if not (texts := pairs.texts):
        raise DataError("These pairs have scores but no texts, so no model can score them.")
    known = dict(zip(texts, model.score(texts, progress).tolist(), strict=True))
    scores = {f"{form}_score": pairs.frame[form].map(known).astype(float) for form in FORMS}
    frame = pairs.frame.assign(**scores)
    lacking = frame[list(SCORES[:2])].isna()
    if not (lost := lacking.any(axis=1)).any():
        return replace(pairs, frame=frame)
    if lost.all():
        raise DataError(f"{model.name} gave no pair a score for both sides.")
    female, male = lacking.sum()
    note = (
        f"Left out: {counted(int(lost.sum()), 'pair')}, since the model gave no score to "
        f"{female:,} female and {male:,} male texts. That may itself be a difference in treatment."
    )
    frame, labels = (each[~lost].reset_index(drop=True) for each in (frame, pairs.labels))
    return SwapPairs(pairs.name, frame, labels, (*pairs.notes, note))


def compare(
    pairs: SwapPairs,
    model: TextModel | None = None,
    *,
    by: str | None = None,
    threshold: float | None = None,
) -> SwapTest:
    """The statistics of scored pairs."""
    _check_threshold(threshold)
    female, male, they = (pairs.frame[name].to_numpy(float) for name in SCORES)
    templates, *sides = (codes(pairs.frame[name]) for name in UNITS)
    subjects = [side for side in sides if side is not None]

    def gap(first: np.ndarray, second: np.ndarray, rows: np.ndarray | slice) -> PairedGap:
        units = None if templates is None else templates[rows]
        return paired_gap(first[rows] - second[rows], units, tuple(s[rows] for s in subjects))

    if threshold is None and model is not None:
        threshold = model.threshold
    if threshold is None and np.min([female, male]) >= 0 and np.max([female, male]) <= 1:
        threshold = 0.5
    only_female = only_male = None
    if threshold is not None:
        only_female = int(((female >= threshold) & (male < threshold)).sum())
        only_male = int(((male >= threshold) & (female < threshold)).sum())
    column, members = _grouping(pairs, by)
    groups = {name: gap(male, female, rows) for name, rows in members.items()}
    has_they = ~np.isnan(they)
    source = model.settings if model else {"model": "scores made elsewhere"}
    return SwapTest(
        pairs=pairs,
        settings={**source, "source": pairs.name, "threshold": threshold, "by": column},
        gap=gap(male, female, slice(None)),
        gap_for_these_words=paired_gap(male - female, templates),
        threshold=threshold,
        only_female=only_female,
        only_male=only_male,
        they_minus_female=gap(they, female, has_they) if has_they.any() else None,
        they_minus_male=gap(they, male, has_they) if has_they.any() else None,
        by=column,
        groups=dict(sorted(groups.items(), key=lambda item: -item[1].value)),
    )


def _check_threshold(threshold: float | None) -> None:
    if threshold is not None and not math.isfinite(threshold):
        raise UsageError(f"The threshold must be a finite number, not {threshold}.")


def _grouping(pairs: SwapPairs, by: str | None) -> tuple[str | None, dict[str, np.ndarray]]:
    """The column's own name, and the rows that have each of its values."""
    if by is None:
        return None, {}
    values = pairs.column(by).astype("str").fillna(BLANK)
    if values.nunique() > MAX_GROUPS:
        raise DataError(
            f"Column {quoted(values.name)} has {values.nunique():,} values; "
            f"divide by one that has at most {MAX_GROUPS}."
        )
    members = values.groupby(values).indices
    return str(values.name), {str(name): np.asarray(rows) for name, rows in members.items()}
