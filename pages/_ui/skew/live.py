"""The slider and the figure that follows it. Python hears of p only when it is released."""

from contextlib import suppress
from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from core.skew import Sweep
from core.skew.present.view import live_view

from .controls import Focus

_FIRST_P = 0.75
_KEY = "skew-live"
_CSS, _JS = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".css", ".js"))


def show_live(sweep: Sweep, pinned: Sweep | None, focus: Focus) -> int:
    """Returns the point of the sweep at which the slider rests."""
    point = sweep.nearest(_p())
    view = live_view(
        sweep, pinned, shown=focus.shown, classifier=focus.classifier, measure=focus.measure
    )
    live = st.components.v2.component("slantwise_skew", css=_CSS, js=_JS)
    live(key=_KEY, data={**view, "point": point}, on_p_change=_released, on_pick_change=_picked)
    return point


def _p() -> float:
    """The slider's last position, or else the link's. The URL is kept in step."""
    context = get_script_run_ctx()
    if context and context.is_history_navigation:  # Back, or a link under "Try this".
        st.session_state.pop("skew-p", None)
    if "skew-p" not in st.session_state:
        with suppress(KeyError, ValueError):
            if 0 <= (linked := float(st.query_params["p"])) <= 1:
                st.session_state["skew-p"] = linked
    p: float | None = st.session_state.get("skew-p")
    if p is not None and st.query_params.get("p") != f"{p:g}":
        st.query_params["p"] = f"{p:g}"
    return _FIRST_P if p is None else p


def _released() -> None:
    if (p := st.session_state[_KEY].get("p")) is not None:
        st.session_state["skew-p"] = p


def _picked() -> None:
    if name := st.session_state[_KEY].get("pick"):
        st.session_state["classifier"] = name
