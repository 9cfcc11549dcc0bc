"""Masked language models by name. Each is loaded once and shared between threads."""

from __future__ import annotations

import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..cache import Memo
from ..errors import ModelError, UsageError
from ..models import DISTILBERT, ROBERTA, download_size, ensure_model, find_model, load_model
from ..progress import Progress, silent
from .masked_lm import MaskedLM

if TYPE_CHECKING:
    from .pretrained import Pretrained

DEFAULT_MODEL = "distilbert"

_ALIASES = {
    "distilbert-base-uncased": DEFAULT_MODEL,
    DISTILBERT.name: DEFAULT_MODEL,
    "bert": "google-bert/bert-base-uncased",
    "roberta": ROBERTA.name,
}
_SIZES = {_ALIASES["bert"]: "440 MB", ROBERTA.name: download_size(ROBERTA)}
_pretrained = Memo(2)


def model_name(name: str) -> str:
    """The name that exports record.

    >>> model_name("RoBERTa"), model_name("distilbert/distilbert-base-uncased")
    ('FacebookAI/roberta-base', 'distilbert')
    """
    if not name.strip():
        raise UsageError("The model's name is empty; use distilbert, OWNER/MODEL or a folder.")
    return DEFAULT_MODEL if name.lower() == DEFAULT_MODEL else _ALIASES.get(name.lower(), name)


def has_extra() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def offered_models() -> list[str]:
    """The names that a visitor may choose: ours, and the operator's in SLANTWISE_MASKED_MODELS."""
    theirs = os.environ.get("SLANTWISE_MASKED_MODELS", "").replace(",", " ").split()
    ours = [DEFAULT_MODEL, *(_SIZES if has_extra() else ())]
    return list(dict.fromkeys(map(model_name, ours + theirs)))


def missing_size(name: str) -> str | None:
    """How much must be downloaded to run this model, in words, or None if it is here."""
    if name == DEFAULT_MODEL:
        return None if find_model(DISTILBERT) else download_size(DISTILBERT)
    if Path(name).is_dir() or not has_extra():
        return None
    from huggingface_hub import try_to_load_from_cache

    try:
        if isinstance(try_to_load_from_cache(name, "model.safetensors"), str):
            return None
    except ValueError:  # Not a name on the Hub, which loading it will say.
        return None
    return _SIZES.get(name, "perhaps several hundred MB")


def load_masked_lm(name: str, progress: Progress = silent) -> MaskedLM:
    if name != DEFAULT_MODEL:
        return load_pretrained(name, progress)
    from .distilbert import DistilBert

    folder = ensure_model(DISTILBERT, progress)
    progress("Loading DistilBERT", 0.0)
    return load_model(DISTILBERT, folder, DistilBert)


def load_pretrained(name: str, progress: Progress = silent) -> Pretrained:
    """The model in torch, which gradients need."""
    if not has_extra():
        raise ModelError(
            f"{'GRADIEND' if name == DEFAULT_MODEL else name} needs the models extra; "
            'in Slantwise\'s folder, run `pip install ".[models]"`.'
        )
    source = str(ensure_model(DISTILBERT, progress)) if name == DEFAULT_MODEL else name
    size = missing_size(name)
    progress(f"Downloading {name} ({size}, once)" if size else f"Loading {name}", 0.0)
    from .pretrained import Pretrained

    return _pretrained.get(source, lambda: Pretrained(source))
