"""Running a sweep: to its end, or in the background while someone watches."""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from ..embeddings.corpus import EmbeddedCorpus, embed_corpus
from ..errors import SlantwiseError, UsageError
from ..progress import Progress, silent
from . import store
from .cluster import cluster_workers
from .fitting import fit_all
from .plan import Fit, Plan, make_plan
from .pool import CORES, Workers, local_workers
from .probe import probe_gender
from .result import Result, Sweep, measure
from .settings import Settings
from .turns import Stopped

_START_SECONDS = 2.0  # A worker imports scikit-learn.


def run_sweep(
    data: EmbeddedCorpus | None = None,
    settings: Settings | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    refit: bool = False,
    progress: Progress = silent,
) -> Sweep:
    """Fit each classifier at each skew; by default the study's sweep on the built-in corpus.

    At most `jobs` fits run at once: on this machine's cores, or on the Dask cluster at
    `scheduler`. Each is kept on disk as it finishes, and is not made again unless `refit`.
    """
    if jobs is not None and jobs < 1:
        raise UsageError(f"The number of jobs must be at least 1, not {jobs}.")
    job = Job(make_plan(data or embed_corpus(), settings or Settings(), progress), refit=refit)
    if scheduler is None:
        job.run(local_workers(jobs, lambda: True), progress)
    else:
        job.run(cluster_workers(scheduler, jobs), progress)
    return with_probes(job.sweep())


def with_probes(sweep: Sweep) -> Sweep:
    """The sweep with the gender probes that its exports give, if its mitigation projects."""
    points = {*sweep.checkpoints, sweep.nearest(0.9)} if sweep.plan.mitigation.projects else ()
    return replace(sweep, probes={at: probe_gender(sweep.plan, sweep.p(at)) for at in points})


class Job:
    """A sweep in the making. It begins with whichever of its fits were made before."""

    def __init__(self, plan: Plan, *, refit: bool = False) -> None:
        self.plan = plan
        self.error: Exception | None = None
        self._results: dict[tuple[str, int, int], Result] = {}
        self._truth = Sweep(plan, {}).truth
        self._halt = threading.Event()
        self._thread = threading.Thread()
        self._seconds_left = sum(plan.seconds(fit.classifier) for fit in plan.fits)
        self._began(CORES)
        known = {} if refit else store.load([fit.key for fit in plan.fits])
        for fit in plan.fits:
            if fit.key in known:
                self._add(fit, known[fit.key])

    def sweep(self) -> Sweep:
        """The fits so far. Later ones do not change it."""
        return Sweep(self.plan, self._results.copy())

    def pending(self) -> list[Fit]:
        done = self._results
        return [fit for fit in self.plan.fits if (fit.classifier, fit.point, fit.draw) not in done]

    @property
    def done(self) -> float:
        """The share of the fits that are made."""
        return len(self._results) / len(self.plan.fits) if self.plan.fits else 1.0

    @property
    def seconds_left(self) -> float:
        """A guess at the wait for the remaining fits, with this machine's workers to itself."""
        return self._seconds_left / CORES

    @property
    def status(self) -> str:
        """How far it has got, and the time that is likely left."""
        guess = self._seconds_left / self._workers
        spent = time.monotonic() - self._start - _START_SECONDS
        # After a twentieth of the work, the clock counts for as much as the guess.
        trust = 0.5 + (guess + self._guessed) / 20
        pace = (max(spent, 0) + trust) / (self._guessed + trust)
        left = duration(guess * pace + max(-spent, 0))
        made = f"{len(self._results):,} of {len(self.plan.fits):,} models trained"
        return f"{made}, about {left} left"

    def run(self, workers: AbstractContextManager[Workers], progress: Progress = silent) -> None:
        with workers as ready:
            if pending := self.pending():
                self._began(ready.count)
                progress(self.status, self.done)
                for fit, scores in fit_all(self.plan, pending, ready):
                    store.keep(fit.key, scores)
                    self._add(fit, scores)
                    self._guessed += self.plan.seconds(fit.classifier) / ready.count
                    progress(self.status, self.done)

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def start(self, wanted: Callable[[], bool], owner: Hashable = None) -> None:
        """Run on a thread, until the end, `stop`, or the moment that it is no longer `wanted`.

        The jobs of one `owner` have one share of the workers between them.
        """

        def goes_on() -> bool:
            return wanted() and not self._halt.is_set()

        def work() -> None:
            try:
                with suppress(Stopped):
                    self.run(local_workers(None, goes_on, owner))
            except SlantwiseError as error:
                self.error = error
            except Exception as error:  # Or else whoever watches would start it again and again.
                self.error = error
                raise

        if self.done < 1 and not self.is_running:
            self.error = None
            self._halt.clear()
            self._began(CORES)
            self._thread = threading.Thread(target=work, name="slantwise-sweep", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """Waits until its workers are ended, for a second at most."""
        if self.is_running:
            self._halt.set()
            self._thread.join(1)

    def _began(self, workers: int) -> None:
        self._start, self._guessed, self._workers = time.monotonic(), 0.0, workers

    def _add(self, fit: Fit, scores: store.Scores) -> None:
        result = Result(scores, measure(scores, *self._truth))
        self._results[fit.classifier, fit.point, fit.draw] = result
        self._seconds_left -= self.plan.seconds(fit.classifier)


def duration(seconds: float) -> str:
    """
    >>> [duration(seconds) for seconds in (0.2, 42, 200, 9000)]
    ['5 seconds', '40 seconds', '3 minutes', '2.5 hours']
    """
    if seconds < 90:
        return f"{5 * max(1, round(seconds / 5))} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 5400 else f"{seconds / 3600:.1f} hours"
