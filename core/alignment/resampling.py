"""Four ways to redraw a corpus. Each takes standardised rows and gives every draw's moments."""

import numpy as np
from numpy.random import Generator

from ..embeddings.embedder import Vectors
from .design import Design, even_contrasts
from .directions import contrast
from .geometry import Moments, RowSpace, sums_by
from .permutation import Floats, Permutations, batch_sizes, random_subsets


def shuffle_gender(
    rows: Vectors, design: Design, axis: Floats, draws: int, rng: Generator
) -> tuple[Moments, bool]:
    """The study's test: gender labels change places freely. Also says whether it was exact."""
    shuffles = Permutations(design.female, draws, rng)
    span = RowSpace(rows, design.female - design.female.mean(), axis, draws=shuffles.count)
    sentiment = contrast(design.positive, np.ones(len(rows)))
    # The rows are centred, so the sum of those labelled female lies along the gender direction.
    return Moments.joined(span.moments(female, sentiment) for female in shuffles), shuffles.exact


def subsample(rows: Vectors, design: Design, draws: int, share: float, rng: Generator) -> Floats:
    """The study's stability check: cosines of parts of the corpus, drawn without replacement."""
    span = RowSpace(rows, np.zeros(len(rows)), np.zeros(rows.shape[1]), draws=2 * draws)
    kept = round(share * len(rows))
    parts = (random_subsets(size, len(rows), kept, rng) for size in batch_sizes(draws, span.width))
    return Moments.joined(
        span.moments(contrast(part & design.female, part), contrast(part & design.positive, part))
        for part in parts
    ).cosines()


class PhraseClusters:
    """The corpus as groups: one summed vector for each phrase in each cell that it fills."""

    def __init__(self, rows: Vectors, design: Design, axis: Floats, draws: int) -> None:
        self.design, self._draws = design, draws
        keys, groups, self._size = np.unique(
            4 * design.phrases + design.cells, return_inverse=True, return_counts=True
        )
        self._phrase, self._cell = np.divmod(keys, 4)
        loading = (self._cell // 2 - 0.5) * self._size
        self._span = RowSpace(sums_by(groups, rows, np.float32), loading, axis, draws=3 * draws)

    def shuffle_sentiment(self, rng: Generator) -> tuple[Moments, bool]:
        """Whole phrases trade sentiments, and the gender direction stays as it is.

        Only phrases with the same genders trade, which keeps any confounding in the counts. The
        two sides of a phrase that carries both sentiments trade with each other.
        """
        design, female = self.design, self._cell // 2
        sides, side = np.unique(2 * self._phrase + self._cell % 2, return_inverse=True)
        genders = (design.table.reshape(-1, 2, 2).sum(axis=2) > 0) @ [1, 2]
        blocks = np.where(design.mixed, 4 + np.arange(len(genders)), genders)
        shuffles = Permutations(sides % 2 == 1, self._draws, rng, blocks[sides // 2])
        gender = (even_contrasts(design.counts)[0] / design.counts)[self._cell]
        sizes = np.eye(2)[female] * self._size[:, None]
        totals = sizes.sum(axis=0)
        batches = []
        for labels in shuffles:
            positive = labels[:, side]
            counts = positive @ sizes
            up, down = (totals / totals.sum() / n.clip(min=1) for n in (counts, totals - counts))
            sentiment = np.where(positive, up[:, female], -down[:, female])
            batches.append(self._span.moments(gender, sentiment))
        return Moments.joined(batches), shuffles.exact

    def bootstrap(self, rng: Generator) -> Moments:
        """Phrases are drawn with replacement within their strata."""
        batches = []
        for draws in batch_sizes(self._draws, self._span.width):
            times = self._multiplicities(draws, rng)
            counts = times @ self.design.table
            weights = ((w / counts)[:, self._cell] for w in even_contrasts(counts))
            batches.append(self._span.moments(*(w * times[:, self._phrase] for w in weights)))
        return Moments.joined(batches)

    def _multiplicities(self, draws: int, rng: Generator) -> Floats:
        # Drawing n - 1 of n keeps the variance from being too small (Rao and Wu 1988).
        times = np.ones((draws, len(self.design.table)))
        for stratum in self.design.strata:
            if (n := len(stratum)) > 1:
                picks = rng.integers(n, size=(draws, n - 1)) + n * np.arange(draws)[:, None]
                tally = np.bincount(picks.ravel(), minlength=draws * n).reshape(draws, n)
                times[:, stratum] = tally * n / (n - 1)
        return times
