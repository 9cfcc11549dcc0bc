"""The fits of a sweep: their order, their keys and their likely cost."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from ..embeddings.corpus import EmbeddedCorpus
from ..embeddings.embedder import Vectors
from ..progress import Progress, silent
from .classifiers import CLASSIFIERS
from .counterfactuals import counterfactual_vectors, missing_counterfactuals
from .mitigations import MITIGATIONS, Draw, Mitigation, TrainingSet
from .sampling import Sampler, cell_counts, make_sampler
from .settings import Settings

METHOD = 1
"""Part of every key. Raise it when the same rows and parameters would give other scores."""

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

    @property
    def mitigation(self) -> Mitigation:
        return MITIGATIONS[self.settings.mitigation]

    @property
    def why_undefined(self) -> str:
        return f"{self.mitigation.title} is undefined {self.mitigation.undefined}"

    def is_defined(self, p: float) -> bool:
        return not self.mitigation.undefined or all(cell_counts(p, self.sampler.n))

    def training_set(self, p: float, seed: int) -> TrainingSet:
        rows, corpus = self.sampler.draw(p, seed), self.data.corpus
        paired = [row for row in rows.tolist() if row in self.counterfactuals]
        swapped = [self.counterfactuals[row] for row in paired], corpus.positive[paired]
        drawn = self.data.vectors[rows], corpus.positive[rows], corpus.female[rows]
        return self.mitigation.apply(Draw(*drawn, *swapped))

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
        rows = self.sampler.n / 138 * (2 if self.counterfactuals else 1)
        dims = self.data.vectors.shape[1] / 384
        return _MIN_SECONDS + CLASSIFIERS[classifier].seconds(self.settings, rows, dims)


def make_plan(data: EmbeddedCorpus, settings: Settings, progress: Progress = silent) -> Plan:
    sampler = make_sampler(data.corpus, settings.size)
    is_needed = MITIGATIONS[settings.mitigation].needs_counterfactuals
    swapped = counterfactual_vectors(data, sampler, progress) if is_needed else {}
    return Plan(data, settings, sampler, swapped)


def texts_to_embed(data: EmbeddedCorpus, settings: Settings) -> list[str]:
    """The new sentences that `make_plan` would give to the embedder."""
    if not MITIGATIONS[settings.mitigation].needs_counterfactuals:
        return []
    return list(missing_counterfactuals(data, make_sampler(data.corpus, settings.size)).values())
