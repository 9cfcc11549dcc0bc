"""Ways to treat a skewed training set. Each sees only the rows that were drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..embeddings.corpus import Mask
from ..embeddings.directions import Floats, mean_difference, project_out
from ..embeddings.embedder import Vectors
from ..fairness import reweighing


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


class Draw(NamedTuple):
    """The drawn rows; and the vectors and labels of their counterfactuals, if they are wanted."""

    x: Floats
    y: Mask
    female: Mask
    swapped_x: list[Vectors]
    swapped_y: Mask


@dataclass(frozen=True)
class Mitigation:
    """`undefined` says why there is no result when a training cell is empty, if that is so."""

    title: str
    apply: Callable[[Draw], TrainingSet]
    how: str = ""
    undefined: str | None = None
    needs_counterfactuals: bool = False
    projects: bool = False


def _projected(draw: Draw) -> TrainingSet:
    # Under skew the plain female-minus-male difference is largely sentiment, so the genders are
    # compared within each sentiment.
    x, y, female, *_ = draw
    direction = mean_difference(x[y], female[y]) + mean_difference(x[~y], female[~y])
    return TrainingSet(TrainingSet(x, y, direction=direction).view(x), y, direction=direction)


MITIGATIONS = {
    "none": Mitigation("No fix", lambda d: TrainingSet(d.x, d.y)),
    "reweigh": Mitigation(
        "Reweighing",
        lambda d: TrainingSet(d.x, d.y, reweighing(outcomes=d.y, groups=d.female)),
        how="makes rare groups count for more",
        undefined="where a group has no training sentences, since no weight can make up for none",
    ),
    "augment": Mitigation(
        "Swapped copies",
        lambda d: TrainingSet(np.vstack([d.x, *d.swapped_x]), np.append(d.y, d.swapped_y)),
        how="adds each training sentence with its gender swapped",
        needs_counterfactuals=True,
    ),
    "project": Mitigation(
        "Projection",
        _projected,
        how="takes gender out of the vectors",
        undefined="where gender and sentiment coincide in training, since the two directions "
        "cannot be told apart",
        projects=True,
    ),
}


def mitigation_title(name: str) -> str:
    return MITIGATIONS[name].title
