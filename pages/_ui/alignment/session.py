"""The data and settings that every tab works on, and the results kept between reruns."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.alignment.experiment import RESAMPLES, Experiment, prepare
from core.alignment.permutation import MAX_SEED
from core.alignment.present.export import AlignmentReport
from core.embeddings import EmbeddedCorpus, builtin_corpus
from core.embeddings.names import DEFAULT_EMBEDDER
from core.progress import Progress, silent

from ..exhibits import download_menu
from ..feedback import progress_bar
from ..url import KEPT

T = TypeVar("T")

_MAX_KEPT = 24


def choose_draws() -> tuple[int, int]:
    row = st.container(horizontal=True)
    resamples = row.selectbox(
        "Resamples", [RESAMPLES, 2000, 5000, 10_000], key="resamples", width=150, **KEPT
    )
    seed = row.number_input("Seed", 0, MAX_SEED, key="shuffle-seed", width=150, **KEPT)
    return resamples, seed


@dataclass(frozen=True)
class AlignmentSession:
    data: EmbeddedCorpus
    resamples: int
    seed: int
    heading: DeltaGenerator

    @classmethod
    def ready(
        cls, data: EmbeddedCorpus, resamples: int, seed: int, heading: DeltaGenerator
    ) -> AlignmentSession:
        """Data that cannot be tested are refused here, once, and not in every tab."""
        session = cls(data, resamples, seed, heading)
        session.experiment()
        return session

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
            "Results as JSON": ("slantwise-alignment.json", report.to_json),
            "Results as CSV": ("slantwise-alignment.csv", report.to_csv),
        }
        with self.heading:
            download_menu(files)

    def has(self, name: Hashable) -> bool:
        """Whether this visit's own results include it."""
        return self._key(name) in self._own()

    def keep(self, name: Hashable, compute: Callable[[Progress], T], *, private: bool = False) -> T:
        """Compute it once. Visitors share only what comes of the shipped corpus and vectors."""
        key, data, own = self._key(name), self.data, self._own()
        is_shipped = data.embedder is not None and data.embedder.name == DEFAULT_EMBEDDER
        if is_shipped and data.corpus is builtin_corpus() and not private:
            return cast(T, _shared(key, compute))
        if key in own:
            result = own.pop(key)
        else:
            with progress_bar() as progress:
                result = compute(progress)
        own[key] = result  # Last, as the most recently used.
        if len(own) > _MAX_KEPT:
            del own[next(iter(own))]
        return cast(T, result)

    def _key(self, name: Hashable) -> Hashable:
        return name, self.resamples, self.seed

    def _own(self) -> dict[Hashable, object]:
        """Results for other data are dropped, so that nothing outlives its upload."""
        if st.session_state.get("alignment-results", [None])[0] != self.data.settings:
            st.session_state["alignment-results"] = self.data.settings, {}
        return cast(dict[Hashable, object], st.session_state["alignment-results"][1])


@st.cache_resource(max_entries=64, show_spinner=False)
def _shared(key: Hashable, _compute: Callable[[Progress], object]) -> object:
    return _compute(silent)
