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
from .service import RefusedError, Service, default_url
from .sources import hub_api, hub_file
from .store import download_size, ensure_model, find_model, load_model, prefetch
