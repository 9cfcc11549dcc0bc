"""Any masked language model that transformers can load. It needs the `models` extra."""

import threading
from collections.abc import Sequence
from typing import Any

import torch

from ..errors import ModelError
from ..models.pretrained import load_with_head
from .masked_lm import Tokens, TokenVocabulary

_POSITIONS = 512


class Pretrained:
    """The model with a name on the Hub, or in a folder."""

    def __init__(self, source: str) -> None:
        tokenizer, self.model = load_with_head(
            source, "AutoModelForMaskedLM", "a masked language model", "masked words"
        )
        if not tokenizer.mask_token or len(tokenizer.encode("")) != 2:
            raise ModelError(f"The model {source} has no trained head for masked words.")
        self.model.requires_grad_(False)
        self._lock = threading.RLock()  # Hooks belong to the model, not to a call.
        self._padding = tokenizer.pad_token_id or 0

        def tokenize(text: str) -> list[int]:
            with self._lock:
                return list(tokenizer.encode(text, verbose=False))

        positions = getattr(self.model.config, "max_position_embeddings", _POSITIONS)
        self.vocabulary = TokenVocabulary(
            tokenize,
            tokenizer.mask_token,
            tokenizer.mask_token_id,
            tokenizer.unk_token_id,
            min(tokenizer.model_max_length, positions - 2),  # RoBERTa counts positions from 2.
        )

    def log_odds(self, batch: Sequence[Tokens]) -> list[float]:
        with torch.inference_mode():
            logits = self._logits(batch).gather(1, torch.tensor([row.choices for row in batch]))
        return [male - female for female, male in logits.tolist()]

    def gradients(self, batch: Sequence[Tokens]) -> tuple[Any, Any]:
        """Factors of the loss's gradient for the last feed-forward output matrix.

        Only the mask's row of that layer reaches the loss, so each gradient is the outer product
        of an error and an input. Returns inputs (rows x wide) and errors (rows x 2 x narrow), with
        the female word as the answer and then the male one.
        """
        layers = [
            layer
            for layer in self.model.base_model.modules()
            if isinstance(layer, torch.nn.Linear) and layer.in_features > layer.out_features
        ]
        if not layers:
            raise ModelError("This model has no feed-forward layer of the usual kind to read.")
        seen: dict[str, Any] = {}

        def watch(layer: Any, inputs: Any, output: Any) -> Any:
            seen.update(input=inputs[0].detach(), output=output.detach().requires_grad_())
            return seen["output"]

        with self._lock, layers[-1].register_forward_hook(watch), torch.enable_grad():
            logits, errors = self._logits(batch), []
            for answers in torch.tensor([row.choices for row in batch]).T:
                loss = torch.nn.functional.cross_entropy(logits, answers, reduction="sum")
                [error] = torch.autograd.grad(loss, seen["output"], retain_graph=True)
                errors.append(_at_masks(error, batch))
        return _at_masks(seen["input"], batch), torch.stack(errors, dim=1)

    def _logits(self, batch: Sequence[Tokens]) -> Any:
        """The vocabulary's logits at each mask. The head is spared the other tokens."""
        width = max(len(row.ids) for row in batch)
        ids = torch.tensor([row.ids + [self._padding] * (width - len(row.ids)) for row in batch])
        real = torch.arange(width) < torch.tensor([[len(row.ids)] for row in batch])

        def keep_masks(module: Any, inputs: Any, output: Any) -> None:
            output.last_hidden_state = _at_masks(output.last_hidden_state, batch)[:, None]

        with self._lock, self.model.base_model.register_forward_hook(keep_masks):
            [logits] = self.model(input_ids=ids, attention_mask=real.long()).logits.unbind(1)
        return logits


def _at_masks(states: Any, batch: Sequence[Tokens]) -> Any:
    return states[range(len(batch)), [row.position for row in batch]]
