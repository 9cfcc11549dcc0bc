"""One visitor's set and results, kept in that visitor's session, and asking before a download."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st

from core.masked import Example, MaskedSet, Probe, Transfer
from core.masked.examples import Blank
from core.masked.odds import Known, download_needed, male_chances
from core.masked.probing import resume_probe

from ..feedback import escaped, progress_bar


@dataclass
class Bench:
    masked_set: MaskedSet
    guesses: dict[Example, str] = field(default_factory=dict)
    odds: dict[str, Known] = field(default_factory=dict)
    probes: dict[str, Probe] = field(default_factory=dict)
    transfers: dict[tuple[str, str], Transfer] = field(default_factory=dict)

    def known(self, model: str) -> Known:
        return self.odds.setdefault(model, {})

    def chances(self, blanks: Mapping[str, Blank], model: str) -> dict[str, float] | None:
        """The male word's chances, or None while the visitor is asked about a download."""
        if not self._may_score(list(blanks.values()), model):
            return None
        with progress_bar() as progress:
            return male_chances(blanks, model, self.known(model), progress)

    def probe(self, model: str) -> Probe | None:
        if model not in self.probes:
            if not self._may_score([row.blank for row in self.masked_set.examples], model):
                return None
            with progress_bar() as bar:
                self.probes[model] = resume_probe(self.masked_set, model, self.known(model), bar)
        return self.probes[model]

    def _may_score(self, blanks: Sequence[Blank], model: str) -> bool:
        size, key = download_needed(blanks, model, self.known(model)), f"download-{model}"
        if size is None or st.session_state.get(key):
            return True
        with st.container(border=True):
            st.markdown(
                escaped(
                    f"To read new sentences, {model} must be downloaded once ({size}). "
                    "It then runs here, and your text is sent nowhere."
                )
            )
            st.button(f"Download the model ({size})", type="primary", key=key)
        return False


def visitors_bench(masked_set: MaskedSet) -> Bench:
    """This visitor's bench, which is cleared for each new set."""
    bench: Bench | None = st.session_state.get("masked-bench")
    if bench is None or bench.masked_set is not masked_set:
        bench = st.session_state["masked-bench"] = Bench(masked_set)
    return bench
