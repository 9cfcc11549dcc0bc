"""A whole audit as text, JSON, CSV or one HTML file."""

from collections.abc import Iterator
from dataclasses import asdict

from ...report import (
    Record,
    Section,
    estimate_columns,
    json_text,
    quoted,
    records_csv,
    sections_html,
    sections_text,
)
from ..measures import Assessment, Group
from ..mitigations import MITIGATIONS, title
from ..result import AuditReport
from ..study import StudyRow
from . import figures, tables, wording

_MEASURES = ("demographic_parity", "parity_ratio", "equal_opportunity", "equalized_odds")


def to_text(report: AuditReport) -> str:
    return sections_text(_sections(report))


def to_html(report: AuditReport) -> str:
    settings = {name: value for name, value in report.settings.items() if value is not None}
    table, notes = report.audit.table, [*report.audit.table.notes, *report.audit.notes]
    return sections_html(f"Fairness audit of {table.name}", _sections(report), settings, notes)


def to_json(report: AuditReport) -> str:
    audit = report.audit
    return json_text(
        {
            "settings": report.settings,
            "n": len(audit.sample.outcomes),
            "missing": audit.sample.missing,
            "warnings": [*audit.table.notes, *audit.notes],
            "rows": _records(report),
            "proxies": report.proxies and asdict(report.proxies),
            "crossed": report.crossed and _record(report.crossed),
        }
    )


def to_csv(report: AuditReport) -> str:
    """A row for each model, with the settings beside it. Groups are in the JSON."""
    rows = ({key: row[key] for key in row if key != "groups"} for row in _records(report))
    return records_csv(rows, {k: v for k, v in report.settings.items() if k not in ("model", "by")})


def _records(report: AuditReport) -> list[Record]:
    studied = report.study.rows if report.study else ()
    return [*map(_study_record, studied), *map(_record, report.results)]


def _study_record(row: StudyRow) -> dict[str, object]:
    keys = ("name", "gap", "gap_sd", "accuracy", "accuracy_sd", "auc", "baseline")
    by_sex = {
        f"{sex}_{rate}": getattr(getattr(row, sex), rate)
        for rate in ("selection_rate", "error_rate")
        for sex in ("men", "women")
    }
    return {**{key: getattr(row, key) for key in keys}, **by_sex, "threshold": 0.5}


def _record(result: Assessment) -> dict[str, object]:
    record: dict[str, object] = {"name": result.name, **estimate_columns("gap", result.score_gap)}
    record |= {"gap_sd": None, **estimate_columns("accuracy", result.accuracy)}
    for measure in _MEASURES:
        record |= estimate_columns(measure, getattr(result, measure))
    method = MITIGATIONS.get(result.name)
    return {
        **record,
        **{key: getattr(result, key) for key in ("auc", "baseline", "threshold", "note")},
        "needs_group": method and method.needs_group,
        "groups": [_group_record(group) for group in result.groups],
    }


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
        findings = [
            f"{asked} {answer}" for asked, answer in wording.hidden_findings(report.study).items()
        ]
        table = text(tables.study(report.study.rows), undefined="")
        yield Section("The study, and what it hides", [tables.STUDY_KEY, *findings], table)
    yield from _model_sections(report.chosen, wording.scope_sentence(audit))
    if (crossed := report.crossed) and crossed.groups:
        yield Section(
            f"Each group by {quoted(report.settings['by'])}",
            [wording.crossed_sentence(crossed)],
            text(tables.groups(crossed)),
            figures.rates_figure(crossed, ["selection_rate"]),
        )
    if len(results) > 1:
        says = [wording.tradeoff_sentence(results, "demographic_parity"), wording.STARRED]
        figure = figures.tradeoff_figure(results, "demographic_parity")
        says += [result.note for result in results if result.note]
        yield Section("Mitigations", says, text(tables.models(results)), figure)
    if proxies := report.proxies:
        says = [wording.proxies_sentence(proxies, audit.sample.groups.column)]
        yield Section("Proxies", says, figure=figures.proxies_figure(proxies))
    if report.study:
        yield Section("Cautions", [f"{head}. {body}" for head, body in wording.CAUTIONS.items()])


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
    table = tables.as_text(tables.groups(result))
    yield Section("Groups", [tables.RATES_KEY], table, figures.rates_figure(result))
    if says_it := wording.calibration_sentence(result):
        yield Section("Calibration", [says_it], figure=figures.calibration_figure(result))
