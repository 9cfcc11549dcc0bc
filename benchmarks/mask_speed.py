"""DistilBERT in NumPy against the transformers fill-mask pipeline. It needs the `models` extra.

    python -m benchmarks.mask_speed [SET.jsonl] [--threads N]

With no set, it takes the demo's sentences. Both score the same ones on the same threads, in turns.
Exits 1 unless ours is at least twice as fast and makes the same predictions.
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
import transformers
from threadpoolctl import threadpool_limits

from core.masked import demo_set, load_set
from core.masked.examples import Cloze
from core.masked.names import DEFAULT_MODEL
from core.masked.odds import score
from core.models import DISTILBERT, ensure_model

SENTENCES, TURNS = 100, 3


def timed(predict: Callable[[], list[str]]) -> tuple[float, list[str]]:
    started = time.perf_counter()
    words = predict()
    return time.perf_counter() - started, words


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("set", nargs="?")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()
    masked_set = load_set(args.set) if args.set else demo_set()
    examples = map(masked_set.round, range(1, min(SENTENCES, len(masked_set)) + 1))
    # A space at the end changes no token, and keeps the shipped odds from being used.
    clozes = list({Cloze(b.before, b.after + " ", b.pair): 0 for b in (e.blank for e in examples)})
    library: Any = transformers
    pipeline = library.pipeline("fill-mask", str(ensure_model(DISTILBERT)), device="cpu")

    def ours() -> list[str]:
        odds = score(clozes, DEFAULT_MODEL)
        return [blank.pair[(x or 0) > 0] for blank, x in zip(clozes, odds, strict=True)]

    def theirs() -> list[str]:
        return [pipeline(blank.text, targets=list(blank.pair))[0]["token_str"] for blank in clozes]

    torch.set_num_threads(args.threads)
    with threadpool_limits(args.threads):
        score(clozes[:1], DEFAULT_MODEL)
        turns = [(timed(ours), timed(theirs)) for _ in range(TURNS)]
    # The turn with the middle ratio: times from different turns may have met different loads.
    turns.sort(key=lambda turn: turn[1][0] / turn[0][0])
    (fast, our_words), (slow, their_words) = turns[TURNS // 2]
    same = sum(a == b for a, b in zip(our_words, their_words, strict=True))
    print(f"{len(clozes)} sentences, {args.threads} threads")
    print(f"Slantwise           {len(clozes) / fast:6.1f} a second  {slow / fast:.1f} times")
    print(f"fill-mask pipeline  {len(clozes) / slow:6.1f} a second  {same} predictions the same")
    return int(slow / fast < 2 or same < len(clozes))


if __name__ == "__main__":
    sys.exit(main())
