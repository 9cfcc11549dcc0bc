"""Which sentences of a corpus belong together, and what its counts allow."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..embeddings.corpus import Corpus, Mask
from ..gender import swap_genders
from .permutation import Floats, Ints
from .twins import take_apart

Scope = Literal["gender", "these-words", "these-sentences"]

MIN_PHRASES = 10
"""With fewer in a cell, the interval raises too many false alarms to draw a verdict from."""

MIN_SUBJECTS = 5
"""With fewer for a gender, too little is known of how its subjects vary to speak of others."""

_MATCHED_SHARE = 0.99
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, eq=False)
class Design:
    """The labels of each row. Phrases are numbered from 0, and are what gets resampled.

    `names` has each row's subject, or "" if that is not known.
    """

    female: Mask
    positive: Mask
    phrases: Ints
    names: NDArray[np.object_]

    @classmethod
    def of(cls, corpus: Corpus) -> "Design":
        """With no phrases given, sentences that differ only in their subject share one."""
        corpus.require_every_cell()
        subjects, frames = zip(*take_apart(corpus), strict=True)
        spellings: dict[str, str] = {}
        names = np.array([spellings.setdefault(name.casefold(), name) for name in subjects], object)
        return cls(corpus.female, corpus.positive, numbered(corpus.phrases or frames), names)

    def subset(self, rows: Ints | Mask) -> "Design":
        phrases = numbered(self.phrases[rows].tolist())
        return Design(self.female[rows], self.positive[rows], phrases, self.names[rows])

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

    @cached_property
    def subjects(self) -> Ints:
        """Each row's subject, numbered from 0. A name with both genders is two subjects."""
        return numbered(zip(self.names, self.female.tolist(), strict=True))

    @cached_property
    def counterparts(self) -> Ints:
        """A number for each row's subject, which "aunt" shares with "uncle", as the two have
        more in common than gender. A name is on its own."""
        _, first = np.unique(self.subjects, return_index=True)
        return numbered(map(male_words, self.names[first], self.female[first]))[self.subjects]

    @cached_property
    def names_by_gender(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The female subjects and the male ones."""
        female, male = (
            tuple(filter(None, dict.fromkeys(self.names[rows])))
            for rows in (self.female, ~self.female)
        )
        return female, male

    @cached_property
    def has_subjects(self) -> bool:
        return self.spans_subjects or bool((self.names != "").mean() >= _MATCHED_SHARE)

    @cached_property
    def fewest_subjects(self) -> int:
        """Subjects of the gender that has fewer. Uneven ones count for less, as phrases do."""
        sizes = (np.bincount(self.subjects[rows]) for rows in (self.female, ~self.female))
        return round(min(float(n.sum() ** 2 / (n**2).sum()) for n in sizes))

    @property
    def spans_subjects(self) -> bool:
        """Whether the interval can allow for the choice of subjects."""
        return self.matched and self.fewest_subjects >= MIN_SUBJECTS

    @cached_property
    def scope(self) -> Scope:
        """What a verdict on this design is about."""
        is_general = self.matched and not self.templated and self.fewest_phrases >= MIN_PHRASES
        if not (is_general and self.has_subjects):
            return "these-sentences"
        return "gender" if self.spans_subjects else "these-words"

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
