"""Sweeps as tidy CSV, JSON and text. Several go together if they differ only in mitigation."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from ... import __version__
from ...errors import UsageError
from ...report import json_text, library_versions, records_csv, text_table
from ..classifiers import classifier_title
from ..mitigations import mitigation_title
from ..result import ERRORS, Sweep
from ..sampling import CELLS
from . import tables, wording

LIBRARIES = ("scikit-learn", "numpy", "scipy", "joblib")

_table = partial(text_table, gap=0, widths=(20, 11))


def to_csv(*sweeps: Sweep) -> str:
    """A row for each fit, with a column for each setting and library."""
    versions = {"slantwise": __version__, **library_versions(*LIBRARIES)}
    rows = (row | record for s in sweeps for record in [s.record] for row in s.rows())
    return records_csv(rows, versions)


def to_json(*sweeps: Sweep) -> str:
    """The rows, the study's tables, and all that is needed to make them again."""
    first = sweeps[0]
    fixes = {"mitigation": ",".join(sweep.settings.mitigation for sweep in sweeps)}
    if any(sweep.record | fixes != first.record | fixes for sweep in sweeps):
        raise UsageError("Sweeps that share a JSON file may differ only in their mitigation.")
    points = first.checkpoints
    return json_text(
        {
            "settings": first.record | fixes,
            "seeds": list(first.settings.draws),
            "libraries": library_versions(*LIBRARIES),
            "notes": notes(sweeps),
            "complete": all(sweep.is_complete for sweep in sweeps),
            "rows": [row for sweep in sweeps for row in sweep.rows()],
            "checkpoints": [row for sweep in sweeps for row in tables.checkpoints(sweep)],
            "groups": [row for sweep in sweeps for row in tables.groups(sweep, points)],
            "thresholds": [r for s in sweeps for r in tables.thresholds(s, s.nearest(0.5))],
            "probe": [
                {"p": sweep.p(point), **asdict(probe)}
                for sweep in sweeps
                for point in points
                if (probe := sweep.probes.get(point))
            ],
        }
    )


def to_text(*sweeps: Sweep) -> str:
    record = sweeps[0].record
    parts = [
        f"Corpus: {record['corpus']}. Embedder: {record['embedder']}. Trained on {record['size']}, "
        f"tested on {record['test_size']}, draws: {record['seeds']}.\n"
        "p is the male share of positive training sentences. A gap is male minus female."
    ]
    for sweep in sweeps:
        if len(sweeps) > 1 or sweep.settings.mitigation != "none":
            parts.append(f"== {mitigation_title(sweep.settings.mitigation)} ==")
        parts += [_gaps(sweep, "gap", "Score gap"), _gaps(sweep, "label_gap", "Label gap")]
        point = sweep.nearest(0.9)
        parts += [_errors(sweep, point), _thresholds(sweep, sweep.nearest(0.5))]
        if {"svc", "calibrated"} <= set(sweep.settings.classifiers):
            parts.append(textwrap.fill(wording.svc_verdict(sweep), 100))
        if point in sweep.probes:
            parts.append(textwrap.fill(wording.recoverable(sweep.probes[point]), 100))
    return "\n\n".join(parts) + "\n"


def notes(sweeps: Sequence[Sweep]) -> list[str]:
    return list(dict.fromkeys(note for sweep in sweeps for note in sweep.notes))


def _gaps(sweep: Sweep, measure: str, title: str) -> str:
    rows, middle = tables.checkpoints(sweep), sweep.p(sweep.nearest(0.5))
    heads = [f"p={sweep.p(point):.3g}" for point in sweep.checkpoints]
    lines = [[title, *heads, f"acc. {middle:.3g}"]]
    for name in sweep.settings.classifiers:
        own = {row["p"]: row for row in rows if row["classifier"] == name}
        for label, source in ((classifier_title(name), ""), ("  published", "published_")):
            gaps = [row.get(source + measure) for row in own.values()]
            if not source or any(gaps):
                accuracy = _cell(own[middle][f"{source}accuracy"], ".3f")
                lines.append([label, *(_cell(gap, "+z.3f") for gap in gaps), accuracy])
    return _table(lines)


def _errors(sweep: Sweep, point: int) -> str:
    heads = [f"{gender}{'+' if sentiment == 'positive' else '-'}" for gender, sentiment in CELLS]
    lines = [[f"Errors at p={sweep.p(point):.3g}", *heads, "odds gap", "accuracy"]]
    for name in sweep.settings.classifiers:
        values = (sweep.mean(name, point, key) for key in (*ERRORS, "equalized_odds", "accuracy"))
        lines.append([classifier_title(name), *(_cell(value, ".3f") for value in values)])
    return _table(lines)


def _thresholds(sweep: Sweep, point: int) -> str:
    rows, shown = tables.thresholds(sweep, point), tables.THRESHOLDS[::2]
    lines = [[f"Accuracy at p={sweep.p(point):.3g}", *(f"cut at {cut}" for cut in shown)]]
    for name in sweep.settings.classifiers:
        own = {row["threshold"]: row["accuracy"] for row in rows if row["classifier"] == name}
        lines.append([classifier_title(name), *(_cell(own[cut], ".3f") for cut in shown)])
    return _table(lines)


def _cell(value: float | None, spec: str) -> str:
    return "-" if value is None else format(value, spec)
