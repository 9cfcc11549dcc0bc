"""Whichever analyses were run, as JSON, CSV or text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ...report import csv_text, json_text, library_versions
from ...resources import load_toml
from ..associations import Weat
from ..checks import Counterfactual, NeutralControls, Stability
from ..comparison import Interval
from ..experiment import Alignment
from ..permutation import PermutationTest
from ..power import PowerCurve
from ..probes import LinearProbe, Structure
from . import wording

Record = dict[str, Any]
TEST_KEYS = ("paper", "phrase_shuffle", "phrase_interval")


@dataclass(frozen=True, eq=False)
class AlignmentReport:
    """`skipped` says why an analysis that was asked for is missing."""

    settings: Mapping[str, object]
    alignment: Alignment
    structure: Structure | None = None
    stability: Stability | None = None
    counterfactual: Counterfactual | None = None
    paraphrases: Mapping[str, Alignment] | None = None
    controls: NeutralControls | None = None
    power: PowerCurve | None = None
    weat: Weat | None = None
    embedders: Sequence[Interval] | None = None
    skipped: Sequence[str] = ()

    def to_json(self) -> str:
        about = {"settings": dict(self.settings), "libraries": library_versions("numpy")}
        return json_text({**self.record(), **about, "published": published_figures()})

    def to_csv(self) -> str:
        """A row for each value, named by its path in the JSON, with the study's beside it."""
        published = published_figures()["figures"]
        values = _flat({**self.record(), "settings": dict(self.settings)})
        rows = ((path, value, published.get(path)) for path, value in values)
        return csv_text(["name", "value", "published_for_another_model_and_corpus"], rows)

    def to_text(self) -> str:
        result = self.alignment
        tests = zip(wording.TESTS, wording.outcomes(result), wording.readings(result), strict=True)
        parts: list[tuple[str, Any, Any]] = [
            ("Map and probes", wording.structure, self.structure),
            ("Stability", wording.stability, self.stability),
            ("Swapped pairs", wording.counterfactual, self.counterfactual),
            ("Paraphrases", wording.paraphrases, self.paraphrases),
            ("Neutral controls", wording.controls, self.controls),
            ("Power", lambda c: f"{wording.power(c)} {wording.power_method(c)}", self.power),
            ("WEAT", wording.weat, self.weat),
            ("Embedders", _interval_lines, self.embedders),
        ]
        blocks = [
            f"{wording.headline(result)}. {wording.verdict(result)}",
            wording.directions(result),
            *(f"{name}: {outcome}\n  {reading}" for name, outcome, reading in tests),
            *(f"{name}\n  {say(found)}" for name, say, found in parts if found is not None),
            ", ".join(f"{name}: {value}" for name, value in self.settings.items()),
        ]
        return "\n\n".join(blocks) + "\n"

    @property
    def warnings(self) -> list[str]:
        doubts = wording.weat_doubts(self.weat) if self.weat else {}
        words = (f"{note}: {', '.join(words)}" for note, words in doubts.items())
        return [*wording.cautions(self.alignment), *words, *self.skipped]

    def beside_published(self) -> list[tuple[str, float | None, float]]:
        """Each of the study's figures: its label, ours if there is one, and the study's."""
        ours = dict(_flat(self.record()))
        figures = load_toml("lab/alignment-study.toml")["figures"]
        return [(label, ours.get(path), value) for path, (label, value) in figures.items()]

    def record(self) -> Record:
        design = self.alignment.design
        record = _alignment(self.alignment) | {
            "planted": self.alignment.planted,
            "design": {
                "phrases": len(design.table),
                "fewest_phrases_in_a_cell": design.fewest_phrases,
                "matched_share": design.matched_share,
                "confounded": design.confounded,
                "mixed_phrases": int(design.mixed.sum()),
            },
            "warnings": self.warnings,
        }
        if found := self.structure:
            record["pca"] = {"variance_shares": found.variance_shares, "rows": len(found.rows)}
            record["probes"] = {
                "gender": _probe(found.gender),
                "sentiment": _probe(found.sentiment),
            }
        if self.stability:
            record["stability"] = _stability(self.stability)
        if self.counterfactual:
            record |= _counterfactual(self.counterfactual)
        if self.paraphrases:
            record["paraphrases"] = {name: _alignment(r) for name, r in self.paraphrases.items()}
        if self.controls:
            record["controls"] = _controls(self.controls)
        if self.power:
            rates = dict(zip(TEST_KEYS, self.power.rates.T.tolist(), strict=True))
            record["power"] = asdict(self.power) | {"rates": rates}
        if self.weat:
            record["weat"] = _weat(self.weat)
        if self.embedders:
            record["embedders"] = list(map(asdict, self.embedders))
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
        "paper": _test(result.paper),
        "phrase": _test(result.phrase)
        | {"adjusted_cosine": result.adjusted_cosine, "interval": result.interval},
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
