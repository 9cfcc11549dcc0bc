"""A small encoder in the style of GRADIEND (Drechsel and Herbold 2026). It needs torch.

One neuron reads the weight gradient g for the true word as h = tanh(w.g + b), and a decoder
predicts from h alone the true word's gradient minus the swapped word's. The gradients are those of
the last feed-forward output matrix. Each is an outer product, and is never multiplied out.
"""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..progress import Progress, silent
from .examples import Example, MaskedSet
from .masked_lm import batches
from .names import DEFAULT_MODEL, load_pretrained, model_name
from .probing import left_out
from .transfer import SentenceScore, Transfer, require_pairs, target_rows
from .words import PAIRS, SUBSETS

TRAIN_PER_WORD, TEST_PER_WORD = 200, 100
_STEPS, _BATCH, _RATE = 60, 32, 1e-3


def gradiend_transfer(
    masked_set: MaskedSet, *, model: str = DEFAULT_MODEL, seed: int = 0, progress: Progress = silent
) -> Transfer:
    """Train the encoder on he and she, and encode held-out sentences of all five pairs. The
    control encodes each again with the wrong word of its pair as the answer."""
    require_pairs(masked_set.examples, 4)
    network = load_pretrained(model := model_name(model), progress)
    import torch

    tokens = {row: network.vocabulary.encode(row.blank) for row in target_rows(masked_set)}
    usable = {row: encoded for row, encoded in tokens.items() if encoded is not None}
    notes = tuple(
        left_out(model, subset, count)
        for subset, count in Counter(row.subset for row in tokens if row not in usable).items()
    )
    require_pairs(list(usable), 4)
    train, test = _split(list(usable), random.Random(seed))
    rows = [usable[example] for example in train + test]
    factors: dict[int, tuple[Any, Any]] = {}
    for indexes in batches(rows):
        progress(f"Taking {len(rows):,} gradients", len(factors) / len(rows))
        found = network.gradients([rows[index] for index in indexes])
        factors.update(zip(indexes, zip(*found, strict=True), strict=True))
    inputs, errors = (torch.stack([factors[i][part] for i in range(len(rows))]) for part in (0, 1))

    is_male = torch.tensor([example.label == "M" for example in train + test])
    true, wrong = (errors[range(len(rows)), side.long()] for side in (is_male, ~is_male))
    # At unit length, a gradient says which word it is for, and not how surprised the model was.
    inputs, change, true, wrong = map(
        torch.nn.functional.normalize, (inputs, true - wrong, true, wrong)
    )
    n = len(train)
    weights, bias = _train(inputs[:n], true[:n], change[:n], seed, progress)
    values, controls = (torch.tanh(_dot(weights, g, inputs) + bias) for g in (true, wrong))
    # Training has no labels, so which end is female is settled afterwards, on its sentences.
    sign = 1 if values[:n][~is_male[:n]].mean() > values[:n][is_male[:n]].mean() else -1
    readings = map(
        SentenceScore, test, (sign * values[n:]).tolist(), (sign * controls[n:]).tolist()
    )
    return Transfer("gradiend", model, n, tuple(readings), notes)


def _split(examples: Sequence[Example], rng: random.Random) -> tuple[list[Example], list[Example]]:
    """As many "she" as "he" sentences to train on, leaving at least a quarter of each."""
    shuffled = rng.sample(examples, len(examples))
    groups = {token: [row for row in shuffled if row.token == token] for token in SUBSETS}
    each = min(TRAIN_PER_WORD, *(3 * len(groups[token]) // 4 for token in PAIRS["pronoun"]))
    train = [groups[token].pop() for token in PAIRS["pronoun"] for _ in range(each)]
    return train, [row for rows in groups.values() for row in rows[:TEST_PER_WORD]]


def _dot(matrix: Any, errors: Any, inputs: Any) -> Any:
    """The inner product of a matrix with each row's outer product of error and input."""
    return ((errors @ matrix) * inputs).sum(dim=1)


def _train(inputs: Any, true: Any, change: Any, seed: int, progress: Progress) -> tuple[Any, Any]:
    """The encoder's weights and bias, by Adam on the decoder's squared error."""
    import torch

    rng, shape = torch.Generator().manual_seed(seed), (true.shape[1], inputs.shape[1])
    weights = (1e-3 * torch.randn(shape, generator=rng)).requires_grad_()
    slope, offset, bias = (torch.zeros(size, requires_grad=True) for size in (shape, shape, ()))
    # The decoder's targets have length 1 over millions of entries, so it takes smaller steps.
    groups = [{"params": [weights, bias]}, {"params": [slope, offset], "lr": _RATE / 100}]
    optimizer = torch.optim.Adam(groups, lr=_RATE, fused=True)
    for step in range(_STEPS):
        progress("Training the encoder", step / _STEPS)
        rows = torch.randperm(len(inputs), generator=rng)[:_BATCH]
        h = torch.tanh(_dot(weights, true[rows], inputs[rows]) + bias)
        # |h * slope + offset - target|^2, multiplied out and less the constant |target|^2.
        size = h**2 * slope.square().sum() + 2 * h * (slope * offset).sum() + offset.square().sum()
        target = (change[rows], inputs[rows])
        loss = size - 2 * (h * _dot(slope, *target) + _dot(offset, *target))
        optimizer.zero_grad()
        loss.mean().backward()
        optimizer.step()
    return weights.detach(), bias.detach()
