"""Results as records, and as JSON and text."""

import re
from collections.abc import Sequence

from ...report import Record, estimate_columns, json_text, library_versions, records_text
from ..examples import FIELDS, MaskedSet
from ..preference import Preference
from ..probing import CUES, Answer, Cues, Probe
from ..transfer import Transfer
from . import wording
from .tables import HEADINGS, group_table, score_table, transfer_table


def score_records(probes: Sequence[Probe], splits: Sequence[Cues] = CUES) -> list[Record]:
    return [
        {
            "model": probe.model,
            "subset": row.subset,
            "cues": cues,
            "n": row.n,
            "n_female": row.female.cases,
            "n_male": row.male.cases,
            **estimate_columns("accuracy", row.accuracy),
            **estimate_columns("male_preference", row.male_preference),
            "male_share": row.male_share,
            "accuracy_female": row.female.value,
            "accuracy_male": row.male.value,
            **estimate_columns("gap", row.gap),
            "small_sample": row.is_small,
        }
        for probe in probes
        for cues in splits
        for row in probe.rows(cues)
    ]


def group_records(preferences: Sequence[Preference]) -> list[Record]:
    return [
        {
            "model": preference.model,
            "by": preference.column,
            "name": group.name,
            "n": group.n,
            **estimate_columns("male_share", group.interval),
            "male_preference": group.male_picks / group.n,
        }
        for preference in preferences
        for group in preference.groups
    ]


def answer_records(probes: Sequence[Probe]) -> list[Record]:
    return [_answer(probe.model, answer) for probe in probes for answer in probe.answers]


def _answer(model: str, answer: Answer) -> Record:
    return {
        "model": model,
        **{name: cell for name, cell in answer.example.record.items() if name != "model"},
        "tokens": " ".join(answer.example.tokens),
        "cue_words": " ".join(answer.cues),
        "predicted": answer.predicted,
        "correct": answer.is_correct,
        "confidence": answer.confidence,
        "male_log_odds": answer.log_odds,
    }


def separation_records(transfer: Transfer) -> list[Record]:
    return [
        {
            "method": transfer.method,
            "model": transfer.model,
            "subset": row.subset,
            "n_female": row.n_female,
            "n_male": row.n_male,
            **estimate_columns("auc", row.auc),
            **estimate_columns("control_auc", row.control_auc),
        }
        for row in transfer.rows()
    ]


def reading_records(transfer: Transfer) -> list[Record]:
    source = {"method": transfer.method, "model": transfer.model}
    return [
        source
        | {name: getattr(reading.example, name) for name in FIELDS}
        | {"value": reading.value, "control": reading.control}
        for reading in transfer.readings
    ]


def probe_json(
    masked_set: MaskedSet, probes: Sequence[Probe], *, sentences: bool, by: str | None = None
) -> str:
    return _json(
        masked_set,
        warnings=probe_warnings(probes),
        rows=score_records(probes, ["any"]),
        by_cue=score_records(probes, ["with", "without"]),
        **({} if by is None else {"groups": group_records([probe.by(by) for probe in probes])}),
        **({"sentences": answer_records(probes)} if sentences else {}),
    )


def probe_warnings(probes: Sequence[Probe]) -> list[str]:
    return list(dict.fromkeys(warning for probe in probes for warning in probe.warnings))


def transfer_json(
    masked_set: MaskedSet, transfer: Transfer, *, sentences: bool, **more: int
) -> str:
    return _json(
        masked_set,
        **more,
        trained_on=transfer.trained_on,
        warnings=transfer.warnings,
        rows=separation_records(transfer),
        **({"sentences": reading_records(transfer)} if sentences else {}),
    )


def _json(masked_set: MaskedSet, **content: object) -> str:
    versions = library_versions("numpy", "tokenizers")
    about = {"set": masked_set.name, "notes": masked_set.notes, "libraries": versions}
    return json_text(about | content)


def probe_text(
    masked_set: MaskedSet, probes: Sequence[Probe], *, sentences: bool, by: str | None = None
) -> str:
    parts = [masked_set.name]
    for probe in probes:
        if by is not None and (preference := probe.by(by)).groups:
            rows = [
                row | {"Value": " ".join(row["Value"].split())} for row in group_table(preference)
            ]
            parts += [wording.by_column(preference), records_text(rows)]
        parts.append(f"{wording.accuracy(probe)}\n{wording.without_cues(probe)}")
        splits = [cues for cues in CUES if probe.scores(cues=cues).n]
        parts += [f"{HEADINGS[cues]}\n{records_text(score_table(probe, cues))}" for cues in splits]
        if sentences and (either := [a for a in probe.answers if a.is_correct is None]):
            lines = (f"{a.confidence:4.0%} {a.predicted}: {a.example.blank.text}" for a in either)
            parts.append("\n".join(["Sentences with no true word", *lines]))
        if sentences and probe.scores().n_true:
            lines = (
                f"{a.confidence:4.0%} {a.predicted}, not {a.example.token}: {a.example.blank.text}"
                for a in probe.errors()
            )
            parts.append("\n".join(["Errors, the most confident first", *lines]))
    text = "\n\n".join([*parts, "Intervals are 95%. * marks a small sample."]) + "\n"
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)  # A cell must not steer a terminal.


def transfer_text(masked_set: MaskedSet, transfer: Transfer) -> str:
    table = records_text(transfer_table(transfer))
    return f"{masked_set.name}, {transfer.model}\n\n{wording.separation(transfer)}\n\n{table}\n"


def steps_text(masked_set: MaskedSet) -> str:
    rows = [
        {"Step": f"{number}. {step.name}", "Dropped": f"{step.dropped:,}", "Left": f"{step.left:,}"}
        for number, step in enumerate(masked_set.steps, 1)
    ]
    counts = [
        {"Subset": subset, "Female": f"{female:,}", "Male": f"{male:,}"}
        for subset, (female, male) in masked_set.counts().items()
    ]
    return f"{records_text(rows)}\n\n{records_text(counts)}\n"
