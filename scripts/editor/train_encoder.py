"""Fine-tunes the encoder: first on lone sentences, then on real text in its context."""

import random
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from core.prose.editor.calibration import Floats
from core.prose.editor.scoring import SCREEN_LOGITS
from core.prose.editor.screen import screen
from core.prose.editor.windows import Window, windows

from .network import SCALE, Network
from .pool import Work
from .targets import MAYBE, Target, targets
from .written import corpus_work, probe_work, read_corpus, read_passages, varied

BATCH_TOKENS, CHECKPOINT_STEPS = 768, 100
REPLAYED = 2_400

Example = tuple[Window, list[Target]]


def examples(
    work: Work, wanted: Mapping[int, Target], tokenize: Callable[[str], list[int]]
) -> list[Example]:
    return [
        (window, [wanted[place.segment] for place in window.places])
        for window in windows(work.segments, sorted(wanted), tokenize)
    ]


def batches(rows: Iterable[Example], rng: random.Random) -> list[list[Example]]:
    """Examples of like length together, so that little is padding."""
    groups: list[list[Example]] = [[]]
    for row in sorted(rows, key=lambda row: len(row[0].ids) + rng.random()):
        if (len(groups[-1]) + 1) * len(row[0].ids) > BATCH_TOKENS:
            groups.append([])
        groups[-1].append(row)
    rng.shuffle(groups)
    return groups


def fit(network: Network, steps: Sequence[list[Example]], rate: float, checkpoint: Path) -> None:
    """Take the steps, or those that `checkpoint` has not reached."""
    trained = {name: p for name, p in network.named_parameters() if p.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), rate, weight_decay=0.01, fused=True)
    done, losses = 0, []
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    for step, batch in enumerate(steps[done:], done + 1):
        optimizer.param_groups[0]["lr"] = rate * min(step / 40, 1 - (step - 1) / len(steps))
        loss = network.loss([row[0] for row in batch], [t for row in batch for t in row[1]])
        optimizer.zero_grad()
        (loss / 16).backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        losses.append(loss.item() / sum(len(row[1]) for row in batch))
        if step % CHECKPOINT_STEPS == 0 or step == len(steps):
            state = {"weights": trained, "optimizer": optimizer.state_dict(), "done": step}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            mean = sum(losses) / len(losses)
            print(f"{checkpoint.stem}: {step} of {len(steps)}, loss {mean:.3f}", file=sys.stderr)
            losses = []


def lone_sentences(posts: Work, tokenize: Callable[[str], list[int]]) -> list[list[Example]]:
    """The first phase: one pass over the written corpus, less its easiest rows, and the posts."""
    rng = random.Random(0)
    rows = [
        varied(row, rng)
        for row in read_corpus()
        if not row.is_held_out and (row.kind != "particular" or rng.random() < 0.6)
    ]
    works = (corpus_work(rows), posts)
    return batches((row for work in works for row in examples(work, targets(work), tokenize)), rng)


def _share(target: Target, screened: Floats) -> float:
    """How often a labelled segment is trained on. Few clean ones would get past the screen."""
    if target.stereotype == 1:
        return 1.0
    if target.term == 1:
        return 0.6
    if target.pronoun == 1:
        return 0.3
    if MAYBE in (target.stereotype, target.term, target.pronoun):
        return 0.3
    return 0.55 if (screened > SCREEN_LOGITS).any() else 0.15


def in_context(
    works: Sequence[Work], posts: Work, tokenize: Callable[[str], list[int]], seed: int
) -> list[list[Example]]:
    """A later phase: a fresh draw of the real text, the written passages, and some of the first."""
    rng, rows = random.Random(seed), []
    for work in works:
        wanted, screened = targets(work), screen(work.segments)
        chosen = {at: t for at, t in wanted.items() if rng.random() < _share(t, screened[at])}
        rows += examples(work, chosen, tokenize)
    corpus = rng.sample([row for row in read_corpus() if not row.is_held_out], REPLAYED)
    written = [work for work in read_passages() if not work.is_held_out]
    for work in (corpus_work(varied(row, rng) for row in corpus), *written):
        rows += examples(work, targets(work), tokenize)
    rows += rng.sample(examples(posts, targets(posts), tokenize), REPLAYED // 8)
    return batches(rows, rng)


def _input_peaks(network: Network, tokenize: Callable[[str], list[int]]) -> dict[str, Any]:
    """The largest input to each channel of each matrix, by which they are scaled to 8 bits."""
    peaks: dict[str, Any] = {}

    def note(name: str, _: object, inputs: Sequence[torch.Tensor]) -> None:
        peaks[name] = np.maximum(peaks.get(name, 1e-3), inputs[0].abs().amax((0, 1)).numpy())

    hooks = [
        module.register_forward_pre_hook(partial(note, f"roberta.{name}.peaks"))
        for name, module in network.encoder.named_modules()
        if name.endswith(("query", "key", "value", "dense"))
    ]
    with torch.no_grad():
        for work in read_passages()[::15]:
            for window, _ in examples(work, targets(work), tokenize):
                network([window])
    for hook in hooks:
        hook.remove()
    return peaks


def trained_weights(network: Network, tokenize: Callable[[str], list[int]]) -> dict[str, Any]:
    """The updates and heads, with PyTorch's answers to some windows for a test to check."""
    stored = _input_peaks(network, tokenize)
    for name, parameter in network.named_parameters():
        module, _, factor = name.removeprefix("encoder.").partition(".lora_")
        if factor.startswith("A"):
            stored[f"roberta.{module}.weight.down"] = parameter.detach().half().numpy()
        elif factor:
            stored[f"roberta.{module}.weight.up"] = (SCALE * parameter).detach().half().numpy()
        elif parameter.requires_grad:
            stored[name] = parameter.detach().numpy()
    probe = probe_work()
    with torch.no_grad():
        segments, cues = network([row[0] for row in examples(probe, targets(probe), tokenize)])
    return stored | {"probe_segments": segments.numpy(), "probe_cues": cues.numpy()}
