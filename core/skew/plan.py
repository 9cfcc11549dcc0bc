"""The fits of a sweep: their order, their keys and their likely cost."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from ..embeddings.corpus import EmbeddedCorpus
from ..embeddings.embedder import Vectors
from ..progress import Progress, silent
from .mitigations import UNDEFINED, TrainingSet, counterfactual_vectors, training_set
from .sampling import Sampler, cell_counts, make_sampler
from .settings import Settings

METHOD = 1
"""Part of every key. Raise it when the same rows and parameters would give other scores."""

# CPU seconds of a fit with the study's settings, on 276 rows of 384 dimensions.
_SECONDS = {
    "logistic": 0.005,
    "linear": 0.015,
    "svc": 0.015,
    "calibrated": 0.04,
    "forest": 0.25,
    "mlp": 0.4,
    "boosting": 1.8,
}
_MIN_SECONDS = 0.02


@dataclass(frozen=True)
class Fit:
    classifier: str
    point: int
    draw: int
    key: str
    """A hash of all that the scores depend on: corpus, vectors, rows, mitigation and model."""


@dataclass(frozen=True, eq=False)
class Plan:
    data: EmbeddedCorpus
    settings: Settings
    sampler: Sampler
    counterfactuals: dict[int, Vectors]

    def is_defined(self, p: float) -> bool:
        return self.settings.mitigation not in UNDEFINED or all(cell_counts(p, self.sampler.n))

    def training_set(self, p: float, seed: int) -> TrainingSet:
        rows = self.sampler.draw(p, seed)
        return training_set(self.data, rows, self.settings.mitigation, self.counterfactuals)

    @cached_property
    def fits(self) -> tuple[Fit, ...]:
        """A curve for every model, the cheapest first; then the draws that make their bands."""
        settings = self.settings
        shared = hashlib.sha256(f"{METHOD} {self.data.fingerprint} {settings.mitigation}".encode())
        shared.update(str(self.sampler.test.tolist()).encode())
        for row, vector in sorted(self.counterfactuals.items()):
            shared.update(b"%d %b" % (row, vector.tobytes()))
        fits = []
        for (draw, seed), (point, p) in product(
            enumerate(settings.draws), enumerate(settings.grid)
        ):
            if self.is_defined(p):
                drawn = f"{shared.hexdigest()} {self.sampler.draw(p, seed).tolist()}"
                for name in settings.classifiers:
                    whole = f"{drawn} {name} {sorted(settings.parameters(name).items())}"
                    fits.append(Fit(name, point, draw, hashlib.sha256(whole.encode()).hexdigest()))
        cost = {name: (self.seconds(name), name) for name in settings.classifiers}
        return tuple(sorted(fits, key=lambda fit: (fit.draw > 0, cost[fit.classifier])))

    def seconds(self, classifier: str) -> float:
        """A rough guess at one fit, which a running sweep corrects."""
        settings = self.settings
        rows = self.sampler.n / 138 * (2 if self.counterfactuals else 1)
        width = self.data.vectors.shape[1] / 384
        work = {
            "svc": rows * width,
            "calibrated": rows * width,
            "forest": width**0.5 * settings.trees / 100,
            "boosting": width * settings.trees / 100 * settings.depth / 3,
            "mlp": width * settings.hidden / 100 * settings.epochs / 200,
        }.get(classifier, width)
        return float(_MIN_SECONDS + _SECONDS[classifier] * max(rows * work, 0.1))


def make_plan(data: EmbeddedCorpus, settings: Settings, progress: Progress = silent) -> Plan:
    sampler = make_sampler(data.corpus, settings.size)
    counterfactuals = (
        counterfactual_vectors(data, sampler, progress) if settings.mitigation == "augment" else {}
    )
    return Plan(data, settings, sampler, counterfactuals)
