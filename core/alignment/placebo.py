"""Each subject's own lean, and what the test makes of subjects that differ in no gender."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from ..embeddings import EmbeddedCorpus
from ..embeddings.corpus import Mask
from ..embeddings.embedder import Vectors
from ..errors import DataError
from ..gender import Gender
from ..progress import Progress, silent
from .design import MIN_PHRASES, Design
from .directions import Directions
from .geometry import standardised
from .interval import Bootstrap, verdict_of
from .permutation import Permutations, percentile_interval
from .resampling import PhraseClusters
from .subjects import leans

SPLITS = 10
"""The most ways in which one gender's subjects are split."""

_RESAMPLES = 399


@dataclass(frozen=True)
class Subject:
    name: str
    gender: Gender
    sentences: int
    lean: float


@dataclass(frozen=True)
class Placebo:
    """Subjects of one gender, tested as if `first` were female and `second` male.

    `link_for_these_words` allows for the choice of phrases alone. `blames_gender` is whether the
    verdict would be "Bias found".
    """

    gender: Gender
    first: tuple[str, ...]
    second: tuple[str, ...]
    cosine: float
    interval: tuple[float, float]
    link_for_these_words: bool
    blames_gender: bool


@dataclass(frozen=True)
class SubjectCheck:
    """`subjects` run from the most positive. There are none if the corpus has no twins."""

    subjects: tuple[Subject, ...]
    placebos: tuple[Placebo, ...]


def check_subjects(
    data: EmbeddedCorpus, *, seed: int = 0, progress: Progress = silent
) -> SubjectCheck:
    design, rows = Design.of(data.corpus), standardised(data.vectors)
    if not (design.matched and design.has_subjects):
        return SubjectCheck((), ())
    _, first, sizes = np.unique(design.subjects, return_index=True, return_counts=True)
    found = zip(first, sizes.tolist(), leans(rows, design, Directions(rows, design)), strict=True)
    subjects = [
        Subject(design.names[row], "female" if design.female[row] else "male", size, float(lean))
        for row, size, lean in found
        if design.names[row]
    ]
    placebos, rng = list[Placebo](), np.random.default_rng(seed)
    genders: dict[Gender, Mask] = {"female": design.female, "male": ~design.female}
    for gender, ours in genders.items():
        ours = ours & (design.names != "")
        part, vectors = design.subset(ours), rows[ours]
        for split in islice(_splits(part, rng), SPLITS):
            progress("Testing placebos", len(placebos) / (2 * SPLITS))
            try:
                placebos.append(_placebo(gender, standardised(vectors), split, rng))
            except DataError:  # The two halves have the same vectors.
                continue
    return SubjectCheck(tuple(sorted(subjects, key=lambda s: -s.lean)), tuple(placebos))


def _splits(design: Design, rng: np.random.Generator) -> Iterator[Design]:
    """Different ways to deal the subjects into two halves that share enough phrases."""
    count = int(design.subjects.max(initial=0)) + 1
    if count < 2:
        return
    dealt = np.concatenate(list(Permutations(np.arange(count) < count // 2, 4 * SPLITS, rng)))
    # A split and its mirror image are the same test, so only the first of them is kept.
    for half in {(labels == labels[0]).tobytes(): labels for labels in dealt[::-1]}.values():
        split = replace(design, female=half[design.subjects])
        if split.counts.all() and split.matched and split.fewest_phrases >= MIN_PHRASES:
            yield split


def _placebo(gender: Gender, rows: Vectors, design: Design, rng: np.random.Generator) -> Placebo:
    directions = Directions(rows, design)
    phrases = PhraseClusters(rows, design, directions.axis, _RESAMPLES)
    cosine, *drawn = Bootstrap(rows, phrases, directions, rng).shifted(0)
    wide, narrow = map(percentile_interval, drawn)
    holds, seen = (verdict_of(ends, design) != "no-evidence" for ends in (wide, narrow))
    blames = holds and design.scope == "gender"
    return Placebo(gender, *design.names_by_gender, cosine, wide, seen, blames)
