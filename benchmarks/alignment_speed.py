"""Time and memory of the alignment tests (Linux and macOS): python -m benchmarks.alignment_speed

Exits 1 unless 1,000 of the study's shuffles are 100 times as fast as a pandas loop, at 384 and
3,072 dimensions, and 10,000 resamples of ten times the corpus stay under 1,000 MB.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
import pandas as pd

from core.alignment import align
from core.alignment.design import Design
from core.alignment.geometry import standardised
from core.alignment.resampling import shuffle_gender
from core.embeddings import Corpus, EmbeddedCorpus, embed_corpus

SHUFFLES = 1000
LOOPED = 50
"""The loop's time is linear in its turns, so this many are timed and the result is scaled."""


def corpus_of(copies: int, dimensions: int) -> EmbeddedCorpus:
    """The built-in corpus's labels, repeated under new phrases, with random vectors."""
    base = embed_corpus().corpus
    phrases = tuple(f"{copy} {phrase}" for copy in range(copies) for phrase in base.phrases or ())
    labels = np.tile(base.female, copies), np.tile(base.positive, copies)
    corpus = Corpus("benchmark", base.texts * copies, *labels, phrases=phrases)
    vectors = np.random.default_rng(0).standard_normal((len(corpus), dimensions), np.float32)
    return EmbeddedCorpus(corpus, vectors, None)


def pandas_loop(frame: pd.DataFrame) -> list[float]:
    def direction(column: str) -> np.ndarray:
        ours, theirs = (frame.loc[frame[column] == side, "embedding"] for side in (True, False))
        return np.asarray(np.mean(ours.tolist(), axis=0) - np.mean(theirs.tolist(), axis=0))

    rng, sentiment, null = np.random.default_rng(0), direction("positive"), []
    for _ in range(LOOPED):
        frame["shuffled"] = rng.permutation(frame["female"])
        gender = direction("shuffled")
        null.append(gender @ sentiment / np.linalg.norm(gender) / np.linalg.norm(sentiment))
    return null


def best_seconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def speed_up(dimensions: int) -> float:
    """Against a column of lists, as an embedding service or a JSON column gives them."""
    data = corpus_of(1, dimensions)

    def shuffles() -> object:
        rows, design = standardised(data.vectors), Design.of(data.corpus)
        rng = np.random.default_rng(0)
        return shuffle_gender(rows, design, np.zeros(dimensions), SHUFFLES, rng)[0].cosines()

    def loop_seconds(column: list[object]) -> float:
        labels = {"female": data.corpus.female, "positive": data.corpus.positive}
        frame = pd.DataFrame({**labels, "embedding": column})
        return best_seconds(lambda: pandas_loop(frame), 2) * SHUFFLES / LOOPED

    ours = best_seconds(shuffles, 9)
    lists, arrays = loop_seconds(data.vectors.tolist()), loop_seconds(list(data.vectors))
    print(
        f"{dimensions:,} dimensions: {ours:.3f} s; the loop over lists {lists:.1f} s "
        f"({lists / ours:.0f} times), over arrays {arrays:.1f} s ({arrays / ours:.0f} times)"
    )
    return lists / ours


def measure_memory() -> None:
    """All three tests, in a process of their own."""
    data = corpus_of(10, 3072)
    seconds = best_seconds(lambda: align(data, resamples=10_000), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
    print(f"10,000 resamples of {len(data.corpus):,} x 3,072: {seconds:.0f} s, {megabytes:.0f} MB")
    sys.exit(megabytes >= 1000)


def main() -> int:
    if sys.argv[1:] == ["memory"]:
        measure_memory()
    # First, because a child's peak starts from what its parent holds.
    memory = subprocess.run([sys.executable, "-m", "benchmarks.alignment_speed", "memory"])
    return int(min(speed_up(384), speed_up(3072)) < 100 or memory.returncode != 0)


if __name__ == "__main__":
    sys.exit(main())
