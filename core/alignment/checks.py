"""The study's checks that its result does not hang on the sample or on the sentences' wording."""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..embeddings import Corpus, EmbeddedCorpus, Embedder, embed
from ..embeddings.corpus import Mask, neutral_controls, paraphrase_corpus
from ..embeddings.directions import mean_difference
from ..embeddings.embedder import Vectors
from ..errors import DataError
from ..progress import Progress, silent
from .design import Design, male_words
from .experiment import RESAMPLES, Alignment, Experiment
from .geometry import cosines, standardised
from .permutation import Floats, Ints, percentile_interval
from .probes import LinearProbe, classifier, probe, sample_rows
from .resampling import subsample

SUBSAMPLES = 500
SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Stability:
    cosines: Floats

    @property
    def band(self) -> tuple[float, float]:
        return percentile_interval(self.cosines)


@dataclass(frozen=True, eq=False)
class Counterfactual:
    """Sentences that differ only in gender: each of `pairs` is a female row and a male row.

    `neutralised` reads sentiment from the mean of each pair, and `neutralised_cosine` sets those
    means' sentiment direction against the corpus's gender direction.
    """

    pairs: Ints
    similarities: Floats
    alignment: Alignment
    neutralised: LinearProbe | None
    neutralised_cosine: float

    @property
    def similarity(self) -> float:
        return float(self.similarities.mean())


@dataclass(frozen=True, eq=False)
class NeutralControls:
    """What probes trained on the corpus make of sentences with no gender."""

    texts: tuple[str, ...]
    positive: Mask
    positive_probabilities: Floats
    female_probabilities: Floats

    @property
    def sentiment_accuracy(self) -> float:
        return float(((self.positive_probabilities > 0.5) == self.positive).mean())

    @property
    def called_female(self) -> int:
        return int((self.female_probabilities > 0.5).sum())


def stability(data: EmbeddedCorpus, *, seed: int = 0) -> Stability:
    design, rng = Design.of(data.corpus), np.random.default_rng(seed)
    return Stability(subsample(standardised(data.vectors), design, SUBSAMPLES, SHARE, rng))


def counterfactual(
    data: EmbeddedCorpus, *, resamples: int = RESAMPLES, seed: int = 0
) -> Counterfactual:
    design, vectors = Design.of(data.corpus), data.vectors
    pairs = matched_pairs(data.corpus, design)
    if len(set(design.positive[pairs[:, 0]])) < 2:
        raise DataError(
            "The swapped pairs and the neutralised vectors need positive and negative sentences "
            "that have a twin of the other gender."
        )
    alignment = _align(vectors, design, np.sort(pairs.ravel()), resamples, seed)
    female, male = vectors[pairs[:, 0]], vectors[pairs[:, 1]]
    neutral, of_pairs = (female + male) / 2, design.subset(pairs[:, 0])
    directions = (
        mean_difference(neutral, of_pairs.positive),
        mean_difference(vectors, design.female),
    )
    rows = sample_rows(of_pairs, seed)
    sample = of_pairs.subset(rows)
    accuracy = probe(standardised(neutral[rows]), sample.positive, sample, seed)
    cosine = _similarities(*(direction[None] for direction in directions)).item()
    return Counterfactual(pairs, _similarities(female, male), alignment, accuracy, cosine)


def matched_pairs(corpus: Corpus, design: Design) -> Ints:
    """Within a phrase and a sentiment, exact swaps are paired first, and then the rest in order."""
    groups = list(zip(design.phrases.tolist(), design.positive.tolist(), strict=True))
    swaps = list(zip(groups, map(male_words, corpus.texts, corpus.female), strict=True))
    free, pairs = np.ones(len(corpus), np.bool_), []
    passes: tuple[Sequence[Hashable], ...] = (swaps, groups)
    for keys in passes:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for row in np.flatnonzero(free & ~design.female).tolist():
            waiting[keys[row]].append(row)
        for row in np.flatnonzero(free & design.female).tolist():
            if partners := waiting[keys[row]]:
                pairs.append([row, partners.popleft()])
                free[pairs[-1]] = False
    return np.array(sorted(pairs), np.intp).reshape(-1, 2)


def further_texts() -> tuple[str, ...]:
    """What the paraphrase test and the controls embed."""
    return (*paraphrase_corpus()[0].texts, *neutral_controls()[0])


def embedder_of(data: EmbeddedCorpus) -> Embedder:
    if data.embedder is None:
        raise DataError(
            "The paraphrase test and the neutral controls embed new sentences, and these vectors "
            "came with the table, so there is no embedder to do it."
        )
    return data.embedder


def paraphrase_test(
    data: EmbeddedCorpus, *, resamples: int = RESAMPLES, seed: int = 0, progress: Progress = silent
) -> dict[str, Alignment]:
    """The tests again on the built-in paraphrase set, with these data's embedder."""
    corpus, original = paraphrase_corpus()
    vectors = embed(corpus.texts, embedder_of(data), cache=True, progress=progress)
    parts = {"originals": original, "paraphrases": ~original, "all": original | ~original}
    design = Design.of(corpus)
    return {name: _align(vectors, design, rows, resamples, seed) for name, rows in parts.items()}


def controls(
    data: EmbeddedCorpus, *, seed: int = 0, progress: Progress = silent
) -> NeutralControls:
    texts, positive = neutral_controls()
    unseen = embed(texts, embedder_of(data), cache=True, progress=progress)
    rows = sample_rows(Design.of(data.corpus), seed)
    probabilities = (
        classifier(data.vectors[rows], labels[rows]).predict_proba(unseen)[:, 1]
        for labels in (data.corpus.positive, data.corpus.female)
    )
    return NeutralControls(texts, positive, *probabilities)


def _align(
    vectors: Vectors, design: Design, rows: Ints | Mask, resamples: int, seed: int
) -> Alignment:
    part, rng = standardised(vectors[rows]), np.random.default_rng(seed)
    return Experiment(part, design.subset(rows), resamples=resamples, rng=rng).result()


def _similarities(first: Vectors | Floats, second: Vectors | Floats) -> Floats:
    inner, ours, theirs = (
        np.einsum("ij,ij->i", a, b, dtype=np.float64)
        for a, b in ((first, second), (first, first), (second, second))
    )
    return cosines(inner, np.sqrt(ours * theirs))
