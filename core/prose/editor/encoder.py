"""The second stage: RoBERTa's lower layers, fine-tuned, which read a segment in its context."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from safetensors import safe_open

from ...errors import ModelError
from ...models import ROBERTA, find_model, load_model
from ...models.tokenizer import load_tokenizer
from ...progress import Progress, silent
from .segments import Segment
from .weights import load_weights
from .windows import Window, windows

if TYPE_CHECKING:
    from .roberta import Matrix

LAYERS = 8
KINDS = (
    "generalization",
    "demeaning",
    "occupation",
    "trans-nonbinary",
    "other",
    "criticism",
    "fact",
)

_THREADS = min(8, os.cpu_count() or 1)
_WINDOWS_A_STEP = 24 * _THREADS


class Logits(NamedTuple):
    """That a segment is a stereotype, of each of KINDS, and that each cue stands for anyone."""

    stereotype: float
    kinds: tuple[float, ...]
    cues: tuple[float, ...]


class Encoder:
    """The model in `folder`, with the trained low-rank updates added in memory."""

    def __init__(self, folder: Path) -> None:
        from .roberta import Roberta

        self._trained = trained = load_weights("encoder")
        self._tokenize = load_tokenizer(folder / "tokenizer.json")
        # Read, not mapped: a map would hold the file in memory beside its copy.
        with safe_open(folder / "model.safetensors", "numpy", backend="pread") as file:

            def weight(name: str) -> Matrix:
                name = f"roberta.{name}"
                tensor: Matrix = trained[name] if name in trained else file.get_tensor(name)
                if f"{name}.up" in trained:
                    up, down = (trained[f"{name}.{part}"] for part in ("up", "down"))
                    tensor += up.astype(np.float32) @ down.astype(np.float32)
                return tensor

            self._model = Roberta(weight, LAYERS)

    def read(
        self, segments: Sequence[Segment], chosen: Iterable[int], progress: Progress = silent
    ) -> dict[int, Logits]:
        """The logits of each of the `chosen` segments, by its index."""
        order, found = sorted(chosen), dict[int, Logits]()
        waiting = windows(segments, order, self._tokenize)
        with ThreadPoolExecutor(_THREADS) as pool:
            while step := [*islice(waiting, _WINDOWS_A_STEP)]:
                progress("Reading sentences in context", len(found) / len(order))
                for logits in pool.map(self._logits, step):
                    found.update(logits)
        return found

    def _logits(self, window: Window) -> dict[int, Logits]:
        rows = [row for place in window.places for row in range(place.start, place.end)]
        states, head, found = self._model.states(window.ids, rows), self._trained, {}
        for place in window.places:
            mean = states[place.start : place.end].mean(0)
            whole = (head["segment_head.weight"] * mean).sum(1) + head["segment_head.bias"]
            cues = (states[list(place.cues)] * head["cue_head.weight"]).sum(1) + head[
                "cue_head.bias"
            ]
            stereotype, *kinds = whole.tolist()
            found[place.segment] = Logits(stereotype, tuple(kinds), tuple(cues.tolist()))
        return found


def load_encoder(folder: Path) -> Encoder:
    return load_model(ROBERTA, folder, Encoder)


def preload_encoder() -> None:
    """Start to load the encoder, if its model is here. A failure shows when it is needed."""

    def load() -> None:
        with suppress(ModelError):
            if folder := find_model(ROBERTA):
                load_encoder(folder)

    threading.Thread(target=load).start()
