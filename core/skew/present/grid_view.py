"""All that the heat maps need for every cell, as plain data, so that dragging asks for nothing."""

from collections.abc import Sequence
from typing import Any

from ...report import signed
from ...report.palette import ACCENT, FEMALE, MALE
from ..classifiers import classifier_title
from ..grid import SweepGrid
from ..result import Sweep
from ..settings import AXES
from .grid_wording import setting_text, survival, value_text
from .view import GAPS
from .wording import headline


def grid_view(
    grid: SweepGrid, *, shown: Sequence[str], classifier: str, measure: str
) -> dict[str, Any]:
    """`cells` goes by value and then by point. `shown` are ranked, and `classifier` is mapped."""
    points, draws = range(grid.settings.points), grid.settings.seeds

    def cell(sweep: Sweep, point: int) -> dict[str, Any]:
        means = {name: sweep.means(name, point) for name in shown}
        sizes = {
            name: sum(abs(fit.measures[measure]) for fit in fits) / len(fits)
            for name in shown
            if (fits := sweep.at(name, point))
        }
        own = means[classifier]
        return {
            "gap": [own[measure], signed(own[measure])] if own else [None, "–"],
            "accuracy": [own["accuracy"], f"{own['accuracy']:.0%}"] if own else [None, "–"],
            "says": headline(sweep, classifier, point, measure),
            "ranked": [
                [name, f"{sizes[name]:.2f}", f"{means[name]['accuracy']:.0%}"]
                for name in sorted(sizes, key=sizes.__getitem__)
            ]
            + [[name, "–", "–"] for name in shown if name not in sizes],
        }

    mean = "one draw" if draws == 1 else f"mean of {draws} draws"
    return {
        "axis": AXES[grid.against].title,
        "labels": [value_text(value) for value in grid.values],
        "phrases": [setting_text(grid, row) for row in range(len(grid.values))],
        "grid": grid.settings.grid,
        "cells": [[cell(sweep, point) for point in points] for sweep in grid.sweeps],
        "verdicts": [survival(grid, point, measure, shown) for point in points],
        "names": {name: classifier_title(name) for name in shown},
        "chosen": classifier,
        "measure": GAPS[measure],
        "draws": mean if grid.is_complete else "not yet all fitted",
        "colours": {"female": FEMALE.colour, "male": MALE.colour, "right": ACCENT.colour},
    }
