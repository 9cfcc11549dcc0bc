"""Which sentences of a corpus belong together, and what its counts allow."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..embeddings.corpus import Corpus, Mask
from ..gender import GENDERS, swap_genders
from .permutation import Floats, Ints

MIN_PHRASES = 10
"""With fewer in a cell, the interval raises too many false alarms to draw a verdict from."""

_MATCHED_SHARE = 0.99
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, eq=False)
class Design:
    """The labels of each row. Phrases are numbered from 0, and are what gets resampled."""

    female: Mask
    positive: Mask
    phrases: Ints

    @classmethod
    def of(cls, corpus: Corpus) -> "Design":
        """With no phrases given, sentences that differ only in gendered words share one."""
        corpus.require_every_cell()
        phrases = corpus.phrases or map(_frame, corpus.texts, corpus.female)
        return cls(corpus.female, corpus.positive, numbered(phrases))

    def subset(self, rows: Ints | Mask) -> "Design":
        return Design(self.female[rows], self.positive[rows], numbered(self.phrases[rows].tolist()))

    @cached_property
    def cells(self) -> Ints:
        """0 male negative, 1 male positive, 2 female negative, 3 female positive."""
        return 2 * self.female.astype(np.intp) + self.positive

    @cached_property
    def table(self) -> Ints:
        """How many rows each phrase has in each cell."""
        size = 4 * (int(self.phrases.max()) + 1)
        return np.bincount(4 * self.phrases + self.cells, minlength=size).reshape(-1, 4)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.cells, minlength=4)

    @cached_property
    def strata(self) -> list[Ints]:
        """The phrases, grouped by the cells that they fill. Drawing within these empties none."""
        kinds = (self.table > 0) @ [1, 2, 4, 8]
        return [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]

    @cached_property
    def fewest_phrases(self) -> float:
        """Phrases in the thinnest cell. Uneven ones count for less (Kish's effective size)."""
        return float((self.counts**2 / (self.table**2).sum(axis=0)).min())

    @cached_property
    def matched_share(self) -> float:
        """The share of rows that have the other gender with the same phrase and sentiment."""
        return float((self.table[self.phrases, self.cells ^ 2] > 0).mean())

    @property
    def matched(self) -> bool:
        return self.matched_share >= _MATCHED_SHARE

    @property
    def mirrored(self) -> bool:
        """Whether every phrase has just the same rows for each gender."""
        return bool((self.table[:, :2] == self.table[:, 2:]).all())

    @property
    def confounded(self) -> bool:
        """Whether the genders differ in their share of positive sentences."""
        return bool(self.counts[0] * self.counts[3] != self.counts[1] * self.counts[2])

    @property
    def mixed(self) -> Mask:
        """Which phrases carry both sentiments."""
        return np.asarray(self.table[:, ::2].any(axis=1) & self.table[:, 1::2].any(axis=1))

    @property
    def templated(self) -> bool:
        """Whether most phrases carry both sentiments, as if a few words supplied them all."""
        return bool(self.mixed.mean() > 0.5)

    def draw_phrases(self, sizes: Iterable[int], rng: np.random.Generator) -> Ints:
        """This many phrases from each stratum, with replacement."""
        return np.concatenate([rng.choice(s, n) for s, n in zip(self.strata, sizes, strict=True)])


def even_contrasts(counts: Ints | Floats) -> tuple[Floats, Floats]:
    """Weights on the four cells' means for the gender direction and the sentiment direction.

    Genders are compared within each sentiment, and sentiments within each gender, so that neither
    stands in for the other. If the counts are not confounded, these are the study's directions.
    """
    shares = counts / counts.sum(axis=-1, keepdims=True)
    of_sentiment, of_gender = shares + shares[..., [2, 3, 0, 1]], shares + shares[..., [1, 0, 3, 2]]
    return of_sentiment * [-1, -1, 1, 1], of_gender * [-1, 1, -1, 1]


def numbered(keys: Iterable[Hashable]) -> Ints:
    """A number for each key, in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def male_words(text: str, female: bool) -> tuple[str, ...]:
    """The words of the sentence's male version."""
    return tuple(_WORD.findall((swap_genders(text) if female else text).casefold())) or (text,)


def _frame(text: str, female: bool) -> tuple[str, ...]:
    # Swapping alone would leave "boys win" and "men win" apart, as if they were independent.
    return tuple("" if word in GENDERS else word for word in male_words(text, female))
