"""Three ways to treat a skewed training set. Each sees only the rows that were drawn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..embeddings.corpus import Corpus, EmbeddedCorpus, Mask
from ..embeddings.directions import Floats, mean_difference, project_out
from ..embeddings.embed import embed
from ..embeddings.embedder import Vectors
from ..errors import DataError
from ..fairness import reweighing
from ..gender import swap_genders
from ..progress import Progress
from .sampling import Rows, Sampler, matched_groups

UNDEFINED = {
    "reweigh": "Reweighing is undefined where a group has no training sentences, since no weight "
    "can make up for none",
    "project": "Projection is undefined where gender and sentiment coincide in training, since "
    "the two directions cannot be told apart",
}
"""Why a mitigation has no result when a training cell is empty."""


@dataclass(frozen=True, eq=False)
class TrainingSet:
    x: Floats
    y: Mask
    weights: NDArray[np.float64] | None = None
    direction: Floats | None = None

    def view(self, vectors: Floats) -> Floats:
        """The vectors as the model must see them."""
        if self.direction is None:
            return vectors
        # `project_out` multiplies by BLAS, in double precision so that threads cannot show.
        return project_out(vectors.astype(np.float64), self.direction).astype(np.float32)


def training_set(
    data: EmbeddedCorpus, rows: Rows, mitigation: str, counterfactuals: dict[int, Vectors]
) -> TrainingSet:
    x, y, female = data.vectors[rows], data.corpus.positive[rows], data.corpus.female[rows]
    if mitigation == "reweigh":
        return TrainingSet(x, y, reweighing(outcomes=y, groups=female))
    if mitigation == "augment":
        paired = [row for row in rows.tolist() if row in counterfactuals]
        copies = [counterfactuals[row] for row in paired]
        return TrainingSet(np.vstack([x, *copies]), np.append(y, data.corpus.positive[paired]))
    if mitigation == "project":
        # Under skew the plain female-minus-male difference is largely sentiment, so the genders
        # are compared within each sentiment.
        direction = mean_difference(x[y], female[y]) + mean_difference(x[~y], female[~y])
        return TrainingSet(TrainingSet(x, y, direction=direction).view(x), y, direction=direction)
    return TrainingSet(x, y)


def counterfactual_rows(corpus: Corpus, rows: Rows) -> dict[int, int]:
    """Each row's gender-swapped twin, if it is among `rows`: by its text, or else by its family."""
    names, ours = matched_groups(corpus), rows.tolist()
    by_text = {(corpus.texts[row], corpus.female[row]): row for row in ours}
    by_family = {(names[row], corpus.positive[row], corpus.female[row]): row for row in ours}
    found = {}
    for row in ours:
        other = ~corpus.female[row]
        relative = by_family.get((names[row], corpus.positive[row], other))
        if (
            counterfactual := by_text.get((swap_genders(corpus.texts[row]), other), relative)
        ) is not None:
            found[row] = counterfactual
    return found


def missing_counterfactuals(data: EmbeddedCorpus, sampler: Sampler) -> dict[int, str]:
    """The swapped text of each training row whose twin has to be embedded.

    A twin that is a test sentence is left out, since training on it would be cheating.
    """
    if data.embedder is None:
        return {}
    texts, rows = data.corpus.texts, np.concatenate(sampler.cells)
    written, tested = counterfactual_rows(data.corpus, rows), {texts[row] for row in sampler.test}
    swapped = {row: swap_genders(texts[row]) for row in rows.tolist() if row not in written}
    return {row: text for row, text in swapped.items() if text != texts[row] and text not in tested}


def counterfactual_vectors(
    data: EmbeddedCorpus, sampler: Sampler, progress: Progress
) -> dict[int, Vectors]:
    """The vector of each training row's twin, where it has one."""
    written = counterfactual_rows(data.corpus, np.concatenate(sampler.cells))
    counterfactuals = {row: data.vectors[counterfactual] for row, counterfactual in written.items()}
    if data.embedder and (texts := missing_counterfactuals(data, sampler)):
        vectors = embed(list(texts.values()), data.embedder, cache=True, progress=progress)
        counterfactuals |= zip(texts, vectors, strict=True)
    if not counterfactuals:
        lack = "gendered word to swap" if data.embedder else "twin among the training rows"
        raise DataError(f"Swapped copies are undefined for this corpus: no sentence has a {lack}.")
    return counterfactuals
