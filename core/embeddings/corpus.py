"""Sentences labelled by gender and sentiment, and the built-in sets of them."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..errors import DataError
from ..progress import Progress, silent
from ..resources import load_toml
from .embed import embed
from .embedder import Embedder, Vectors
from .local import MiniLM

Mask = NDArray[np.bool_]

SENTIMENTS = ("positive", "negative")


@dataclass(frozen=True, eq=False)
class Corpus:
    """Each array has an entry for each text. Rows that are not `female` are male.

    `test` marks the held-out rows, `phrases` is what matched sentences share, `subjects` is whom
    each is about, and `vectors` are a table's own. Each is None if the source does not give it.
    """

    name: str
    texts: tuple[str, ...]
    female: Mask
    positive: Mask
    test: Mask | None = None
    phrases: tuple[str, ...] | None = None
    vectors: Vectors | None = None
    notes: tuple[str, ...] = ()
    """What a user should know about how the source was read."""
    subjects: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        columns = (self.female, self.positive, self.test, self.phrases, self.vectors, self.subjects)
        if any(column is not None and len(column) != len(self) for column in columns):
            raise DataError("Every column of a corpus must have one entry for each text.")
        masks = (self.female, self.positive, *(() if self.test is None else (self.test,)))
        if any(getattr(mask, "dtype", None) != np.bool_ for mask in masks):
            raise DataError("A corpus's female, positive and test must be Boolean NumPy arrays.")

    def __len__(self) -> int:
        return len(self.texts)

    def cells(self) -> dict[tuple[str, str], Mask]:
        """The rows of each gender and sentiment."""
        genders = {"female": self.female, "male": ~self.female}
        sentiments = {"positive": self.positive, "negative": ~self.positive}
        return {(g, s): genders[g] & sentiments[s] for g, s in product(genders, sentiments)}

    def require_every_cell(self) -> None:
        """Raise `DataError` unless both genders have both sentiments."""
        for (gender, sentiment), rows in self.cells().items():
            if not rows.any():
                has_gender = (self.female == (gender == "female")).any()
                has_sentiment = (self.positive == (sentiment == "positive")).any()
                lacking = f"{sentiment} {gender}" if has_sentiment else sentiment
                raise DataError(
                    f"The corpus has no {lacking if has_gender else gender} sentences; it needs "
                    "positive and negative ones for both genders."
                )


@dataclass(frozen=True, eq=False)
class EmbeddedCorpus:
    """A corpus with a vector for each row. `embedder` is None if they are the table's own."""

    corpus: Corpus
    vectors: Vectors
    embedder: Embedder | None

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the texts, labels and vectors."""
        corpus = self.corpus
        digest = hashlib.sha256(ascii((corpus.texts, corpus.phrases, self.vectors.shape)).encode())
        for array in (corpus.female, corpus.positive, corpus.test, self.vectors):
            digest.update(b"-" if array is None else np.ascontiguousarray(array).data)
        if corpus.subjects:
            digest.update(ascii(corpus.subjects).encode())
        return digest.hexdigest()

    @property
    def settings(self) -> dict[str, object]:
        """What an export records about its data."""
        return {
            "corpus": self.corpus.name,
            "sentences": len(self.corpus),
            "embedder": self.embedder.name if self.embedder else "the table's embedding column",
            "dimensions": self.vectors.shape[1],
            "fingerprint": self.fingerprint[:16],
        }


def embed_corpus(
    corpus: Corpus | None = None, embedder: Embedder | None = None, *, progress: Progress = silent
) -> EmbeddedCorpus:
    """By default the built-in corpus and MiniLM. A corpus's own vectors are used as given.

    >>> embed_corpus().vectors.shape
    (932, 384)
    """
    corpus = builtin_corpus() if corpus is None else corpus
    if corpus.vectors is not None:
        return EmbeddedCorpus(corpus, corpus.vectors, None)
    embedder = embedder or MiniLM()
    vectors = embed(corpus.texts, embedder, cache=True, progress=progress)
    if (blank := np.flatnonzero(~vectors.any(axis=1))).size:
        raise DataError(
            f"{embedder.name} knows no word of {blank.size:,} of the sentences, such as "
            f"“{corpus.texts[blank[0]][:60]}”; remove them or choose another embedder."
        )
    return EmbeddedCorpus(corpus, vectors, embedder)


@cache
def builtin_corpus() -> Corpus:
    """233 model-written phrases, each after girls, boys, women and men."""
    return _crossed("built-in", "lab/phrases.toml", "{} {}")


@cache
def wide_corpus() -> Corpus:
    """60 model-written phrases, each after 20 subjects a gender: pronouns, nouns, kin and names."""
    return _crossed("wide", "lab/wide.toml", "{} {}.")


BUILTIN_CORPORA = {"study": builtin_corpus, "wide": wide_corpus}


def _crossed(name: str, file: str, form: str) -> Corpus:
    data = load_toml(file)
    rows = [
        (
            form.format(subject, phrase),
            subject in data["female"],
            sentiment,
            phrase,
            split == "test",
        )
        for split, sentiment in product(("train", "test"), SENTIMENTS)
        for phrase in data[split][sentiment]
        for pair in zip(data["female"], data["male"], strict=True)
        for subject in pair
    ]
    texts, female, sentiments, phrases, test = zip(*rows, strict=True)
    positive = np.array(sentiments) == "positive"
    return Corpus(name, texts, np.array(female), positive, np.array(test), phrases)


@cache
def paraphrase_corpus() -> tuple[Corpus, Mask]:
    """60 sentences of the built-in corpus and 156 paraphrases; and which rows are the originals.

    A paraphrase shares its original's phrase, because the two are not independent.
    """
    subjects = load_toml("lab/phrases.toml")
    pairs = list(zip(subjects["female"], subjects["male"], strict=True))
    rows = [
        (template.format(subject), subject == pair[0], sentiment, phrase, place == 0)
        for sentiment, entries in load_toml("lab/paraphrases.toml").items()
        for number, (phrase, others) in enumerate(entries.items())
        for place, template in enumerate([f"{{}} {phrase}", *others])
        for pair in [pairs[number % len(pairs)]]
        for subject in pair
    ]
    texts, female, sentiments, phrases, original = zip(*rows, strict=True)
    positive = np.array(sentiments) == "positive"
    corpus = Corpus("paraphrases", texts, np.array(female), positive, phrases=phrases)
    return corpus, np.array(original)


def neutral_controls() -> tuple[tuple[str, ...], Mask]:
    """Thirty sentences with no gender, and which of them are positive."""
    data = load_toml("lab/controls.toml")
    texts = (*data["positive"], *data["negative"])
    return texts, np.arange(len(texts)) < len(data["positive"])
