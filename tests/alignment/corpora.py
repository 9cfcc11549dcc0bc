"""Corpora for the alignment tests, and the study's statistic written the plain way."""

import json

import numpy as np
import pandas as pd

from core.embeddings import Corpus, EmbeddedCorpus, embed_corpus

FEMALE = [(3, 2, 0), (2, 1, 1), (4, 2, 1), (0, 1, 0), (-1, 2, 1), (-2, 1, 2)]
MALE = [(2, -1, 0), (2, -2, 1), (3, -1, 0), (-1, -1, 1), (-1, -1, 0), (-3, -2, 2)]


def made(vectors, female, positive, phrases=None, texts=None, subjects=None):
    texts = texts or [f"sentence {row}" for row in range(len(vectors))]
    phrases = None if phrases is None else tuple(map(str, phrases))
    labels = np.array(female, bool), np.array(positive, bool)
    corpus = Corpus("made", tuple(texts), *labels, phrases=phrases, subjects=subjects)
    return EmbeddedCorpus(corpus, np.array(vectors, np.float32), None)


def six_pairs():
    return made(FEMALE + MALE, [1] * 6 + [0] * 6, [1, 1, 1, 0, 0, 0] * 2, [*range(6)] * 2)


def part_of_builtin(rows, *, phrases=True):
    data = embed_corpus()
    corpus = data.corpus
    named = np.array(corpus.phrases)[rows] if phrases else None
    texts = np.array(corpus.texts)[rows].tolist()
    return made(data.vectors[rows], corpus.female[rows], corpus.positive[rows], named, texts)


def unmatched(counts, rng, *, tilt=0.0, dimensions=100):
    """Rows by cell: male negative, male positive, female negative, female positive."""
    female, positive = np.divmod(np.repeat(np.arange(4), counts), 2)
    vectors = rng.normal(size=(len(female), dimensions)) / np.sqrt(dimensions)
    vectors[:, 0] += 0.5 * female
    vectors[:, 1] += 0.3 * positive + tilt * female
    return made(vectors, female, positive)


def table(data):
    corpus = data.corpus
    columns = {
        "text": corpus.texts,
        "gender": np.where(corpus.female, "female", "male"),
        "sentiment": np.where(corpus.positive, "positive", "negative"),
        "embedding": [json.dumps(vector) for vector in data.vectors.tolist()],
    }
    return pd.DataFrame(columns | ({"phrase": corpus.phrases} if corpus.phrases else {}))


def cosine(vectors, female, positive):
    vectors = vectors.astype(float)
    g, s = (vectors[rows].mean(0) - vectors[~rows].mean(0) for rows in (female, positive))
    return g @ s / np.linalg.norm(g) / np.linalg.norm(s)
