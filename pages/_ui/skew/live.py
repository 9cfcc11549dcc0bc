"""The slider and the figure that follows it. Python hears of p only when it is released."""

from contextlib import suppress
from pathlib import Path

import streamlit as st

from core.skew import Sweep
from core.skew.present.view import live_view

from ..links import is_history_step
from .controls import Focus

_FIRST_P = 0.75
_KEY = "skew-live"
_CSS, _JS = (Path(__file__).with_suffix(end).read_text("utf-8") for end in (".css", ".js"))


def read_p() -> None:
    """Take p from the link, if it is new. Call it before anything that may end the run."""
    if is_history_step():
        st.session_state.pop("skew-p", None)
    if "skew-p" not in st.session_state:
        with suppress(KeyError, ValueError):
            if 0 <= (linked := float(st.query_params["p"])) <= 1:
                st.session_state["skew-p"] = linked


def show_live(sweep: Sweep, pinned: Sweep | None, focus: Focus) -> int:
    """Returns the point of the sweep at which the slider rests, and puts its p in the URL."""
    point = sweep.nearest(st.session_state.get("skew-p", _FIRST_P))
    is_due = "skew-p" in st.session_state or "p" in st.query_params
    if is_due and st.query_params.get("p") != (p := f"{sweep.p(point):g}"):
        st.query_params["p"] = p
    view = live_view(
        sweep, pinned, shown=focus.shown, classifier=focus.classifier, measure=focus.measure
    )
    live = st.components.v2.component("slantwise_skew", css=_CSS, js=_JS)
    data = {**view, "point": point, "heard": st.session_state.get("skew-move")}
    live(key=_KEY, data=data, on_move_change=_released, on_pick_change=_picked)
    return point


def _released() -> None:
    """Each move has an id, since the browser sends its last one again with every rerun."""
    move = st.session_state[_KEY].get("move")
    if move and move["id"] != st.session_state.get("skew-move"):
        st.session_state.update({"skew-p": move["p"], "skew-move": move["id"]})


def _picked() -> None:
    if name := st.session_state[_KEY].get("pick"):
        st.session_state["classifier"] = name
