"""Grids as tidy CSV, JSON and text. Several go together if they differ only in mitigation."""

import textwrap
from collections.abc import Sequence

from ...errors import UsageError
from ...report import Record, json_text, library_versions, text_table
from ..classifiers import classifier_title
from ..grid import SweepGrid
from ..mitigations import mitigation_title
from . import export
from .grid_wording import setting_text, survival
from .view import GAPS


def grid_to_csv(*grids: SweepGrid) -> str:
    return export.to_csv(*(sweep for grid in grids for sweep in grid.sweeps))


def grid_to_json(*grids: SweepGrid) -> str:
    """The rows, the ranking at each p, and all that is needed to make them again."""
    first = grids[0]
    fixes = {"mitigation": ",".join(grid.settings.mitigation for grid in grids)}
    if any(grid.record | fixes != first.record | fixes for grid in grids):
        raise UsageError("Grids that share a JSON file may differ only in their mitigation.")
    return json_text(
        {
            "settings": first.record | fixes | {first.against: None},
            "against": first.against,
            "values": first.values,
            "seeds": list(first.settings.draws),
            "libraries": library_versions(*export.LIBRARIES),
            "notes": notes(grids),
            "complete": all(grid.is_complete for grid in grids),
            "rows": [row for grid in grids for row in grid.rows()],
            "rankings": [row for grid in grids for row in _rankings(grid)],
        }
    )


def grid_to_text(*grids: SweepGrid) -> str:
    record = grids[0].record
    parts = [
        f"Corpus: {record['corpus']}. Embedder: {record['embedder']}. Trained on "
        f"{str(record['size']).replace(',', ', ')}; tested on {record['test_size']}; "
        f"draws: {record['seeds']}.\n"
        "p is the male share of positive training sentences. A cell is the score gap, male minus "
        "female,\nand then the accuracy."
    ]
    for grid in grids:
        names = grid.settings.classifiers
        if len(grids) > 1 or grid.settings.mitigation != "none":
            parts.append(f"== {mitigation_title(grid.settings.mitigation)} ==")
        parts += [_table(grid, name) for name in names]
        point = grid.sweeps[0].nearest(0.75)
        verdicts = dict.fromkeys(survival(grid, point, measure, names) for measure in GAPS)
        parts += [textwrap.fill(says, 100) for says in verdicts]
    return "\n\n".join(parts) + "\n"


def notes(grids: Sequence[SweepGrid]) -> list[str]:
    return list(dict.fromkeys(note for grid in grids for note in grid.notes))


def _rankings(grid: SweepGrid) -> list[Record]:
    return [
        {
            "mitigation": grid.settings.mitigation,
            "p": p,
            "measure": measure,
            "verdict": ranking.verdict,
            "orders": [list(sizes) for sizes in ranking.sizes],
            "reversals": [
                {"classifiers": [first, second], "smaller_at": [grid.values[at] for at in rows]}
                for first, second, *rows in ranking.reversals
            ],
        }
        for p in grid.settings.grid
        for measure in GAPS
        if (ranking := grid.ranking(p, measure))
    ]


def _table(grid: SweepGrid, name: str) -> str:
    first, varies = grid.sweeps[0], grid.settings.varies(name)
    lines = [[classifier_title(name), *(f"p={first.p(at):.3g}" for at in first.checkpoints)]]
    for row, sweep in enumerate(grid.sweeps if varies else [first]):
        label = setting_text(grid, row) if varies else "at any value"
        means = (sweep.means(name, point) for point in first.checkpoints)
        cells = (f"{m['gap']:+z.3f} {m['accuracy']:4.0%}" if m else "-" for m in means)
        lines.append([f"  {label}", *cells])
    return text_table(lines, widths=(24, 12))
