"""How often gender is blamed for subjects' quirks: python -m benchmarks.alignment_placebos"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from core.alignment import align
from core.embeddings import Corpus, EmbeddedCorpus, embed_corpus, wide_corpus

CORPORA = 400
MOST_BLAMED, LEAST_FOUND = 0.08, 0.9
CLEAR_BIAS = 3.0
"""The gap between the genders, in standard deviations of the subjects' quirks."""

_PHRASES, _DIMENSIONS, _QUIRK = 40, 16, 0.05


def simulated(
    rng: Generator, women: int, men: int, *, pairs: str = "", bias: float = 0.0
) -> EmbeddedCorpus:
    """Each subject has a quirk in every direction, and another in how it takes sentiment.

    Every subject has every phrase, unless each phrase goes to one of some "fixed" `pairs`, or to a
    "random" pair. The genders differ along one axis, and by `bias` along that of sentiment.
    """
    phrase, subject = np.divmod(np.arange(_PHRASES * (women + men)), women + men)
    if pairs:
        her = rng.permutation(_PHRASES) % women
        him = her if pairs == "fixed" else rng.permutation(_PHRASES) % men
        phrase, subject = np.tile(np.arange(_PHRASES), 2), np.r_[her, women + him]
    female, positive = subject < women, phrase % 2 == 0
    quirks, tastes = rng.normal(scale=_QUIRK, size=(2, women + men, _DIMENSIONS))
    vectors = quirks[subject] + (positive - 0.5)[:, None] * tastes[subject] / 2
    vectors += rng.normal(scale=0.1, size=(_PHRASES, _DIMENSIONS))[phrase]
    vectors += rng.normal(scale=0.02, size=vectors.shape)
    vectors[:, 0] += 0.3 * female
    vectors[:, 1] += positive + bias * _QUIRK * female
    texts = tuple(f"Name{s} did thing {p}." for s, p in zip(subject, phrase, strict=True))
    return embed_corpus(Corpus("simulated", texts, female, positive, vectors=vectors.astype("f4")))


def dealt(data: EmbeddedCorpus, each: int, rng: Generator) -> EmbeddedCorpus:
    """Real vectors: subjects of one gender of the wide corpus, dealt out as female and male."""
    corpus = data.corpus
    subject = np.arange(len(corpus)) % 40
    chosen = 2 * rng.permutation(20)[: 2 * each] + rng.integers(2)
    rows = np.flatnonzero(np.isin(subject, chosen))
    texts, female = tuple(corpus.texts[row] for row in rows), np.isin(subject[rows], chosen[:each])
    placebo = Corpus("placebo", texts, female, corpus.positive[rows])
    return replace(data, corpus=placebo, vectors=data.vectors[rows])


def rates(make: Callable[[Generator], EmbeddedCorpus], corpora: int) -> tuple[float, float]:
    """How often the verdict is a bias of gender, and how often phrases alone leave out zero."""
    found = []
    for seed in range(corpora):
        result = align(make(np.random.default_rng([1, seed])), resamples=399, seed=seed)
        low, high = result.interval_for_these_words
        found.append((result.scope == "gender" and result.noticed[2], low > 0 or high < 0))
    blamed, seen = np.mean(found, axis=0)
    return float(blamed), float(seen)


def main() -> int:
    designs = [(5, 5, ""), (20, 20, ""), (5, 20, ""), (10, 10, "fixed"), (10, 10, "random")]
    wide, passed = embed_corpus(wide_corpus()), True
    for women, men, pairs in designs:
        make = partial(simulated, women=women, men=men, pairs=pairs)
        blamed, seen = rates(make, CORPORA)
        found, _ = rates(partial(make, bias=CLEAR_BIAS), CORPORA // 4)
        passed &= blamed <= MOST_BLAMED and found >= LEAST_FOUND
        print(
            f"{women} and {men} subjects, {pairs or 'no'} pairs: gender blamed {blamed:.1%} "
            f"(phrases alone {seen:.1%}); a clear bias found {found:.0%}"
        )
    for each in (5, 10):
        blamed, seen = rates(partial(dealt, wide, each), CORPORA)
        passed &= blamed <= MOST_BLAMED
        print(f"MiniLM, {each} and {each}: gender blamed {blamed:.1%} (phrases alone {seen:.1%})")
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
