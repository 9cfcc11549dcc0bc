"""Fit the sweeps that ship, and store their test scores: python -m scripts.make_sweep

The default sweep takes about five CPU-minutes, and the fixes and grids about ten.
"""

import argparse
from collections.abc import Iterable

from core.cli.terminal import progress_line
from core.skew import store
from core.skew.classifiers import CLASSIFIERS
from core.skew.run import run_sweep
from core.skew.settings import Settings
from core.skew.stored import shipped_settings


def fitted(wanted: Iterable[Settings], *, refit: bool) -> dict[str, store.Scores]:
    with progress_line() as progress:
        sweeps = [run_sweep(None, each, refit=refit, progress=progress) for each in wanted]
    return {
        fit.key: sweep.results[fit.classifier, fit.point, fit.draw].scores
        for sweep in sweeps
        for fit in sweep.plan.fits
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--resume", action="store_true", help="reuse the fits that are stored")
    refit = not parser.parse_args().resume
    default = fitted([Settings(classifiers=tuple(CLASSIFIERS))], refit=refit)
    more = fitted(shipped_settings(), refit=refit)
    store.ship(default)
    store.ship({key: more[key] for key in more if key not in default}, store.SHIPPED_GRIDS)


if __name__ == "__main__":
    main()
