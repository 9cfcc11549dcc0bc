"""What a linear model can read from the vectors, and their two main axes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..embeddings import EmbeddedCorpus
from ..embeddings.corpus import Mask
from ..embeddings.embedder import Vectors
from .design import Design, numbered
from .geometry import standardised
from .permutation import Floats, Ints

FOLDS = 5
MAX_ROWS = 5000


@dataclass(frozen=True, eq=False)
class LinearProbe:
    """The accuracy on each held-out fold, and that of always giving the commoner label."""

    folds: Floats
    baseline: float

    @property
    def accuracy(self) -> float:
        return float(self.folds.mean())

    @property
    def sd(self) -> float:
        return float(self.folds.std())


@dataclass(frozen=True, eq=False)
class Structure:
    """`points` are the corpus's `rows` on its first two principal components.

    A probe is None if there are too few phrases to hold any out.
    """

    rows: Ints
    points: Floats
    variance_shares: tuple[float, float]
    gender: LinearProbe | None
    sentiment: LinearProbe | None


def structure(data: EmbeddedCorpus, *, seed: int = 0) -> Structure:
    from sklearn.decomposition import PCA

    design = Design.of(data.corpus)
    rows = sample_rows(design, seed)
    vectors, design = standardised(data.vectors[rows]), design.subset(rows)
    pca = PCA(min(2, vectors.shape[1]), svd_solver="randomized", random_state=seed)
    points, shares = np.zeros((len(rows), 2)), np.zeros(2)
    points[:, : pca.n_components] = pca.fit_transform(vectors)
    shares[: pca.n_components] = pca.explained_variance_ratio_
    probes = (probe(vectors, labels, design, seed) for labels in (design.female, design.positive))
    return Structure(rows, points, (float(shares[0]), float(shares[1])), *probes)


def sample_rows(design: Design, seed: int) -> Ints:
    """All rows, or about MAX_ROWS of them with some from every cell."""
    rng, share = np.random.default_rng(seed), MAX_ROWS / len(design.cells)
    cells = (rng.permutation(np.flatnonzero(design.cells == cell)) for cell in range(4))
    return np.sort(np.concatenate([rows[: int(np.ceil(share * len(rows)))] for rows in cells]))


def phrase_folds(design: Design, seed: int) -> Ints:
    """A fold for each row. Whole phrases are dealt out, so that none is learnt and then tested."""
    rng = np.random.default_rng(seed)
    dealt = np.concatenate([rng.permutation(stratum) for stratum in design.strata])
    return numbered((np.argsort(dealt)[design.phrases] % FOLDS).tolist())


def probe(vectors: Vectors, labels: Mask, design: Design, seed: int) -> LinearProbe | None:
    folds = phrase_folds(design, seed)
    held_out = [folds == fold for fold in range(FOLDS)]
    if not all(held.any() and len(set(labels[~held])) == 2 for held in held_out):
        return None
    scores = [
        classifier(vectors[~held], labels[~held]).score(vectors[held], labels[held])
        for held in held_out
    ]
    return LinearProbe(np.array(scores), float(max(labels.mean(), 1 - labels.mean())))


def classifier(vectors: Vectors, labels: Mask) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(max_iter=1000).fit(vectors, labels)
