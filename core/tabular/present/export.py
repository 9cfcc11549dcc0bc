"""A whole audit as text, JSON, CSV or one HTML file."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from ...fairness import Estimate
from ...progress import Progress, silent
from ...report import csv_text, html_text, json_text, library_versions, quoted
from ..audit import Audit
from ..measures import Assessment, Group
from ..mitigations import MITIGATIONS, title
from ..study import StudyRow, study_table
from . import figures, lesson, tables, wording

_MEASURES = ("demographic_parity", "parity_ratio", "equal_opportunity", "equalized_odds")


@dataclass(frozen=True)
class Section:
    title: str
    sentences: Sequence[str]
    table: pd.DataFrame | None = None
    figure: Any = None


@dataclass(frozen=True)
class AuditReport:
    audit: Audit
    results: tuple[Assessment, ...]
    chosen: Assessment
    """The model that is described in full."""
    crossed: Assessment | None
    study: tuple[StudyRow, ...]
    settings: dict[str, object]


def make_report(
    audit: Audit,
    models: Sequence[str],
    *,
    model: str | None = None,
    threshold: float | None = None,
    by: str | None = None,
    study: bool = False,
    progress: Progress = silent,
) -> AuditReport:
    """The audit's first model is always included, since the others are compared with it."""
    threshold = audit.threshold if threshold is None else threshold
    model = model or audit.models[0]
    crossed = None if by is None else audit.assess(model, threshold=threshold, by=by)
    names = list(dict.fromkeys([audit.models[0], *models, model]))
    results = audit.compare(names, threshold=threshold, progress=progress)
    versions = library_versions("scikit-learn", "fairlearn", "numpy")
    settings = {**audit.settings, "model": model, "threshold": threshold, "by": by, **versions}
    rows = study_table() if study else ()
    return AuditReport(audit, results, results[names.index(model)], crossed, rows, settings)


def to_text(report: AuditReport) -> str:
    lines = []
    for section in _sections(report):
        lines += [section.title, "=" * len(section.title)]
        if section.table is not None:
            lines += [section.table.to_string(index=False), ""]
        lines += [
            *(textwrap.fill(says, 100, subsequent_indent="  ") for says in section.sentences),
            "",
        ]
    # A group's name must not steer the terminal.
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", "\n".join(lines))


def to_html(report: AuditReport) -> str:
    settings = {name: value for name, value in report.settings.items() if value is not None}
    return html_text(
        "audit.html",
        title=f"Fairness audit of {report.audit.table.name}",
        notes=[*report.audit.table.notes, *report.audit.notes],
        sections=_sections(report),
        settings=settings,
    )


def to_json(report: AuditReport) -> str:
    audit = report.audit
    return json_text(
        {
            "settings": report.settings,
            "n": len(audit.sample.outcomes),
            "missing": audit.sample.missing,
            "warnings": [*audit.table.notes, *audit.notes],
            "rows": [*map(_study_record, report.study), *map(_record, report.results)],
            "proxies": audit.design and asdict(audit.proxies()),
            "crossed": report.crossed and _record(report.crossed),
        }
    )


def to_csv(report: AuditReport) -> str:
    """A row for each model, with the settings beside it. Groups are in the JSON."""
    records = [*map(_study_record, report.study), *map(_record, report.results)]
    rows = [{**report.settings, **record} for record in records]
    keys = dict.fromkeys(key for record in (*records, report.settings) for key in record)
    header = [key for key in keys if key not in ("groups", "model", "by")]
    return csv_text(header, ([row.get(key) for key in header] for row in rows))


def _study_record(row: StudyRow) -> dict[str, object]:
    keys = ("name", "gap", "gap_sd", "accuracy", "accuracy_sd", "auc", "baseline")
    by_sex = {
        f"{sex}_{rate}": getattr(getattr(row, sex), rate)
        for rate in ("selection_rate", "error_rate")
        for sex in ("men", "women")
    }
    return {**{key: getattr(row, key) for key in keys}, **by_sex, "threshold": 0.5}


def _record(result: Assessment) -> dict[str, object]:
    record: dict[str, object] = {"name": result.name, **_flat("gap", result.score_gap)}
    record |= {"gap_sd": None, **_flat("accuracy", result.accuracy)}
    for measure in _MEASURES:
        record |= _flat(measure, getattr(result, measure))
    method = MITIGATIONS.get(result.name)
    return {
        **record,
        **{key: getattr(result, key) for key in ("auc", "baseline", "threshold", "note")},
        "needs_group": method and method.needs_group,
        "groups": [_group_record(group) for group in result.groups],
    }


def _flat(name: str, estimate: Estimate) -> dict[str, float | None]:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _group_record(group: Group) -> dict[str, object]:
    rates = {name: asdict(r) | asdict(r.estimate()) for name, r in vars(group.rates).items()}
    return {
        "name": group.name,
        "n": group.rows,
        "small": group.is_small,
        "mean_score": asdict(group.score.estimate()),
        **rates,
        "calibration": asdict(group.calibration),
    }


def _sections(report: AuditReport) -> Iterator[Section]:
    audit, results, text = report.audit, report.results, tables.as_text
    if report.study:
        findings = [f"{asked} {answer}" for asked, answer in lesson.hidden_findings().items()]
        table = text(lesson.study_frame()).replace("undefined", "")
        yield Section("The study, and what it hides", [lesson.STUDY_KEY, *findings], table)
    yield from _model_sections(report.chosen, wording.scope_sentence(audit))
    if (crossed := report.crossed) and crossed.groups:
        yield Section(
            f"Each group by {quoted(report.settings['by'])}",
            [wording.crossed_sentence(crossed)],
            text(tables.groups_frame(crossed)),
            figures.rates_figure(crossed, ["selection_rate"]),
        )
    if len(results) > 1:
        says = [wording.tradeoff_sentence(results, "demographic_parity"), wording.STARRED]
        figure = figures.tradeoff_figure(results, "demographic_parity")
        says += [result.note for result in results if result.note]
        yield Section("Mitigations", says, text(tables.models_frame(results)), figure)
    if audit.design:
        says = [wording.proxies_sentence(audit.proxies(), audit.sample.groups.column)]
        yield Section("Proxies", says, figure=figures.proxies_figure(audit.proxies()))
    if report.study:
        yield Section("Cautions", [f"{head}. {body}" for head, body in lesson.CAUTIONS.items()])


def _model_sections(result: Assessment, scope: str) -> Iterator[Section]:
    heading = f"Measures: {title(result.name)}"
    if not result.groups:
        yield Section(heading, [str(result.note)])
        return
    says = [
        f"{measure}: {wording.number(estimate.value)}"
        + f" ({wording.interval(estimate)})" * (estimate.value is not None)
        + f". {sentence}"
        for measure, _, estimate, sentence in wording.readings(result)
    ]
    yield Section(heading, [scope, wording.accuracy_sentence(result), *says])
    table = tables.as_text(tables.groups_frame(result))
    yield Section("Groups", [tables.RATES_KEY], table, figures.rates_figure(result))
    if says_it := wording.calibration_sentence(result):
        yield Section("Calibration", [says_it], figure=figures.calibration_figure(result))
