"""Text to vectors, and the labelled corpus that the alignment and skew analyses share."""

from .corpus import (
    BUILTIN_CORPORA,
    Corpus,
    EmbeddedCorpus,
    builtin_corpus,
    embed_corpus,
    wide_corpus,
)
from .corpus_table import (
    MAX_ROWS,
    MEANINGS,
    OTHERS,
    SKIP,
    NoColumnError,
    UnclearValueError,
    corpus_csv,
    read_corpus,
    usual_columns,
    usual_meanings,
)
from .embed import embed, unembedded
from .embedder import Embedder, Vectors
from .names import DEFAULT_EMBEDDER, get_embedder, offered_embedders

__all__ = ["Corpus", "EmbeddedCorpus", "Embedder", "builtin_corpus", "embed", "embed_corpus"]
__all__ += ["get_embedder", "read_corpus", "wide_corpus"]
