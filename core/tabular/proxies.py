"""Which features give away the group, and which give away the outcome.

Each is an AUC on the test rows: 0.5 is a coin toss, and 1 is certainty.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .columns import Feature
from .design import DesignMatrix, new_model

SAMPLE = 30_000
"""Training rows enough to rank features by."""
LEAK_AUC = 0.98


@dataclass(frozen=True)
class Proxies:
    features: dict[str, float | None]
    """The strongest first."""
    together: float | None


def rank_proxies(design: DesignMatrix) -> Proxies:
    """A small tree for each feature, and a logistic regression for all of them."""
    known, unseen = design.train.groups[:SAMPLE], design.test.groups
    if np.unique(known).size < 2 or np.unique(unseen).size < 2:
        return Proxies({feature.name: None for feature in design.features}, None)
    alone = {f.name: _alone(design, f, known, unseen)[1] for f in design.features}
    model = new_model().fit(design.train.inputs[:SAMPLE], known)
    # All the features tell at least what one does, even where a straight line cannot see it.
    together = max(_auc(model, design.test.inputs, unseen), *alone.values())
    return Proxies(dict(sorted(alone.items(), key=lambda item: -item[1])), together)


def find_leaks(design: DesignMatrix) -> list[str]:
    """Features that tell the outcome almost without fail, in training and test rows alike."""
    known, unseen = design.train.outcomes[:SAMPLE], design.test.outcomes
    if np.unique(known).size < 2 or np.unique(unseen).size < 2:
        return []
    return [f.name for f in design.features if min(_alone(design, f, known, unseen)) >= LEAK_AUC]


def _alone(design: DesignMatrix, feature: Feature, known: Any, unseen: Any) -> tuple[float, float]:
    """The AUC on training rows and on test rows."""
    from sklearn.tree import DecisionTreeClassifier

    values = feature.values[:, None].clip(-1e30, 1e30)  # Trees work in single precision.
    train, test = values[design.train.rows[:SAMPLE]], values[design.test.rows]
    tree = DecisionTreeClassifier(max_leaf_nodes=64, min_samples_leaf=5, random_state=0)
    tree.fit(train, known)
    return _auc(tree, train, known), _auc(tree, test, unseen)


def _auc(model: Any, inputs: Any, truth: Any) -> float:
    """Each class against the rest, weighted by its size so that a tiny one adds little noise."""
    from sklearn.metrics import roc_auc_score

    scores = dict(zip(model.classes_, model.predict_proba(inputs).T, strict=True))
    classes, sizes = np.unique(truth, return_counts=True)
    told = classes[:1] if len(scores) == len(classes) == 2 else classes  # Two mirror each other.
    aucs = [roc_auc_score(truth == c, scores[c]) if c in scores else 0.5 for c in told]
    return float(np.average(aucs, weights=sizes[: len(told)]))
