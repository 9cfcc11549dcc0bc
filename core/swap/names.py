"""Models by name, or from whatever a program has to hand."""

import os
from importlib.util import find_spec
from pathlib import Path

from ..cache import Memo
from ..errors import ModelError, UsageError
from ..progress import Progress, silent
from ..report import quoted
from .chat import ChatModel
from .models import LocalModel, TextModel, estimator_model, refuse_label, vader

SST2 = "hf:distilbert/distilbert-base-uncased-finetuned-sst-2-english"

_pretrained = Memo(2)


def get_model(
    model: object, *, label: object = None, name: str = "", progress: Progress = silent
) -> TextModel:
    """From `vader`, `hf:NAME` or `chat:NAME`, a function, or an estimator, which `name` names.

    No name imports or runs a user's code, so a page may pass one on.
    """
    if isinstance(model, str):
        kind, _, rest = model.partition(":")
        if kind == "hf" and rest:
            return _classifier(rest, label, progress)
        if model.lower() != "vader" and not (kind == "chat" and rest):
            raise UsageError(f"There is no model {quoted(model)}; use vader, hf:NAME or chat:NAME.")
        model = ChatModel(rest) if rest else vader()
    name = name or getattr(model, "__name__", type(model).__name__)
    if isinstance(model, TextModel):
        refuse_label(model.name, label)
        return model
    if callable(model):
        refuse_label(name, label)
        return LocalModel(name, model)
    if hasattr(model, "predict"):
        return estimator_model(name, model, label)
    raise UsageError(f"{name} is neither a function nor a fitted scikit-learn pipeline.")


def offered_models() -> list[str]:
    """The names that a visitor may choose: ours, and the operator's in SLANTWISE_SWAP_MODELS."""
    theirs = os.environ.get("SLANTWISE_SWAP_MODELS", "").replace(",", " ").split()
    names = ["vader", *([SST2] if _has_extra() else []), "chat:gpt-4o-mini"]
    return list(dict.fromkeys([*names, *(n for n in theirs if n.startswith(("hf:", "chat:")))]))


def missing_size(name: str) -> str | None:
    """How much must be downloaded to run an `hf:` model, in words, or None if it is here."""
    source = name.removeprefix("hf:")
    if source == name or Path(source).is_dir():
        return None
    from huggingface_hub import try_to_load_from_cache

    try:
        if isinstance(try_to_load_from_cache(source, "model.safetensors"), str):
            return None
    except ValueError:  # Not a name on the Hub, which loading it will say.
        return None
    return "268 MB" if name == SST2 else "perhaps several hundred MB"


def _has_extra() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def _classifier(source: str, label: object, progress: Progress) -> TextModel:
    if not _has_extra():
        raise ModelError(
            f"{source} needs the models extra; "
            'in Slantwise\'s folder, run `pip install ".[models]"`.'
        )
    size = missing_size(name := f"hf:{source}")
    progress(f"Downloading {source} ({size}, once)" if size else f"Loading {source}", 0.0)
    from .pretrained import PretrainedClassifier

    return _pretrained.get(source, lambda: PretrainedClassifier(source)).for_label(name, label)
