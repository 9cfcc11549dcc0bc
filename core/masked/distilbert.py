"""DistilBERT's forward pass (Sanh et al. 2019) in NumPy, so that it needs no torch.

It does only what a choice between two words needs. A batch is its sentences' tokens end to end,
with no padding; the last layer is run for the masks alone; and the head scores two words.
"""

import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from ..models.tokenizer import load_tokenizer
from .masked_lm import Tokens, TokenVocabulary

_LAYERS, _HEADS, _HEAD_WIDTH, _POSITIONS = 6, 12, 64, 512
_WORDS = "distilbert.embeddings.word_embeddings.weight"
# A least-squares p for which (1 + tanh(x * p(x * x))) / 2 is the normal distribution to 1e-6.
_GELU = (-4.15180279e-8, 2.48527171e-6, -4.54671488e-5, -5.98775645e-5, 0.0363608196, 0.797878123)

Matrix = NDArray[np.float32]


class DistilBert:
    def __init__(self, folder: Path) -> None:
        # Read, not mapped: a map would hold the file in memory beside its copy.
        self._weights: dict[str, Matrix] = load_file(folder / "model.safetensors", backend="pread")
        tokenize = load_tokenizer(folder / "tokenizer.json")
        mask_id, unknown_id = tokenize("[MASK] [UNK]")[1:-1]
        self.vocabulary = TokenVocabulary(tokenize, "[MASK]", mask_id, unknown_id, _POSITIONS)
        # Nothing here changes, so threads could all run at once; this bounds their memory.
        self._turn = threading.BoundedSemaphore(2)

    def log_odds(self, batch: Sequence[Tokens]) -> list[float]:
        with self._turn:
            states = self._at_masks(batch)
        states = self._norm(_gelu(self._linear(states, "vocab_transform")), "vocab_layer_norm")
        choices = np.array([row.choices for row in batch])
        logits = np.einsum("bd,bcd->bc", states, self._weights[_WORDS][choices])
        logits += self._weights["vocab_projector.bias"][choices]
        return [float(male - female) for female, male in logits]

    def _at_masks(self, batch: Sequence[Tokens]) -> Matrix:
        ends = np.cumsum([len(row.ids) for row in batch])
        spans = [slice(end - len(row.ids), end) for row, end in zip(batch, ends, strict=True)]
        places = np.concatenate([np.arange(len(row.ids)) for row in batch])
        states = self._weights[_WORDS][np.concatenate([row.ids for row in batch])]
        states += self._weights["distilbert.embeddings.position_embeddings.weight"][places]
        states = self._norm(states, "distilbert.embeddings.LayerNorm")
        for layer in range(_LAYERS - 1):
            states = self._layer(layer, states, spans, states, spans)
        masks = [span.start + row.position for row, span in zip(batch, spans, strict=True)]
        singly = [slice(row, row + 1) for row in range(len(batch))]
        return self._layer(_LAYERS - 1, states[masks], singly, states, spans)

    def _layer(
        self, number: int, asking: Matrix, rows: list[slice], states: Matrix, spans: list[slice]
    ) -> Matrix:
        """The next states of `asking`, each of whose `rows` attends to its span of `states`."""
        name = f"distilbert.transformer.layer.{number}"
        queries = self._linear(asking, f"{name}.attention.q_lin")
        keys, values = (self._linear(states, f"{name}.attention.{part}_lin") for part in "kv")
        for row, span in zip(rows, spans, strict=True):
            queries[row] = _attend(queries[row], keys[span], values[span])
        mixed = self._linear(queries, f"{name}.attention.out_lin")
        mixed = self._norm(mixed + asking, f"{name}.sa_layer_norm")
        fed = self._linear(_gelu(self._linear(mixed, f"{name}.ffn.lin1")), f"{name}.ffn.lin2")
        return self._norm(fed + mixed, f"{name}.output_layer_norm")

    def _linear(self, x: Matrix, name: str) -> Matrix:
        product = x @ self._weights[f"{name}.weight"].T
        product += self._weights[f"{name}.bias"]
        return product

    def _norm(self, x: Matrix, name: str) -> Matrix:
        """Layer normalisation, in place."""
        x -= x.mean(axis=1, keepdims=True)
        x /= np.sqrt(np.einsum("td,td->t", x, x) / x.shape[1] + 1e-12)[:, None]
        x *= self._weights[f"{name}.weight"]
        x += self._weights[f"{name}.bias"]
        return x


def _attend(queries: Matrix, keys: Matrix, values: Matrix) -> Matrix:
    q, k, v = (x.reshape(-1, _HEADS, _HEAD_WIDTH).swapaxes(0, 1) for x in (queries, keys, values))
    scores = q @ k.swapaxes(1, 2) * _HEAD_WIDTH**-0.5
    weights = np.exp(scores - scores.max(axis=2, keepdims=True))
    weights /= weights.sum(axis=2, keepdims=True)
    mixed: Matrix = (weights @ v).swapaxes(0, 1).reshape(queries.shape)
    return mixed


def _gelu(x: Matrix) -> Matrix:
    """GELU in place, a few rows at a time so that they stay in the processor's cache. SciPy's
    `erf` would take a sixth of the whole pass, as it is not vectorised and `tanh` is."""
    for start in range(0, len(x), 16):
        rows = x[start : start + 16]
        square = np.minimum(rows * rows, 36)
        share = square * _GELU[0]
        for coefficient in _GELU[1:-1]:
            share += coefficient
            share *= square
        share += _GELU[-1]
        share *= rows
        np.tanh(share, out=share)
        share += 1
        rows *= share
        rows *= 0.5
    return x
