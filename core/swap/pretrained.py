"""Any text classifier that transformers can load. It needs the `models` extra."""

import threading
from typing import Any

import torch

from ..models.pretrained import load_with_head
from .models import LocalModel, class_index

_POSITIONS = 512


class PretrainedClassifier:
    """The model with a name on the Hub, or in a folder."""

    def __init__(self, source: str) -> None:
        self.tokenizer, self.model = load_with_head(
            source, "AutoModelForSequenceClassification", "a text classifier", "classifying text"
        )
        self._lock = threading.Lock()  # A tokenizer keeps its padding settings between calls.

    def for_label(self, name: str, label: object) -> LocalModel:
        """Its score is that class's probability, or a regression's own number."""
        config = self.model.config
        classes = [config.id2label[at] for at in range(config.num_labels)]
        at = class_index(name, classes, label)
        is_regression = config.problem_type == "regression"
        is_exclusive = len(classes) > 1 and config.problem_type != "multi_label_classification"

        def scores(texts: list[str]) -> Any:
            logits = self._logits(texts)
            if not is_regression:
                logits = logits.softmax(-1) if is_exclusive else logits.sigmoid()
            return logits[:, at].tolist()

        batch = 32 if self._pads else 1
        return LocalModel(
            name, scores, None if is_regression else 0.5, {"label": classes[at]}, batch
        )

    @property
    def _pads(self) -> bool:
        return None not in (self.tokenizer.pad_token, self.model.config.pad_token_id)

    def _logits(self, texts: list[str]) -> Any:
        longest = self.tokenizer.model_max_length
        if longest > 1_000_000:  # The tokenizer does not know.
            longest = getattr(self.model.config, "max_position_embeddings", _POSITIONS) - 2
        with self._lock, torch.inference_mode():
            inputs = self.tokenizer(
                texts, padding=self._pads, truncation=True, max_length=longest, return_tensors="pt"
            )
            return self.model(**inputs).logits.double()
