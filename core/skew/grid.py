"""A second setting swept against p."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..embeddings.corpus import EmbeddedCorpus, embed_corpus
from ..errors import DataError
from ..progress import Progress, silent
from .plan import GridPlan
from .ranking import Ranking, rank
from .result import Sweep, Values
from .run import run_sweep
from .sampling import make_sampler
from .settings import AXES, GridSettings, Settings, plain_settings, require_axis

_SMALLER_SIZES = 4


@dataclass(frozen=True, eq=False)
class SweepGrid:
    """What `run_grid` returns: one of `sweeps` for each of the `values` of a second setting."""

    settings: GridSettings
    sweeps: tuple[Sweep, ...]

    @property
    def against(self) -> str:
        return self.settings.against

    @property
    def values(self) -> tuple[float, ...]:
        return self.settings.values

    @property
    def is_complete(self) -> bool:
        return all(sweep.is_complete for sweep in self.sweeps)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What a reader of these numbers should know."""
        notes = [note for sweep in self.sweeps for note in sweep.notes]
        for n in (sweep.plan.sampler.n for sweep in self.sweeps):
            if n < self.settings.points - 1:
                notes.append(f"With {2 * n} training sentences, p is rounded to steps of 1/{n}.")
        return tuple(dict.fromkeys(notes))

    @property
    def record(self) -> dict[str, object]:
        """All that is needed to run it again."""
        values = ",".join(map(str, self.values))
        return self.sweeps[0].record | {"against": self.against, self.against: values}

    def rows(self) -> list[dict[str, object]]:
        """The rows of all the sweeps, each with its value of the second setting."""
        pairs = zip(self.values, self.sweeps, strict=True)
        return [{self.against: value} | row for value, sweep in pairs for row in sweep.rows()]

    def surface(self, classifier: str, measure: str = "gap") -> Values:
        """The mean over the draws, by value and point. NaN where there is no fit."""
        return np.array([sweep.curve(classifier, measure).mean for sweep in self.sweeps])

    def ranking(
        self, p: float, measure: str = "gap", classifiers: Iterable[str] | None = None
    ) -> Ranking | None:
        """At the point nearest to p. None if a fit is undefined there, or not yet made."""
        names = list(classifiers or self.settings.classifiers)
        return rank(self.sweeps, names, self.sweeps[0].nearest(p), measure)


def run_grid(
    against: str,
    values: Iterable[float] | None = None,
    data: EmbeddedCorpus | None = None,
    settings: Settings | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    refit: bool = False,
    progress: Progress = silent,
) -> SweepGrid:
    """A sweep for each value of `against`: size, c, depth, trees or hidden.

    The other arguments are those of `run_sweep`, with which it shares its stored fits.
    """
    data = data or embed_corpus()
    wanted = grid_settings(data, settings or Settings(), against, values)
    whole = run_sweep(data, wanted, jobs=jobs, scheduler=scheduler, refit=refit, progress=progress)
    return split_grid(whole)


def grid_settings(
    data: EmbeddedCorpus, settings: Settings, against: str, values: Iterable[float] | None = None
) -> GridSettings:
    """The default values include the one in `settings`, which for the size is the largest."""
    require_axis(against)
    if values is None and against == "size":
        size = 2 * make_sampler(data.corpus, settings.size).n
        if not (smaller := [usual for usual in AXES["size"].usual if usual <= 0.8 * size]):
            raise DataError(f"{size} training sentences are too few to compare with smaller sets.")
        values = [*smaller[-_SMALLER_SIZES:], size]
    elif values is None:
        values = [*AXES[against].usual, getattr(settings, against)]
    return GridSettings(**plain_settings(settings), against=against, values=tuple(values))


def split_grid(whole: Sweep) -> SweepGrid:
    """From what a job for `GridSettings` has made so far."""
    if not isinstance(plan := whole.plan, GridPlan):
        raise TypeError("The sweep has no second setting.")
    settings, sweeps = plan.settings, tuple(Sweep(each, {}) for each in plan.sweeps)
    varied = set(filter(settings.varies, settings.classifiers))
    for (name, place, draw), result in whole.results.items():
        row, point = divmod(place, settings.points)
        for sweep in [sweeps[row]] if name in varied else sweeps:
            sweep.results[name, point, draw] = result
    return SweepGrid(settings, sweeps)
