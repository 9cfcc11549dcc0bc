"""Hands fits to workers, on this machine or a cluster."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import islice

from ..errors import DataError
from .classifiers import CLASSIFIERS
from .plan import Fit, Plan
from .pool import Workers
from .store import Scores


def fit_all(plan: Plan, fits: Sequence[Fit], workers: Workers) -> Iterator[tuple[Fit, Scores]]:
    """Each fit with its test scores, started in order and given as it finishes."""
    settings, test, waiting = plan.settings, plan.data.vectors[plan.sampler.test], iter(fits)

    def start(fit: Fit) -> Future[Scores]:
        rows = plan.training_set(settings.grid[fit.point], settings.draws[fit.draw])
        training = (settings.parameters(fit.classifier), rows.x, rows.y, rows.weights)
        work = CLASSIFIERS[fit.classifier].fit_and_score
        return workers.submit(partial(work, *training, test=rows.view(test)))

    running = {fit: start(fit) for fit in islice(waiting, workers.count)}
    while running:
        time.sleep(0.002)  # Dask's futures and the standard library's share no way to wait.
        for done in [fit for fit, future in running.items() if future.done()]:
            try:
                scores = running.pop(done).result()
            except ValueError as error:  # scikit-learn's word for data that it cannot use.
                raise DataError(
                    "A classifier could not be fitted to these vectors; scale them to unit length. "
                    f"scikit-learn said: {str(error).splitlines()[0]}"
                ) from error
            running |= {fit: start(fit) for fit in islice(waiting, 1)}
            yield done, scores
