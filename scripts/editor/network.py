"""The encoder in PyTorch: a pretrained model's lower layers, low-rank updates, and two heads."""

from collections.abc import Sequence
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from torch.nn import functional
from transformers import AutoModel

from core.prose.editor.windows import Window

from .targets import KINDS, MAYBE, UNKNOWN, Target

RANK, SCALE = 16, 2
MAYBE_WEIGHT, KIND_WEIGHT, CUE_WEIGHT = 0.5, 0.3, 0.6


class Network(torch.nn.Module):  # type: ignore[misc]
    """Keeps the first `layers` layers, and trains all but the first `frozen` (LoRA, Hu et al.)."""

    def __init__(self, model: Path | str, layers: int, frozen: int) -> None:
        super().__init__()
        encoder = AutoModel.from_pretrained(
            model,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        trained = "|".join(map(str, range(frozen, layers)))
        names = rf"encoder\.layer\.({trained})\..*(query|key|value|dense)"
        lora = LoraConfig(r=RANK, lora_alpha=SCALE * RANK, target_modules=names)
        self.encoder = inject_adapter_in_model(lora, encoder)
        self.segment_head = torch.nn.Linear(encoder.config.hidden_size, 1 + len(KINDS))
        self.cue_head = torch.nn.Linear(encoder.config.hidden_size, 1)

    def forward(self, batch: Sequence[Window]) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits of each segment in the windows, and of each of their cues."""
        lengths = torch.tensor([len(window.ids) for window in batch])
        length, padding = int(lengths.max()), self.encoder.config.pad_token_id
        ids = torch.tensor([w.ids + [padding] * (length - len(w.ids)) for w in batch])
        states = self.encoder(ids, torch.arange(length) < lengths[:, None]).last_hidden_state
        places = [(row, place) for row, window in enumerate(batch) for place in window.places]
        shares = torch.zeros(len(places), len(batch), length)
        for at, (row, place) in enumerate(places):
            shares[at, row, place.start : place.end] = 1 / (place.end - place.start)
        flat = states.flatten(0, 1)
        cues = [row * length + cue for row, place in places for cue in place.cues]
        return self.segment_head(shares.flatten(1) @ flat), self.cue_head(flat[cues])[:, 0]

    def loss(self, batch: Sequence[Window], targets: Sequence[Target]) -> torch.Tensor:
        segments, cues = self(batch)
        kinds = torch.tensor([target.kind for target in targets])
        # A sentence of ten pronouns counts for no more than a few sentences of one.
        shares = [len(target.cues) ** -0.5 for target in targets for _ in target.cues]
        return (
            _binary(segments[:, 0], [target.stereotype for target in targets]).sum()
            + KIND_WEIGHT
            * functional.cross_entropy(segments[:, 1:], kinds, ignore_index=-1, reduction="sum")
            + CUE_WEIGHT
            * _binary(cues, [cue for target in targets for cue in target.cues])
            @ torch.tensor(shares)
        )


def _binary(logits: torch.Tensor, wanted: Sequence[float]) -> torch.Tensor:
    weights = torch.tensor(
        [{MAYBE: MAYBE_WEIGHT, UNKNOWN: 0.0}.get(value, 1.0) for value in wanted]
    )
    return functional.binary_cross_entropy_with_logits(
        logits, torch.tensor(wanted).clamp(0, 1), weights, reduction="none"
    )
