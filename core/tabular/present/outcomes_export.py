"""A recorded audit as text, JSON, CSV or one HTML file."""

from collections.abc import Iterator
from dataclasses import asdict

from ...fairness import Estimate, Rate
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
from ..recorded import GroupOutcome, RecordedAudit, RecordedGroup
from . import outcomes
from .tables import as_text
from .terms import SMALL_KEY

_SHOWN_STRATA = 30


def to_text(audit: RecordedAudit) -> str:
    return sections_text(_sections(audit))


def to_html(audit: RecordedAudit) -> str:
    from .figures import outcomes_figure, strata_figure

    raw, *adjusted = _sections(audit)
    sections = [raw._replace(figure=outcomes_figure(audit))]
    if adjusted:
        figure = strata_figure(audit, outcomes.largest_strata(audit, _SHOWN_STRATA))
        sections += [adjusted[0]._replace(figure=figure), *adjusted[1:]]
    title = f"Recorded outcomes in {audit.settings['table']}"
    return sections_html(title, sections, audit.settings, audit.notes)


def to_json(audit: RecordedAudit) -> str:
    strata = [
        {"name": stratum.name, "n": stratum.n, "groups": [*map(_json, stratum.groups)]}
        for stratum in audit.strata
    ]
    recorded = {
        "measure": "rate" if audit.positives else "mean",
        "reference": audit.reference,
        "reversal": audit.reversal,
        "groups": [*map(_json, audit.groups)],
        "continuous": audit.continuous,
        "n_strata": audit.n_strata,
        "strata": strata,
    }
    return json_text(
        {
            "settings": audit.settings,
            "n": sum(group.n for group in audit.groups),
            "missing": audit.missing,
            "warnings": audit.notes,
            "recorded": recorded,
        }
    )


def to_csv(audit: RecordedAudit) -> str:
    """A row for each group, with no stratum, and then one for each group in each stratum."""
    whole = ({"stratum": None, **_flat(group)} for group in audit.groups)
    parts = ({"stratum": s.name, **_flat(group)} for s in audit.strata for group in s.groups)
    return records_csv([*whole, *parts], audit.settings)


def to_groups_csv(audit: RecordedAudit) -> str:
    return records_csv(map(_flat, audit.groups), audit.settings)


def _record(group: GroupOutcome) -> Record:
    record = {
        "name": group.name,
        "n": group.n,
        "small": group.is_small,
        "hits": group.measure.hits if isinstance(group.measure, Rate) else None,
        **asdict(group.measure.estimate()),
        "gap": group.gap,
    }
    if isinstance(group, RecordedGroup):
        keys = ("median", "ratio", "adjusted", "odds_ratio", "reversal")
        record |= {key: getattr(group, key) for key in keys}
    return record


def _json(group: GroupOutcome) -> Record:
    return {k: asdict(v) if isinstance(v, Estimate) else v for k, v in _record(group).items()}


def _flat(group: GroupOutcome) -> Record:
    flat: Record = {}
    for key, value in _record(group).items():
        if key in ("gap", "ratio", "adjusted", "odds_ratio"):
            flat |= estimate_columns(key, value or Estimate())
        else:
            flat[key] = value
    return flat


def _sections(audit: RecordedAudit) -> Iterator[Section]:
    says = [outcomes.scope_sentence(audit), *outcomes.raw_sentences(audit)]
    says += [SMALL_KEY] * any(group.is_small for group in audit.groups)
    says += [outcomes.RAW_CAUTION] * (not audit.controls)
    title = f"Recorded outcomes by {quoted(audit.settings['group'])}"
    yield Section(title, says, as_text(outcomes.groups_table(audit)))
    if audit.controls:
        says = [*outcomes.adjusted_sentences(audit), outcomes.CONTROL_CAUTION]
        yield Section("Like with like", says)
        strata = outcomes.largest_strata(audit, _SHOWN_STRATA)
        table = as_text(outcomes.strata_table(audit, strata))
        yield Section("Each stratum", outcomes.method_sentences(audit, len(strata)), table)
