"""Embedders that run on this machine. Each model is loaded once and shared between threads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..cache import Memo
from ..errors import ModelError
from ..models import MINILM, SPACY_LARGE, ensure_model, load_model
from ..models.pipelines import load_pipeline, mean_word_vectors
from ..progress import Progress
from .embedder import Vectors, unit_rows

_BATCH = 256
_transformers = Memo(2)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    return (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))


@dataclass(frozen=True)
class MiniLM:
    """all-MiniLM-L6-v2 through ONNX Runtime."""

    name = "minilm"
    key = f"{MINILM.name}@{MINILM.revision}"
    recipient = None

    def encode(self, texts: Sequence[str], progress: Progress) -> Iterator[Vectors]:
        from .minilm import MiniLMEncoder

        encoder = load_model(MINILM, ensure_model(MINILM, progress), MiniLMEncoder)
        return (unit_rows(encoder.mean_vectors(batch)) for batch in _batches(texts))


@dataclass(frozen=True)
class WordVectors:
    """The mean of a text's word vectors in spaCy's en_core_web_lg."""

    name = "spacy"
    key = SPACY_LARGE.folder
    recipient = None

    def encode(self, texts: Sequence[str], progress: Progress) -> Iterator[Vectors]:
        nlp = load_pipeline(SPACY_LARGE, progress, lemmas=True)  # The classic method's copy.
        return (unit_rows(mean_word_vectors(nlp, batch)) for batch in _batches(texts))


@dataclass(frozen=True)
class SentenceTransformer:
    """A sentence-transformers model, by its name on the Hugging Face Hub or its folder."""

    name: str
    recipient = None

    @property
    def key(self) -> str:
        folder = Path(self.name)
        if not folder.is_dir():
            return f"sentence-transformers {self.name}"
        # A model in a folder may be trained further under the same name.
        changed = max((file.stat().st_mtime_ns for file in folder.rglob("*")), default=0)
        return f"sentence-transformers {folder.resolve()} {changed}"

    def encode(self, texts: Sequence[str], progress: Progress) -> Iterator[Vectors]:
        progress(f"Downloading or loading {self.name}", 0.0)
        model = _transformers.get(self.key, lambda: _load_transformer(self.name))
        for batch in _batches(texts):
            yield unit_rows(np.asarray(model.encode(list(batch), show_progress_bar=False)))


def _load_transformer(name: str) -> Any:
    try:
        import sentence_transformers
    except ImportError as error:
        raise ModelError(
            f'{name} needs the models extra; in Slantwise\'s folder, run `pip install ".[models]"`.'
        ) from error
    try:
        return sentence_transformers.SentenceTransformer(
            name, trust_remote_code=False, model_kwargs={"use_safetensors": True}
        )
    except Exception as error:  # The Hub, the tokenizer and torch share no narrower base class.
        raise ModelError(
            f"The model {name} could not be loaded; check its name and the connection. "
            "It must have safetensors weights and need no code of its own."
        ) from error
