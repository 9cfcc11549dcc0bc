"""spaCy pipelines, loaded once and shared between threads."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..progress import Progress, silent
from .sources import SpacyPipeline
from .store import ensure_model, load_model

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# A pipeline's vocabulary grows as it reads, so only one thread may use it at a time.
_LOCK = threading.Lock()
_BATCH_CHARACTERS = 12_000
# The models were trained on straight quotes, and read _emphasis_ as part of a word.
_PLAIN = str.maketrans("“”‘’_", "\"\"'' ")


def load_pipeline(
    model: SpacyPipeline, progress: Progress = silent, *, lemmas: bool = False
) -> Language:
    """The tagger and parser, fetched if missing. `lemmas` adds `lemma_` and `pos_`, which doubles
    the time of a parse.
    """
    path = ensure_model(model, progress)
    progress("Loading the language model", 0.0)
    return load_model(model, path, _load, lemmas)


def _load(path: Path, lemmas: bool) -> Language:
    import spacy
    from thinc.api import NumpyOps

    unused = ["ner", "senter"] + ([] if lemmas else ["attribute_ruler", "lemmatizer"])
    with _LOCK:
        nlp = spacy.load(path, exclude=unused)
    # NumPy's matrix product is up to three times as fast as the one that thinc bundles.
    ops = NumpyOps(use_blis=False)
    for layer in nlp.get_pipe("tok2vec").model.walk():  # type: ignore[attr-defined]
        layer.ops = ops
    return nlp


def parse(nlp: Language, texts: Sequence[str]) -> Iterator[Doc]:
    """Parse each text, in batches of bounded size. Token offsets hold for the text as given."""
    batch: list[str] = []
    size = 0
    for count, text in enumerate(texts, 1):
        batch.append(text.translate(_PLAIN))
        size += len(text)
        if size >= _BATCH_CHARACTERS or count == len(texts):
            with _LOCK:
                docs = list(nlp.pipe(batch, batch_size=len(batch)))
            yield from docs
            batch, size = [], 0


def mean_word_vectors(nlp: Language, texts: Sequence[str]) -> NDArray[np.float32]:
    """The mean vector of each text's known words, or zeros if it has none."""
    means = np.zeros((len(texts), nlp.vocab.vectors_length), np.float32)
    with _LOCK:
        for row, doc in enumerate(map(nlp.make_doc, texts)):
            if known := [token.vector for token in doc if token.has_vector and not token.is_punct]:
                means[row] = np.mean(np.asarray(known), axis=0)
    return means
