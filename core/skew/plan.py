"""The fits of a sweep: their order, their keys and their likely cost."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from ..embeddings.corpus import EmbeddedCorpus
from ..embeddings.embedder import Vectors
from ..progress import Progress, silent
from .classifiers import CLASSIFIERS
from .counterfactuals import counterfactual_vectors, missing_counterfactuals
from .mitigations import MITIGATIONS, Draw, Mitigation, TrainingSet
from .sampling import Sampler, cell_counts, make_sampler
from .settings import GridSettings, Settings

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
    model: str
    """Shared by fits that one trained model can score: equal ones, or its stages."""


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
        settings, stump = self.settings, replace(self.settings, trees=1)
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
                    staged = f"{drawn} {name} {sorted(stump.parameters(name).items())}"
                    model = _hash(staged if CLASSIFIERS[name].staged else whole)
                    fits.append(Fit(name, point, draw, _hash(whole), model))
        return self._ordered(fits)

    def _ordered(self, fits: Iterable[Fit]) -> tuple[Fit, ...]:
        cost = {name: (self.seconds(name), name) for name in self.settings.classifiers}
        return tuple(sorted(fits, key=lambda fit: (fit.draw > 0, cost[fit.classifier])))

    def locate(self, fit: Fit) -> tuple["Plan", int]:
        """The sweep that the fit belongs to, and its point there."""
        return self, fit.point

    def seconds(self, classifier: str) -> float:
        """A rough guess at one fit, which a running sweep corrects."""
        rows = self.sampler.n / 138 * (2 if self.counterfactuals else 1)
        dims = self.data.vectors.shape[1] / 384
        return _MIN_SECONDS + CLASSIFIERS[classifier].seconds(self.settings, rows, dims)


@dataclass(frozen=True, eq=False)
class GridPlan(Plan):
    """The sweeps of a grid as one piece of work, with one estimate and one queue.

    A fit's `point` counts on through the sweeps. A classifier that the second setting does not
    change is fitted in the first sweep only.
    """

    settings: GridSettings
    sweeps: tuple[Plan, ...]

    @cached_property
    def fits(self) -> tuple[Fit, ...]:
        return self._ordered(self._unordered)

    def locate(self, fit: Fit) -> tuple[Plan, int]:
        row, point = divmod(fit.point, self.settings.points)
        return self.sweeps[row], point

    def seconds(self, classifier: str) -> float:
        """The mean over the classifier's fits, of which several may come from one model."""
        return self._mean_seconds[classifier]

    @cached_property
    def _unordered(self) -> list[Fit]:
        varied = set(filter(self.settings.varies, self.settings.classifiers))
        return [
            replace(fit, point=row * self.settings.points + fit.point)
            for row, sweep in enumerate(self.sweeps)
            for fit in sweep.fits
            if row == 0 or fit.classifier in varied
        ]

    @cached_property
    def _mean_seconds(self) -> dict[str, float]:
        counts = Counter(fit.classifier for fit in self._unordered)
        means: dict[str, float] = defaultdict(float)
        for *_, largest in by_model(self._unordered):
            name = largest.classifier
            means[name] += self.locate(largest)[0].seconds(name) / counts[name]
        return means


def by_model(fits: Iterable[Fit]) -> list[list[Fit]]:
    """The fits that share each trained model, in the order given."""
    shared = defaultdict(list)
    for fit in fits:
        shared[fit.model].append(fit)
    return list(shared.values())


def make_plan(data: EmbeddedCorpus, settings: Settings, progress: Progress = silent) -> Plan:
    sampler = make_sampler(data.corpus, settings.size)
    rows = list(map(settings.at, settings.values)) if isinstance(settings, GridSettings) else []
    samplers = [make_sampler(data.corpus, row.size) for row in rows]
    is_needed = MITIGATIONS[settings.mitigation].needs_counterfactuals
    swapped = counterfactual_vectors(data, sampler, progress) if is_needed else {}
    if isinstance(settings, GridSettings):
        sweeps = (Plan(data, row, own, swapped) for row, own in zip(rows, samplers, strict=True))
        return GridPlan(data, settings, sampler, swapped, tuple(sweeps))
    return Plan(data, settings, sampler, swapped)


def texts_to_embed(data: EmbeddedCorpus, settings: Settings) -> list[str]:
    """The new sentences that `make_plan` would give to the embedder."""
    if not MITIGATIONS[settings.mitigation].needs_counterfactuals:
        return []
    return list(missing_counterfactuals(data, make_sampler(data.corpus, settings.size)).values())


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
