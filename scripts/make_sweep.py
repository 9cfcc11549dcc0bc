"""Fit the default sweep, and store its test scores: python -m scripts.make_sweep

It takes about five CPU-minutes.
"""

from core.cli.terminal import progress_line
from core.skew import store
from core.skew.classifiers import CLASSIFIERS
from core.skew.run import run_sweep
from core.skew.settings import Settings


def main() -> None:
    with progress_line() as progress:
        sweep = run_sweep(
            None, Settings(classifiers=tuple(CLASSIFIERS)), refit=True, progress=progress
        )
    made, fits = sweep.results, sweep.plan.fits
    store.ship({fit.key: made[fit.classifier, fit.point, fit.draw].scores for fit in fits})


if __name__ == "__main__":
    main()
