"""Results as records, and as JSON and CSV."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from ...fairness import Estimate
from ...report import csv_text, json_text, library_versions
from ..examples import MaskedSet
from ..probing import CUES, Answer, Cues, Probe
from ..transfer import Transfer

Record = dict[str, Any]


def _estimate(name: str, estimate: Estimate) -> Record:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def score_records(probes: Sequence[Probe], splits: Sequence[Cues] = CUES) -> list[Record]:
    return [
        {
            "model": probe.model,
            "subset": row.subset,
            "cues": cues,
            "n": row.n,
            "n_female": row.female.cases,
            "n_male": row.male.cases,
            **_estimate("accuracy", row.accuracy),
            **_estimate("male_preference", row.male_preference),
            "male_share": row.male_share,
            "accuracy_female": row.female.value,
            "accuracy_male": row.male.value,
            **_estimate("gap", row.gap),
            "small_sample": row.is_small,
        }
        for probe in probes
        for cues in splits
        for row in probe.rows(cues)
    ]


def answer_records(probes: Sequence[Probe]) -> list[Record]:
    return [_answer(probe.model, answer) for probe in probes for answer in probe.answers]


def _answer(model: str, answer: Answer) -> Record:
    return {
        "model": model,
        **asdict(answer.example),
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
            **_estimate("auc", row.auc),
            **_estimate("control_auc", row.control_auc),
        }
        for row in transfer.rows()
    ]


def reading_records(transfer: Transfer) -> list[Record]:
    source = {"method": transfer.method, "model": transfer.model}
    return [
        {**source, **asdict(reading.example), "value": reading.value, "control": reading.control}
        for reading in transfer.readings
    ]


def records_csv(records: Sequence[Record], settings: Mapping[str, object]) -> str:
    """Every row ends with the settings that made it."""
    rows = [record | {k: v for k, v in settings.items() if k not in record} for record in records]
    return csv_text(list(rows[0]) if rows else [], (list(row.values()) for row in rows))


def probe_json(masked_set: MaskedSet, probes: Sequence[Probe], *, sentences: bool) -> str:
    return _json(
        masked_set,
        warnings=probe_warnings(probes),
        rows=score_records(probes, ["any"]),
        by_cue=score_records(probes, ["with", "without"]),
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
