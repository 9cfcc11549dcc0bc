"""One corpus under several embedders."""

from dataclasses import dataclass, replace

from ..embeddings import Corpus, Embedder, builtin_corpus, embed_corpus, wide_corpus
from ..progress import Progress, silent
from ..resources import DATA, load_json
from .design import Scope
from .experiment import RESAMPLES, Alignment, align
from .interval import Verdict

FORMAT = 1
STORED = DATA / "lab/embedders.json"


@dataclass(frozen=True)
class Interval:
    """What a plot of intervals needs of an `Alignment`. A `stored` one ships with Slantwise."""

    name: str
    cosine: float
    low: float
    high: float
    verdict: Verdict
    stored: bool = False
    scope: Scope = "these-words"

    @classmethod
    def of(cls, name: str, result: Alignment) -> "Interval":
        return cls(
            name, result.adjusted_cosine, *result.interval, result.verdict, scope=result.scope
        )


def interval_under(
    corpus: Corpus,
    embedder: Embedder,
    *,
    resamples: int = RESAMPLES,
    seed: int = 0,
    progress: Progress = silent,
) -> Interval:
    """The corpus's texts are embedded again, even if it has vectors of its own."""
    data = embed_corpus(replace(corpus, vectors=None), embedder, progress=progress)
    return Interval.of(
        embedder.name, align(data, resamples=resamples, seed=seed, progress=progress)
    )


def stored_intervals(corpus: Corpus) -> tuple[Interval, ...]:
    """Results for a built-in corpus under embedders that would each need a download."""
    lists = {builtin_corpus(): "intervals", wide_corpus(): "wide"}
    rows = load_json(STORED)[lists[corpus]] if corpus in lists else ()
    return tuple(Interval(**row | {"stored": True}) for row in rows)
