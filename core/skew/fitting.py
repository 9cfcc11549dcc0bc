"""Hands fits to workers, on this machine or a cluster."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import islice

from ..errors import DataError
from .classifiers import CLASSIFIERS
from .plan import Fit, Plan, by_model
from .pool import Workers
from .store import Scores


def fit_all(plan: Plan, fits: Sequence[Fit], workers: Workers) -> Iterator[tuple[Fit, Scores]]:
    """Each fit with its test scores, started in order and given as it finishes.

    Fits that can share a trained model do, and it is the one with the most trees.
    """
    test, waiting = plan.data.vectors[plan.sampler.test], iter(by_model(fits))

    def start(shared: list[Fit]) -> Future[list[Scores]]:
        trees = [plan.locate(fit)[0].settings.trees for fit in shared]
        largest = shared[trees.index(max(trees))]
        sweep, point = plan.locate(largest)
        settings, name = sweep.settings, largest.classifier
        rows = sweep.training_set(settings.grid[point], settings.draws[largest.draw])
        training = (settings.parameters(name), rows.x, rows.y, rows.weights)
        work = CLASSIFIERS[name].fit_and_score
        return workers.submit(partial(work, *training, test=rows.view(test), trees=trees))

    running = {tuple(shared): start(shared) for shared in islice(waiting, workers.count)}
    while running:
        time.sleep(0.002)  # Dask's futures and the standard library's share no way to wait.
        for done in [shared for shared, future in running.items() if future.done()]:
            try:
                scores = running.pop(done).result()
            except ValueError as error:  # scikit-learn's word for data that it cannot use.
                raise DataError(
                    "A classifier could not be fitted to these vectors; scale them to unit length. "
                    f"scikit-learn said: {str(error).splitlines()[0]}"
                ) from error
            running |= {tuple(shared): start(shared) for shared in islice(waiting, 1)}
            yield from zip(done, scores, strict=True)
