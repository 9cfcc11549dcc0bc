"""How much gender is left in the vectors once its direction is projected out."""

from dataclasses import dataclass

import numpy as np

from ..embeddings.directions import Floats
from .classifiers import MODEL_SEED, quietly_on_one_thread
from .plan import Plan
from .sampling import matched_groups

_FOLDS = 5
_MAX_ROWS = 1000


@dataclass(frozen=True)
class GenderProbe:
    """Balanced accuracy at telling the test sentences' gender. Guessing scores 0.5."""

    before: float
    after: float
    after_nonlinear: float
    """By an SVC with an RBF kernel. The other two are by logistic regression."""


def probe_gender(plan: Plan, p: float) -> GenderProbe | None:
    """For the first draw of a plan that projects. None if that is undefined or the test set tiny.

    The probe is cross-validated on the test set, with matched sentences in one fold. On the rows
    that gave the direction it would find nothing: there the two means are equal by construction.
    """
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import balanced_accuracy_score
    from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    corpus = plan.data.corpus
    rows = np.random.RandomState(MODEL_SEED).permutation(plan.sampler.test)[:_MAX_ROWS]
    female, group = corpus.female[rows], np.array(matched_groups(corpus), object)[rows]
    if not plan.is_defined(p) or min(len(set(group[g])) for g in (female, ~female)) < _FOLDS:
        return None
    folds = list(StratifiedGroupKFold(_FOLDS).split(rows, female, group))

    def recovered(vectors: Floats, probe: object) -> float:
        model = make_pipeline(StandardScaler(), probe)
        with quietly_on_one_thread():
            guesses = cross_val_predict(model, vectors.astype(np.float64), female, cv=folds)
        return float(balanced_accuracy_score(female, guesses))

    vectors = plan.data.vectors[rows]
    projected = plan.training_set(p, plan.settings.first_seed).view(vectors)
    linear = LogisticRegression()
    return GenderProbe(
        recovered(vectors, linear), recovered(projected, linear), recovered(projected, SVC())
    )
