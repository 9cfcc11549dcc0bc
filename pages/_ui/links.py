"""Corrects what Streamlit would take from a link as it is, before any control has read it."""

from collections.abc import Callable
from math import isfinite

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx


def is_history_step() -> bool:
    """Whether Back, Forward or a link under "Try this" began this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def check_link() -> None:
    """Call before a page is drawn."""
    for key in list(st.query_params):
        _correct(key, lambda text: text if isfinite(_number(text) or 0) else None)
    if is_history_step():  # An answer to the run before may since have overwritten the URL.
        st.query_params.update()


def drop_if_empty(key: str) -> None:
    _correct(key, lambda text: text or None)


def round_to_step(key: str, step: float) -> None:
    """A slider would show the nearest step, and yet give the number in the link."""

    def nearest(text: str) -> str:
        steps = (_number(text) or 0) / step
        is_between = isfinite(steps) and abs(steps - round(steps)) > 1e-6
        return f"{round(steps) * step:g}" if is_between else text

    _correct(key, nearest)


def _correct(key: str, correct: Callable[[str], str | None]) -> None:
    """Of a repeated key the last value counts. None takes the key out, which gives the default."""
    text, context = st.query_params.get(key), get_script_run_ctx()
    if text is None or context is None or (corrected := correct(text)) == text:
        return
    # st.query_params refuses to change a control's key, and controls read a copy of it.
    with context.session_state.query_params() as query:
        if corrected is None:
            query.remove_param(key)
        else:
            query.set_corrected_value(key, corrected, "string_value")
        query.set_initial_query_params_from_current()


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
