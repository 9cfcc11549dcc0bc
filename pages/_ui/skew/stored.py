"""Results that ship with fewer draws than the default, shown so that no one has to wait."""

import streamlit as st

from core.embeddings import EmbeddedCorpus
from core.report import counted
from core.skew import AnySettings, stored_settings

from ..state import in_url


def offer_all_draws() -> None:
    st.toggle(
        "Train all the draws",
        help="For the built-in corpus, the fixes and the grids of training size and C are stored "
        "with fewer draws. Training the rest takes some minutes.",
        **in_url("all_draws"),
    )


def as_stored(data: EmbeddedCorpus, settings: AnySettings) -> AnySettings:
    """The settings to use. If they have fewer draws than were chosen, a caption says so."""
    if st.session_state.get("all_draws") or not (stored := stored_settings(data, settings)):
        return settings
    st.caption(
        f"Stored results, with {counted(stored.seeds, 'draw')} in place of {settings.seeds}. "
        "You can train all the draws under Settings."
    )
    return stored
