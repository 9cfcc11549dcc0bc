"""All that the live figure needs for every p, as plain data, so that dragging asks for nothing."""

from collections.abc import Callable
from math import isnan
from typing import Any

import numpy as np

from ...report import signed
from ...report.palette import FEMALE, MALE, SERIES, SeriesStyle
from ..classifiers import CLASSIFIERS, classifier_title
from ..mitigations import mitigation_title
from ..result import ERRORS, Sweep, Values
from ..sampling import cell_counts
from .wording import bands, headline

GAPS = {"gap": "Score gap", "label_gap": "Label gap"}


def classifier_style(name: str) -> SeriesStyle:
    return SERIES[list(CLASSIFIERS).index(name) % len(SERIES)]


def live_view(
    sweep: Sweep, pinned: Sweep | None, *, shown: list[str], classifier: str, measure: str
) -> dict[str, Any]:
    """`shown` are the classifiers to draw, and `classifier` the one whose errors are drawn too."""

    def series(sweep: Sweep) -> dict[str, Any]:
        return {
            "grid": sweep.settings.grid,
            "curves": {
                name: [_plain(values) for values in sweep.curve(name, measure)] for name in shown
            },
        }

    def gaps(sweep: Sweep) -> dict[str, list[str]]:
        return {name: _written(means(sweep, name, measure), signed) for name in shown}

    def errors(sweep: Sweep) -> list[Values]:
        return [means(sweep, classifier, key) for key in ERRORS]

    def means(sweep: Sweep, name: str, key: str) -> Values:
        """A pinned sweep may have other points, so its value at p is read off its line."""
        return np.interp(settings.grid, sweep.settings.grid, sweep.curve(name, key).mean)

    def beside(pinned: Sweep) -> dict[str, Any]:
        was = {"gaps": gaps(pinned), "errors": [*map(_plain, errors(pinned))]}
        return series(pinned) | {"label": difference(pinned, sweep), "was": was}

    settings = sweep.settings
    wrong = errors(sweep)
    return {
        **series(sweep),
        "errors": [*map(_plain, wrong)],
        "labels": {"gaps": gaps(sweep), "errors": [_written(e, "{:.0%}".format) for e in wrong]},
        "pinned": beside(pinned) if pinned else None,
        "classifiers": {
            name: {"name": classifier_title(name), **classifier_style(name)._asdict()}
            for name in shown
        },
        "chosen": classifier,
        "colours": {"female": FEMALE.colour, "male": MALE.colour},
        "measure": GAPS[measure],
        "bands": bands(sweep, shown),
        "fix": mitigation_title(settings.mitigation) if settings.mitigation != "none" else None,
        "counts": [cell_counts(p, sweep.plan.sampler.n) for p in settings.grid],
        "says": [headline(sweep, classifier, at, measure) for at in range(settings.points)],
    }


def difference(pinned: Sweep, sweep: Sweep) -> str:
    """The settings of the pinned sweep that the other does not share."""
    theirs, ours = pinned.record, sweep.record
    derived = ("classifiers", "sentences", "dimensions", "fingerprint", "test_size")
    changed = [
        mitigation_title(str(value)).lower()
        if key == "mitigation"
        else f"{key.replace('_', ' ')} {value}"
        for key, value in theirs.items()
        if value != ours[key] and key not in derived
    ]
    same = theirs["fingerprint"] == ours["fingerprint"]
    return ", ".join(changed) or ("the same settings" if same else "an earlier corpus")


def _written(values: Values, write: Callable[[float], str]) -> list[str]:
    return ["–" if isnan(value) else write(value) for value in values.tolist()]


def _plain(values: Values) -> list[float | None]:
    return [None if isnan(value) else round(value, 4) for value in values.tolist()]
