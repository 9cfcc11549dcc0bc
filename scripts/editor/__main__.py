"""Rebuilds the editor method's three stored models from the labels and the written text.

    pip install -r requirements-train.txt
    python -m scripts.editor POOL CHECKPOINTS

An interrupted run goes on from the folder CHECKPOINTS. Runs are seeded, but arithmetic differs
between processors, so another machine gives slightly different weights.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch

from core.models import ROBERTA, ensure_model
from core.models.tokenizer import load_tokenizer
from core.prose.editor.encoder import LAYERS, Encoder
from core.prose.editor.weights import FORMAT, Stage, load_weights, weights_path

from .calibrate import fit_calibration, labelled_rows, listed_precision
from .network import Network
from .pool import read_pool, read_posts
from .train_encoder import fit, in_context, lone_sentences, trained_weights
from .train_screen import fit_screen
from .written import corpus_work, fingerprint, read_corpus, read_passages

FROZEN_LAYERS, POSTS = 2, 1_000
LONE_RATE, CONTEXT_RATES = 5e-4, (4e-4, 4e-4, 3e-4)


def store(stage: Stage, fitted: dict[str, Any]) -> None:
    np.savez_compressed(weights_path(stage), format=FORMAT, data=fingerprint(), **fitted)
    load_weights.cache_clear()


def main(pool: Path, checkpoints: Path) -> None:
    checkpoints.mkdir(parents=True, exist_ok=True)
    real, written, posts = read_pool(pool), read_passages(), read_posts(pool, POSTS)
    corpus = corpus_work(row for row in read_corpus() if not row.is_held_out)
    store("screen", fit_screen([w for w in (*real, corpus, *written) if not w.is_held_out]))

    folder = ensure_model(ROBERTA)
    tokenize = load_tokenizer(folder / "tokenizer.json")
    torch.manual_seed(0)
    network = Network(folder, LAYERS, FROZEN_LAYERS)
    fit(network, lone_sentences(posts, tokenize), LONE_RATE, checkpoints / "lone.pt")
    training = [work for work in real if not work.is_held_out]
    for seed, rate in enumerate(CONTEXT_RATES, 1):
        steps = in_context(training, posts, tokenize, seed)
        fit(network, steps, rate, checkpoints / f"context-{seed}.pt")
    store("encoder", trained_weights(network, tokenize))

    read, held_out = Encoder(folder).read, [w for w in (*real, *written) if w.is_held_out]
    fitted = fit_calibration(row for work in held_out for row in labelled_rows(work, read))
    store("calibration", fitted | {"listed": listed_precision(real)})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
