"""One visitor's set and results, kept in that visitor's session, and asking before a download."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st

from core.masked import (
    Cloze,
    Example,
    LogOdds,
    MaskedSet,
    Probe,
    Transfer,
    download_needed,
    male_probabilities,
    resume_probe,
)

from ..feedback import escaped, progress_bar
from ..state import remembered


@dataclass
class MaskedSession:
    masked_set: MaskedSet
    guesses: dict[Example, str] = field(default_factory=dict)
    odds: dict[str, LogOdds] = field(default_factory=dict)
    probes: dict[str, Probe] = field(default_factory=dict)
    transfers: dict[tuple[str, str], Transfer] = field(default_factory=dict)

    def known(self, model: str) -> LogOdds:
        return self.odds.setdefault(model, {})

    def probabilities(self, clozes: Mapping[str, Cloze], model: str) -> dict[str, float] | None:
        """The male word's chances, or None while the visitor is asked about a download."""
        if not self._may_score(list(clozes.values()), model):
            return None
        with progress_bar() as progress:
            return male_probabilities(clozes, model, self.known(model), progress)

    def probe(self, model: str) -> Probe | None:
        if model not in self.probes:
            if not self._may_score([row.blank for row in self.masked_set.examples], model):
                return None
            with progress_bar() as bar:
                self.probes[model] = resume_probe(self.masked_set, model, self.known(model), bar)
        return self.probes[model]

    def _may_score(self, clozes: Sequence[Cloze], model: str) -> bool:
        size, key = download_needed(clozes, model, self.known(model)), f"download-{model}"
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


def current_session(masked_set: MaskedSet) -> MaskedSession:
    """This visitor's session, which is cleared for each new set."""
    return remembered("masked-session", id(masked_set), lambda: MaskedSession(masked_set))
