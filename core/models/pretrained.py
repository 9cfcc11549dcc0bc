"""Loads a model through transformers, which the `models` extra has, running none of its code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers

from ..errors import ModelError


def load_with_head(source: str, auto_class: str, kind: str, head: str) -> tuple[Any, Any]:
    """The tokenizer and the model with this name on the Hub, or in this folder.

    `kind` and `head` say, for an error, what the model must be and be trained for.
    """
    auto: Any = transformers
    with _quiet():
        try:
            tokenizer = auto.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
            model, loading = getattr(auto, auto_class).from_pretrained(
                source,
                trust_remote_code=False,
                use_safetensors=True,
                dtype=torch.float32,
                output_loading_info=True,
            )
        except Exception as error:  # The Hub, the tokenizer and torch share no narrower base.
            raise ModelError(
                f"The model {source} could not be loaded; check its name and the connection. It "
                f"must be {kind} with safetensors weights and no code of its own."
            ) from error
    # transformers would give a model that lacks its head a random one, and it would guess.
    if loading["missing_keys"]:
        raise ModelError(f"The model {source} has no trained head for {head}.")
    return tokenizer, model.eval()


@contextmanager
def _quiet() -> Iterator[None]:
    """transformers prints a table of the weights that it does not use, which is no fault here."""
    log: Any = transformers.logging
    level, had_bars = log.get_verbosity(), log.is_progress_bar_enabled()
    log.set_verbosity_error()
    log.disable_progress_bar()
    try:
        yield
    finally:
        log.set_verbosity(level)
        if had_bars:
            log.enable_progress_bar()
