"""The all-MiniLM-L6-v2 encoder, run through ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..models.tokenizer import length_batches, load_tokenizer
from .embedder import Vectors

WIDTH = 384
_BATCH_TOKENS = 512


class MiniLMEncoder:
    """The model in `folder`. Texts are cut at 128 tokens."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime  # Here, so that `load_model` explains a failure.

        self._tokenizer = load_tokenizer(folder / "tokenizer.json")
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            folder / "onnx/model.onnx", options, ["CPUExecutionProvider"]
        )

    def mean_vectors(self, texts: Sequence[str]) -> Vectors:
        """The mean of each text's token vectors, not scaled to unit length."""
        rows = [self._tokenizer(text) for text in texts]
        vectors = np.empty((len(rows), WIDTH), np.float32)
        for batch in length_batches(rows, _BATCH_TOKENS):
            width = len(rows[batch[0]])
            ids = np.array([rows[i] + [0] * (width - len(rows[i])) for i in batch], np.int64)
            mask = (ids > 0).astype(np.int64)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            [states] = self._session.run(None, inputs)
            vectors[batch] = (states * mask[..., None]).sum(1) / mask.sum(1, keepdims=True)
        return vectors
