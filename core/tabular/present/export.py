"""A whole audit as text, JSON, CSV or one HTML file."""

from collections.abc import Iterator
from dataclasses import asdict

from ...fairness import SMALL_SAMPLE, Rate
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
from . import comparison, figures, tables, wording
from .terms import SMALL_KEY, terms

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
            "n": audit.sample.people,
            "missing": audit.sample.missing,
            "warnings": [*audit.table.notes, *audit.notes],
            "rows": _records(report),
            "proxies": report.proxies and asdict(report.proxies),
            "crossed": report.crossed and _record(report.crossed),
        }
    )


def to_csv(report: AuditReport) -> str:
    """A row for each model, with the settings beside it."""
    unused = ("groups", "headline", "model", "by", "reference")
    rows = ({k: row[k] for k in row if k not in unused} for row in _records(report))
    return records_csv(rows, {k: v for k, v in report.settings.items() if k not in unused})


def to_groups_csv(report: AuditReport) -> str:
    """A row for each group and rate of each model, and then those of the subgroups."""
    parts = [(result, None) for result in report.results]
    divided = [(report.crossed, report.settings["by"])] if report.crossed else []
    rows = (
        {
            "model": result.name,
            "name": group.name,
            "rate": name,
            **_rate_record(rate),
            **estimate_columns("versus_reference", group.versus_reference[name]),
            "reference": result.reference,
            "threshold": result.threshold,
            "by": by,
        }
        for result, by in (*parts, *divided)
        for group in result.groups
        for name, rate in vars(group.rates).items()
    )
    return records_csv(rows, report.settings)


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
        "reference": result.reference,
        "headline": asdict(result.headline),
        "groups": [_group_record(group) for group in result.groups],
    }


def _rate_record(rate: Rate) -> Record:
    return asdict(rate) | asdict(rate.estimate()) | {"small": rate.cases < SMALL_SAMPLE}


def _group_record(group: Group) -> dict[str, object]:
    rates = {name: _rate_record(rate) for name, rate in vars(group.rates).items()}
    return {
        "name": group.name,
        "n": group.rows,
        "small": group.is_small,
        "mean_score": asdict(group.score.estimate()),
        **rates,
        "calibration": asdict(group.calibration),
        "versus_reference": {name: asdict(gap) for name, gap in group.versus_reference.items()},
        "by_score": [
            {"score": band.name, "mean_score": band.mean_score, **_rate_record(band.outcomes)}
            for band in group.by_score
        ],
        "by_lot": group.by_lot,
        "score_ignored": group.score_ignored,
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
        says += wording.model_notes(results)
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
    says = [scope, wording.accuracy_sentence(result), *comparison.reference_sentences(result)]
    for reading in wording.readings(result):
        reach = wording.interval(reading.estimate)
        size = reading.value + f" ({reach})" * bool(reach)
        says.append(f"{reading.measure}: {size}. {reading.says}")
    yield Section(heading, says)
    key, text = terms(result.adverse).key, tables.as_text
    yield Section("Groups", [key], text(tables.groups(result)), figures.rates_figure(result))
    against = f"Each rate against {quoted(result.reference)}"
    yield Section(against, [SMALL_KEY], text(tables.rates(result)))
    if table := tables.by_score(result):
        calibration = wording.calibration_sentence(result)
        if calibration:
            yield Section("Calibration", [calibration], figure=figures.calibration_figure(result))
        figure = None if calibration else figures.by_score_figure(result)
        says = [comparison.by_score_sentence(result)]
        yield Section("Outcomes at each score", says, text(table, undefined=""), figure)
