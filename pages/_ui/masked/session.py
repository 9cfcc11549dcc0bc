"""One visitor's set and results, kept in that visitor's session, and asking before a download."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from core import masked
from core.cache import Memo
from core.masked import Cloze, Example, LogOdds, MaskedSet, Probe, Transfer

from ..feedback import escaped, progress_bar
from ..state import remembered

_demo_transfers = Memo(32)  # They are the same for everyone.


@dataclass
class MaskedSession:
    masked_set: MaskedSet
    guesses: dict[Example, str] = field(default_factory=dict)
    odds: dict[str, LogOdds] = field(default_factory=dict)
    probes: dict[str, Probe] = field(default_factory=dict)
    transfers: Memo = field(default_factory=lambda: Memo(32))

    def known(self, model: str) -> LogOdds:
        return self.odds.setdefault(model, {})

    def probabilities(self, clozes: Mapping[str, Cloze], model: str) -> dict[str, float] | None:
        """The male word's chances, or None while the visitor is asked about a download."""
        if not self._may_score(list(clozes.values()), model):
            return None
        with progress_bar() as progress:
            return masked.male_probabilities(clozes, model, self.known(model), progress)

    def probe(self, model: str) -> Probe | None:
        if model not in self.probes:
            if not self._may_score([row.blank for row in self.masked_set.sentences], model):
                return None
            with progress_bar() as bar:
                self.probes[model] = masked.resume_probe(
                    self.masked_set, model, self.known(model), bar
                )
        return self.probes[model]

    def transfer(
        self, key: Hashable, run: Callable[..., Transfer], may_share: bool = True
    ) -> Transfer:
        kept = _demo_transfers if may_share and self.masked_set is masked.demo_set() else Memo(1)
        with progress_bar() as bar:
            make = partial(kept.get, key, lambda: run(self.masked_set, progress=bar))
            return self.transfers.get(key, make)

    def _may_score(self, clozes: Sequence[Cloze], model: str) -> bool:
        size, key = masked.download_needed(clozes, model, self.known(model)), f"download-{model}"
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
