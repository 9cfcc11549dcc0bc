"""The interval of the adjusted cosine, and the verdict that follows from it."""

from typing import Literal, NamedTuple

from numpy.random import Generator

from ..embeddings.embedder import Vectors
from .design import MIN_PHRASES, Design
from .directions import Directions
from .geometry import cosines
from .permutation import TOLERANCE, Floats
from .resampling import PhraseClusters
from .subjects import SubjectError

Verdict = Literal["female-positive", "male-positive", "no-evidence", "too-few-phrases"]


class Redrawn(NamedTuple):
    """The adjusted cosine and its draws. The two sets are the same if subjects are too few."""

    cosine: float
    with_subjects: Floats
    phrases_only: Floats


class Bootstrap:
    """Phrases are redrawn, and the error of the subjects is added where the design allows."""

    def __init__(
        self, rows: Vectors, phrases: PhraseClusters, directions: Directions, rng: Generator
    ) -> None:
        self._directions, design = directions, phrases.design
        self._moments = phrases.bootstrap(rng)
        # Both directions are made from the same rows, so their errors have an inner product of
        # their own. It cancels between mirrored genders; elsewhere the bootstrap measures it.
        added = self._moments.gs.mean() - directions.even.gs.item()
        self.noise = 0.0 if design.mirrored else float(added)
        self._subjects = None
        if design.spans_subjects:
            self._subjects = SubjectError(rows, design, directions, len(self._moments.gs), rng)

    def shifted(self, shift: float) -> Redrawn:
        inner, lengths = self._directions.even.products(shift)
        drawn, drawn_lengths = self._moments.products(shift)
        # A draw has the corpus's noise twice. Noise also lengthens its directions, which would
        # pull the interval off the estimate; scaling that back never moves an end across zero.
        drawn = drawn - 2 * self.noise
        drawn_lengths *= lengths / (drawn_lengths.mean() or 1)
        errors = self._subjects.draws(shift) if self._subjects else 0
        return Redrawn(
            cosines(inner - self.noise, lengths).item(),
            cosines(drawn + errors, drawn_lengths),
            cosines(drawn, drawn_lengths),
        )


def verdict_of(interval: tuple[float, float], design: Design) -> Verdict:
    low, high = interval
    if design.fewest_phrases < MIN_PHRASES:
        return "too-few-phrases"
    if low > TOLERANCE:
        return "female-positive"
    return "male-positive" if high < -TOLERANCE else "no-evidence"
