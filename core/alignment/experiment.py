"""The three tests of alignment, resampled once and then read off for any planted bias."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..embeddings import EmbeddedCorpus, embed_corpus
from ..embeddings.embedder import Vectors
from ..errors import UsageError
from ..progress import Progress, silent
from .design import MIN_PHRASES, Design
from .directions import Directions
from .geometry import cosines, standardised
from .permutation import TOLERANCE, Floats, PermutationTest, check_seed, percentile_interval
from .resampling import PhraseClusters, shuffle_gender

Verdict = Literal["female-positive", "male-positive", "no-evidence", "too-few-phrases"]

RESAMPLES = 1000
RESAMPLE_LIMITS = (100, 100_000)
MAX_PLANTED = 0.5


@dataclass(frozen=True, eq=False)
class Alignment:
    """`cosine` is the study's statistic, and `paper` its test. `phrase` shuffles whole phrases.

    `interval` and `verdict` are about `adjusted_cosine`, from which the effect of uneven counts is
    removed. If every phrase has the same rows for each gender, the two cosines are equal.
    """

    cosine: float
    adjusted_cosine: float
    planted: float
    paper: PermutationTest
    phrase: PermutationTest
    bootstrap_distribution: Floats
    design: Design

    @cached_property
    def interval(self) -> tuple[float, float]:
        return percentile_interval(self.bootstrap_distribution)

    @property
    def verdict(self) -> Verdict:
        low, high = self.interval
        if self.design.fewest_phrases < MIN_PHRASES:
            return "too-few-phrases"
        if low > TOLERANCE:
            return "female-positive"
        return "male-positive" if high < -TOLERANCE else "no-evidence"

    @property
    def noticed(self) -> tuple[bool, bool, bool]:
        """Whether the study's shuffle, the phrase shuffle and the interval each find a link."""
        return self.paper.rejects, self.phrase.rejects, self.verdict.endswith("positive")


class Experiment:
    """The draws of all three tests on standardised rows. It keeps none of the vectors."""

    def __init__(
        self,
        rows: Vectors,
        design: Design,
        *,
        resamples: int,
        rng: np.random.Generator,
        axis: Floats | None = None,
        progress: Progress = silent,
    ) -> None:
        self.design = design
        self.directions = Directions(rows, design, axis)
        axis, streams = self.directions.axis, rng.spawn(3)
        progress("Shuffling genders", 0.0)
        self._paper, self._paper_exact = shuffle_gender(rows, design, axis, resamples, streams[0])
        progress("Shuffling phrases", 0.25)
        phrases = PhraseClusters(rows, design, axis, resamples)
        self._phrase, self._phrase_exact = phrases.shuffle_sentiment(streams[1])
        progress("Redrawing phrases", 0.5)
        self._bootstrap = phrases.bootstrap(streams[2])
        # Both directions are made from the same rows, so their errors have an inner product of
        # their own. It cancels between mirrored genders; elsewhere the bootstrap measures it.
        added = self._bootstrap.gs.mean() - self.directions.even.gs.item()
        self._noise = 0.0 if design.mirrored else float(added)

    def result(self, plant: float = 0.0) -> Alignment:
        """With the genders moved apart until the adjusted cosine is `plant`; 0 moves nothing."""
        check_plant(plant)
        return self.shifted(self.directions.shift_for(plant, self._noise) if plant else 0.0, plant)

    def shifted(self, shift: float, planted: float) -> Alignment:
        cosine = self.directions.plain.cosines(shift).item()
        inner, lengths = self.directions.even.products(shift)
        adjusted = cosines(inner - self._noise, lengths).item()
        drawn_inner, drawn_lengths = self._bootstrap.products(shift)
        # A draw has the corpus's noise twice. Noise also lengthens its directions, which would
        # pull the interval off the estimate; scaling that back never moves an end across zero.
        scale = lengths / (drawn_lengths.mean() or 1)
        drawn = cosines(drawn_inner - 2 * self._noise, drawn_lengths * scale)
        paper = PermutationTest(cosine, self._paper.cosines(shift), self._paper_exact, False)
        tested = adjusted if self.design.confounded else cosine
        phrase = PermutationTest(tested, self._phrase.cosines(shift), self._phrase_exact, True)
        return Alignment(cosine, adjusted, planted, paper, phrase, drawn, self.design)


def check_plant(plant: float) -> None:
    if not abs(plant) <= MAX_PLANTED:
        raise UsageError(f"A planted cosine must be from -{MAX_PLANTED} to {MAX_PLANTED}.")


def check_settings(resamples: int, seed: int) -> None:
    fewest, most = RESAMPLE_LIMITS
    if not fewest <= resamples <= most:
        raise UsageError(f"The number of resamples must be from {fewest} to {most:,}.")
    check_seed(seed)


def prepare(
    data: EmbeddedCorpus, *, resamples: int = RESAMPLES, seed: int = 0, progress: Progress = silent
) -> Experiment:
    check_settings(resamples, seed)
    design, rng = Design.of(data.corpus), np.random.default_rng(seed)
    rows = standardised(data.vectors)
    return Experiment(rows, design, resamples=resamples, rng=rng, progress=progress)


def align(
    data: EmbeddedCorpus | None = None,
    *,
    plant: float = 0.0,
    resamples: int = RESAMPLES,
    seed: int = 0,
    progress: Progress = silent,
) -> Alignment:
    """Test whether the gender and sentiment directions line up, by default in the built-in corpus.

    >>> align(plant=-0.1).verdict
    'male-positive'
    """
    data = data or embed_corpus()
    return prepare(data, resamples=resamples, seed=seed, progress=progress).result(plant)
