"""The three tests of alignment, resampled once and then read off for any planted bias."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..embeddings import EmbeddedCorpus, embed_corpus
from ..embeddings.embedder import Vectors
from ..errors import UsageError
from ..progress import Progress, silent
from .design import Design, Scope
from .directions import Directions
from .geometry import standardised
from .interval import Bootstrap, Verdict, verdict_of
from .permutation import Floats, PermutationTest, check_seed, percentile_interval
from .resampling import PhraseClusters, shuffle_gender

RESAMPLES = 1000
RESAMPLE_LIMITS = (100, 100_000)
MAX_PLANTED = 0.5


@dataclass(frozen=True, eq=False)
class Alignment:
    """`cosine` is the study's statistic, and `paper` its test. `phrase` shuffles whole phrases.

    `interval` and `verdict` are about `adjusted_cosine`, from which the effect of uneven counts is
    removed. If every phrase has the same rows for each gender, the two cosines are equal.
    `scope` says what the verdict is about: only with "gender" does it hold for other subjects.
    `altered_from` is the corpus's own adjusted cosine if the vectors were moved, and else None.
    """

    cosine: float
    adjusted_cosine: float
    planted: float
    paper: PermutationTest
    phrase: PermutationTest
    bootstrap_distribution: Floats
    design: Design
    phrase_distribution: Floats | None = None
    altered_from: float | None = None

    @cached_property
    def interval(self) -> tuple[float, float]:
        return percentile_interval(self.bootstrap_distribution)

    @cached_property
    def interval_for_these_words(self) -> tuple[float, float]:
        """It allows for the choice of phrases, and never for that of subjects."""
        drawn = self.phrase_distribution
        return self.interval if drawn is None else percentile_interval(drawn)

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.interval, self.design)

    @property
    def scope(self) -> Scope:
        return self.design.scope

    @property
    def noticed(self) -> tuple[bool, bool, bool]:
        """Whether the two permutation tests and the interval each find a link."""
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
        self._bootstrap = Bootstrap(rows, phrases, self.directions, streams[2])
        self.own_cosine = self._bootstrap.shifted(0).cosine

    def result(self, plant: float = 0.0) -> Alignment:
        """With the genders moved apart until the adjusted cosine is `plant`; 0 moves nothing."""
        check_plant(plant)
        return self.moved_to(plant) if plant else self.shifted(0.0, 0.0)

    def moved_to(self, cosine: float) -> Alignment:
        """With the adjusted cosine set to this value, even if it is 0."""
        return self.shifted(self.directions.shift_for(cosine, self._bootstrap.noise), cosine)

    def shifted(self, shift: float, planted: float) -> Alignment:
        cosine = self.directions.plain.cosines(shift).item()
        adjusted, drawn, phrases_only = self._bootstrap.shifted(shift)
        paper = PermutationTest(cosine, self._paper.cosines(shift), self._paper_exact, False)
        tested = adjusted if self.design.confounded else cosine
        phrase = PermutationTest(tested, self._phrase.cosines(shift), self._phrase_exact, True)
        before = self.own_cosine if shift or planted else None
        return Alignment(
            cosine, adjusted, planted, paper, phrase, drawn, self.design, phrases_only, before
        )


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
