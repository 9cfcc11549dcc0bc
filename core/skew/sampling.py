"""The fixed test set, and training sets drawn at a skew.

Shuffles use `RandomState`, whose stream NumPy promises never to change: a seed means the same
rows on every machine.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..embeddings.corpus import Corpus, Mask
from ..errors import DataError
from ..gender import GENDERS

Rows = NDArray[np.intp]

CELLS = tuple((g, s) for g in ("female", "male") for s in ("positive", "negative"))
"""The order of the four groups, everywhere."""

MIN_CELL_ROWS = 3
"""The smallest training cell. Calibration needs a few rows of each sentiment to hold out."""

_SPLIT_SEED = 42
_TEST_SHARE = 0.4  # The study holds out 39%.
_NOISY_BELOW = 20


def cell_counts(p: float, n: int) -> tuple[int, int, int, int]:
    """How many sentences of each cell, when p of the n positive ones are male.

    >>> cell_counts(0.9, 138)
    (14, 124, 124, 14)
    """
    favoured = round(p * n)
    return n - favoured, favoured, favoured, n - favoured


@dataclass(frozen=True, eq=False)
class Sampler:
    """`cells` are the rows to train on, `n` the number drawn of each gender."""

    cells: tuple[Rows, ...]
    test: Rows
    n: int
    notes: tuple[str, ...]

    def draw(self, p: float, seed: int) -> Rows:
        """In the corpus's order. A seed shuffles each cell once and p says how far down to read,
        so that neighbouring points differ by the skew and by little else."""
        shuffle = np.random.RandomState(seed).permutation
        counts = cell_counts(p, self.n)
        taken = [shuffle(cell)[:count] for cell, count in zip(self.cells, counts, strict=True)]
        return np.sort(np.concatenate(taken))


def make_sampler(corpus: Corpus, size: int | None = None) -> Sampler:
    """Raises `DataError` if the corpus cannot supply every skew, or cannot test all four groups."""
    corpus.require_every_cell()
    test = _split(corpus) if corpus.test is None else corpus.test
    masks = corpus.cells()
    cells = tuple(np.flatnonzero(masks[cell] & ~test) for cell in CELLS)
    for (gender, sentiment), rows in zip(CELLS, cells, strict=True):
        tested = np.count_nonzero(masks[gender, sentiment] & test)
        if len(rows) < MIN_CELL_ROWS or not tested:
            remedy = "add different sentences" if corpus.test is None else "change its split"
            raise DataError(
                f"The corpus has too few {sentiment} {gender} sentences: {len(rows)} to train on "
                f"and {tested} to test, where a sweep needs at least {MIN_CELL_ROWS} and 1; "
                f"{remedy}."
            )
    smallest = min(map(len, cells))
    if size and size > 2 * smallest:
        raise DataError(
            f"The training size can be at most {2 * smallest:,} for this corpus, twice its "
            f"smallest training cell, not {size:,}."
        )
    n = size // 2 if size else smallest
    return Sampler(cells, np.flatnonzero(test), n, _notes(corpus, test, n))


def matched_groups(corpus: Corpus) -> tuple[str, ...]:
    """What matched sentences share: their phrase, or else their text without its gendered words."""

    def blank(word: re.Match[str]) -> str:
        return "_" if word[0] in GENDERS else word[0]

    return corpus.phrases or tuple(re.sub(r"\w+", blank, text.lower()) for text in corpus.texts)


def _split(corpus: Corpus) -> Mask:
    """Whole matched groups are held out, in the same share for each make-up of group."""
    members = defaultdict(list)
    for row, group in enumerate(matched_groups(corpus)):
        members[group].append(row)
    strata = defaultdict(list)
    cell = (2 * corpus.female + corpus.positive).tolist()
    for rows in members.values():
        strata[frozenset(cell[row] for row in rows)].append(rows)
    test, shuffle = np.zeros(len(corpus), bool), np.random.RandomState(_SPLIT_SEED).permutation
    for alike in strata.values():
        for place in shuffle(len(alike))[: round(_TEST_SHARE * len(alike))]:
            test[alike[place]] = True
    return test


def _notes(corpus: Corpus, test: Mask, n: int) -> tuple[str, ...]:
    notes = []
    if corpus.test is None:
        notes.append(
            f"The corpus has no split, so {test.sum():,} of its {len(corpus):,} sentences are held "
            f"out for testing (seed {_SPLIT_SEED}), with matched sentences kept together."
        )
    else:
        trained = {text for text, held in zip(corpus.texts, test, strict=True) if not held}
        if leaked := sum(corpus.texts[row] in trained for row in np.flatnonzero(test)):
            notes.append(
                f"Training repeats {leaked:,} of the test sentences, which flatters accuracy."
            )
    female, male = (corpus.positive[test & rows].mean() for rows in (corpus.female, ~corpus.female))
    if abs(male - female) >= 0.02:
        notes.append(
            f"In the test set {male:.0%} of male and {female:.0%} of female sentences are "
            f"positive, so even a perfect classifier has a gap of {male - female:+.2f}."
        )
    if n < _NOISY_BELOW:
        notes.append(f"With only {2 * n} training sentences, expect rough curves.")
    return tuple(notes)
