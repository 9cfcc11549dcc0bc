"""Fits the screen: one logistic regression for each family of findings."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from core.prose.editor.screen import FAMILIES, features

from .pool import Work
from .targets import KINDS, MAYBE, UNKNOWN, Target, targets

WRITTEN_WEIGHT, MAYBE_WEIGHT, UNREAD_SHARE = 0.8, 0.3, 0.1
_CLEAN = Target(0.0, -1, (), 0.0, 0.0)


def _examples(
    works: Sequence[Work],
) -> Iterator[tuple[set[str], NDArray[np.float64], Target, float]]:
    rng = random.Random(0)
    for work in works:
        known = targets(work)
        for at, (words, style) in enumerate(zip(*features(work.segments), strict=True)):
            if at in known:
                yield words, style, known[at], WRITTEN_WEIGHT if work.genre == "written" else 1.0
            # What mining left unread of stories and reports is nearly all clean.
            elif words and work.genre in ("fiction", "factual") and rng.random() < UNREAD_SHARE:
                yield words, style, _CLEAN, 1.0


def fit_screen(works: Sequence[Work]) -> dict[str, Any]:
    words, styles, wanted, weights = zip(*_examples(works), strict=True)
    vectorizer = CountVectorizer(analyzer=list, min_df=5)
    counts = vectorizer.fit_transform(words)
    scale = 4.0  # The few measures of style need less shrinking than the many words.
    table = sparse.hstack([counts, scale * np.array(styles)], format="csr")
    models = []
    for family in FAMILIES:
        values = np.array([getattr(target, family) for target in wanted])
        if family == "stereotype":
            # Words alone cannot tell a stereotype from criticism or a fact, so all three may pass.
            values[(values == 0) & [target.kind >= KINDS.index("c") for target in wanted]] = MAYBE
        shares = np.where(values == MAYBE, MAYBE_WEIGHT, values != UNKNOWN) * weights
        model = LogisticRegression(C=0.08, solver="liblinear", intercept_scaling=10, random_state=0)
        models.append(model.fit(table, values > 0, shares))
    coefficients = np.array([model.coef_[0] for model in models]).T
    of_words, of_style = np.split(coefficients, [counts.shape[1]])
    telling = np.abs(of_words).max(1) > 0.01
    return {
        "features": vectorizer.get_feature_names_out().astype(str)[telling],
        "words": of_words[telling].astype(np.float16),
        "style": scale * of_style,
        "intercept": np.array([model.intercept_[0] for model in models]),
    }
