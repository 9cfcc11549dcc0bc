"""Finds, fetches and loads pretrained models."""

from .catalog import (
    ALL_MODELS,
    DEFAULT_MODELS,
    DISTILBERT,
    EDITOR_MODELS,
    MINILM,
    ROBERTA,
    SPACY_LARGE,
    SPACY_SMALL,
)
from .sources import TIMEOUT_SECONDS, hub_url
from .store import damaged, ensure_model, find_model, prefetch

__all__ = [
    "ALL_MODELS",
    "DEFAULT_MODELS",
    "DISTILBERT",
    "EDITOR_MODELS",
    "MINILM",
    "TIMEOUT_SECONDS",
]
__all__ += ["ROBERTA", "SPACY_LARGE", "SPACY_SMALL", "damaged", "ensure_model", "find_model"]
__all__ += ["hub_url", "prefetch"]
