"""Fits the third stage, on works that the first two were not trained on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from core.prose.editor.calibration import Row, calibration_rows
from core.prose.editor.patterns import matches, shortlist
from core.prose.editor.scoring import Read, read_likely
from core.prose.editor.screen import screen

from .pool import Work
from .targets import targets


def labelled_rows(work: Work, read: Read) -> Iterator[tuple[Row, float]]:
    """The inputs and targets of a work's labelled passages, which are read as one document."""
    passages = {part.passage for part in work.segments if part.sentence in work.codes}
    parts = [replace(part, passage=0) for part in work.segments if part.passage in passages]
    wanted, screened = targets(replace(work, segments=parts)), screen(parts)
    matched = {part.sentence for part in parts if shortlist(part.text)}
    for row in calibration_rows(parts, screened, read_likely(parts, screened, read, matched)):
        if target := wanted.get(row.segment):
            yield row, target.stereotype if row.cue is None else target.cues[row.cue]


def fit_calibration(rows: Iterable[tuple[Row, float]]) -> dict[str, Any]:
    """Each family's slopes and intercept. Sentences on which editors would differ are left out."""
    families = defaultdict(list)
    for row, value in rows:
        if value in (0, 1):
            families[row.family].append((row.inputs, value))
    fitted: dict[str, Any] = {"base_rate": np.mean([value for _, value in families["stereotype"]])}
    for family, pairs in families.items():
        model = LogisticRegression(C=0.3, max_iter=1000).fit(*zip(*pairs, strict=True))
        fitted[family] = np.append(model.coef_[0], model.intercept_)
    return fitted


def listed_precision(works: Sequence[Work]) -> float:
    """How often a phrase that is no mere job word stands in a sentence that was labelled biased."""
    verdicts = [
        work.codes[part.sentence]
        for work in works
        for part in work.segments
        if part.sentence in work.codes
        and any(
            phrase.rule.needs != "generic" for phrase, _ in matches(part.text, shortlist(part.text))
        )
    ]
    right = sum(any(code[0].isupper() for code in codes) for codes in verdicts)
    return right / (right + sum(codes[0].islower() for codes in verdicts))
