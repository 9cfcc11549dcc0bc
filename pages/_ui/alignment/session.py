"""The data and settings that every tab works on, and the results kept between reruns."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.alignment import MAX_SEED, RESAMPLES, AlignmentReport, Experiment, prepare
from core.alignment.present.export import to_csv, to_json
from core.cache import Memo
from core.embeddings import DEFAULT_EMBEDDER, EmbeddedCorpus, builtin_corpus
from core.progress import Progress, silent

from ..exhibits import download_menu
from ..feedback import with_progress
from ..state import T, in_url, remembered

_shared = Memo(64)


def choose_draws() -> tuple[int, int]:
    row = st.container(horizontal=True)
    resamples = row.selectbox(
        "Resamples", [RESAMPLES, 2000, 5000, 10_000], width=150, **in_url("resamples")
    )
    seed = row.number_input("Seed", 0, MAX_SEED, width=150, **in_url("shuffle-seed"))
    return resamples, seed


@dataclass(frozen=True)
class AlignmentSession:
    data: EmbeddedCorpus
    resamples: int
    seed: int
    heading: DeltaGenerator

    def __post_init__(self) -> None:
        self.experiment()  # Data that cannot be tested are refused here, and not in every tab.

    @property
    def draws(self) -> dict[str, Any]:
        return {"resamples": self.resamples, "seed": self.seed}

    @property
    def settings(self) -> dict[str, object]:
        return self.data.settings | self.draws

    def experiment(self) -> Experiment:
        return self.keep(
            "tests", lambda progress: prepare(self.data, **self.draws, progress=progress)
        )

    def report(self, **found: Any) -> AlignmentReport:
        return replace(AlignmentReport(self.settings, self.experiment().result()), **found)

    def offer(self, report: AlignmentReport) -> None:
        """Put what the open tab shows into the heading's Download menu."""
        files = {
            "Results as JSON": (".json", lambda: to_json(report)),
            "Results as CSV": (".csv", lambda: to_csv(report)),
        }
        with self.heading:
            download_menu("slantwise-alignment", files)

    def has(self, name: Hashable) -> bool:
        """Whether this visit's own results include it."""
        return self._key(name) in self._own()

    def keep(self, name: Hashable, compute: Callable[[Progress], T], *, private: bool = False) -> T:
        """Compute it once. Visitors share only what comes of the shipped corpus and vectors."""
        key, data = self._key(name), self.data
        is_shipped = data.embedder is not None and data.embedder.name == DEFAULT_EMBEDDER
        if is_shipped and data.corpus is builtin_corpus() and not private:
            return _shared.get(key, lambda: compute(silent))
        return self._own().get(key, lambda: with_progress(compute))

    def _key(self, name: Hashable) -> Hashable:
        return name, self.resamples, self.seed

    def _own(self) -> Memo:
        """Results for other data are dropped, so that nothing outlives its upload."""
        return remembered("alignment-results", self.data.settings, lambda: Memo(24))
