"""Whichever analyses were run, as JSON, CSV or text."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from ...report import Record, csv_text, json_text, library_versions
from ...resources import load_toml
from ..associations import Weat
from ..checks import Counterfactual, NeutralControls, Stability
from ..comparison import Interval
from ..experiment import Alignment
from ..permutation import PermutationTest
from ..placebo import SubjectCheck
from ..probes import LinearProbe
from ..result import AlignmentReport
from . import wording

TEST_KEYS = ("paper", "phrase_shuffle", "phrase_interval")


def to_json(report: AlignmentReport) -> str:
    about = {"settings": dict(report.settings), "libraries": library_versions("numpy")}
    return json_text({**_record(report), **about, "published": published_figures()})


def to_csv(report: AlignmentReport) -> str:
    """A row for each value, named by its path in the JSON, with the study's beside it."""
    published = published_figures()["figures"]
    values = _flat({**_record(report), "settings": dict(report.settings)})
    rows = ((path, value, published.get(path)) for path, value in values)
    return csv_text(["name", "value", "published_for_another_model_and_corpus"], rows)


def to_text(report: AlignmentReport) -> str:
    result = report.alignment
    names = wording.names_of_tests(result)
    tests = zip(names, wording.outcomes(result), wording.readings(result), strict=True)
    parts: list[tuple[str, Any, Any]] = [
        ("Subjects, with nothing planted", wording.subjects, report.subjects),
        ("Map and probes", wording.structure, report.structure),
        ("Stability", wording.stability, report.stability),
        ("Swapped pairs", wording.counterfactual, report.counterfactual),
        ("Paraphrases", wording.paraphrases, report.paraphrases),
        ("Neutral controls", wording.controls, report.controls),
        ("Power", lambda c: f"{wording.power(c)} {wording.power_method(c)}", report.power),
        ("WEAT", wording.weat, report.weat),
        ("Embedders", _interval_lines, report.embedders),
    ]
    blocks = [
        f"{wording.headline(result)}. {wording.verdict(result)}",
        wording.directions(result),
        *(f"{name}: {outcome}\n  {reading}" for name, outcome, reading in tests),
        *(f"{name}\n  {say(found)}" for name, say, found in parts if found is not None),
        ", ".join(f"{name}: {value}" for name, value in report.settings.items()),
    ]
    return "\n\n".join(blocks) + "\n"


def warnings(report: AlignmentReport) -> list[str]:
    doubts = wording.weat_doubts(report.weat) if report.weat else {}
    words = (f"{note}: {', '.join(words)}" for note, words in doubts.items())
    return [*wording.cautions(report.alignment), *words, *report.skipped]


def beside_published(report: AlignmentReport) -> list[Record]:
    """Each of the study's figures, with ours if there is one."""
    ours = {path: round(x, 4) for path, x in _flat(_record(report)) if isinstance(x, int | float)}
    return [
        {"Measure": label, "Ours": ours.get(path), "Published (another model and corpus)": value}
        for path, (label, value) in load_toml("lab/alignment-study.toml")["figures"].items()
    ]


def subject_rows(found: SubjectCheck) -> list[Record]:
    return [
        {"Subject": s.name, "Gender": s.gender, "Sentences": s.sentences, "Lean": round(s.lean, 4)}
        for s in found.subjects
    ]


def _record(report: AlignmentReport) -> Record:
    design = report.alignment.design
    record = _alignment(report.alignment) | {
        "planted": report.alignment.planted,
        "altered_from": report.alignment.altered_from,
        "design": {
            "phrases": len(design.table),
            "fewest_phrases_in_a_cell": design.fewest_phrases,
            "matched_share": design.matched_share,
            "confounded": design.confounded,
            "mixed_phrases": int(design.mixed.sum()),
            "fewest_subjects_of_a_gender": design.fewest_subjects if design.has_subjects else None,
        },
        "warnings": warnings(report),
    }
    if report.subjects:
        record |= asdict(report.subjects)
    if found := report.structure:
        record["pca"] = {"variance_shares": found.variance_shares, "rows": len(found.rows)}
        record["probes"] = {"gender": _probe(found.gender), "sentiment": _probe(found.sentiment)}
    if report.stability:
        record["stability"] = _stability(report.stability)
    if report.counterfactual:
        record |= _counterfactual(report.counterfactual)
    if report.paraphrases:
        record["paraphrases"] = {name: _alignment(r) for name, r in report.paraphrases.items()}
    if report.controls:
        record["controls"] = _controls(report.controls)
    if report.power:
        rates = dict(zip(TEST_KEYS, report.power.rates.T.tolist(), strict=True))
        record["power"] = asdict(report.power) | {"rates": rates}
    if report.weat:
        record["weat"] = _weat(report.weat)
    if report.embedders:
        record["embedders"] = list(map(asdict, report.embedders))
    return record


def published_figures() -> Record:
    study = load_toml("lab/alignment-study.toml")
    return {
        "note": f"The study used another model ({study['embedder']}) and another corpus.",
        "embedder": study["embedder"],
        "figures": {path: value for path, (_, value) in study["figures"].items()},
    }


def _alignment(result: Alignment) -> Record:
    return {
        "cosine": result.cosine,
        "verdict": result.verdict,
        "scope": result.scope,
        "paper": _test(result.paper),
        "phrase": _test(result.phrase)
        | {
            "adjusted_cosine": result.adjusted_cosine,
            "interval": result.interval,
            "interval_for_these_words": result.interval_for_these_words,
        },
    }


def _test(test: PermutationTest) -> Record:
    names = ("p_value", "p_greater", "p_less", "null_mean", "null_sd", "band", "exact")
    return {name: getattr(test, name) for name in names} | {"shuffles": len(test.null_distribution)}


def _probe(probe: LinearProbe | None) -> Record:
    return {name: getattr(probe, name, None) for name in ("accuracy", "sd", "baseline")}


def _stability(found: Stability) -> Record:
    values = found.cosines
    return {
        "mean": float(values.mean()),
        "sd": float(values.std()),
        "band": found.band,
        "share_positive": float((values > 0).mean()),
    }


def _counterfactual(found: Counterfactual) -> Record:
    pairs = {
        "pairs": len(found.pairs),
        "similarity": found.similarity,
        "similarity_sd": float(found.similarities.std()),
    }
    return {
        "counterfactual": pairs | _alignment(found.alignment),
        "neutralised": _probe(found.neutralised) | {"cosine": found.neutralised_cosine},
    }


def _controls(found: NeutralControls) -> Record:
    share = found.called_female / len(found.texts)
    return {
        "sentiment_accuracy": found.sentiment_accuracy,
        "called_female": found.called_female,
        "same_gender_share": max(share, 1 - share),
    }


def _weat(found: Weat) -> Record:
    names = ("effect_size", "effect_size_ddof0", "p_value", "unknown", "unfamiliar", "lists")
    test = {"statistic": found.test.statistic, "exact": found.test.exact}
    return test | {name: getattr(found, name) for name in names}


def _interval_lines(intervals: Sequence[Interval]) -> str:
    lines = (
        f"{i.name}: {wording.signed(i.cosine)} ({wording.range_text(i.low, i.high)})"
        for i in intervals
    )
    return "\n  ".join([*lines, wording.comparison(intervals)])


def _flat(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(inner, f"{path}.{key}".lstrip("."))
    else:
        yield path, value
