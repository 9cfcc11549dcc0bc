"""Keeps the link and the controls in agreement, where Streamlit would not."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf, isfinite

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

_ANSWER_SECONDS = 1.5
"""How long the end of a run may take to reach the browser."""


@dataclass
class _Doubt:
    """A run on this page that begins before `until` may have crossed the answer to the last."""

    page: str
    until: float = inf


def is_history_step() -> bool:
    """Whether Back, Forward or a link under "Try this" began this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


@contextmanager
def link_checked(page: str) -> Iterator[None]:
    """Around a page. No number in its link is infinite, and the browser ends with the run's values.

    The answer to Back or a link sets the controls and the URL, even if the visitor has since moved
    one and the server has taken that. So the next run sets them all again, and may be crossed too.
    """
    for key in list(st.query_params):
        _correct(key, lambda text: text if isfinite(_number(text) or 0) else None)
    last, doubt = st.session_state.get("link-doubt"), _Doubt(page)
    is_step = is_history_step()
    is_crossed = not is_step and last and last.page == page and time.monotonic() < last.until
    if is_step or is_crossed:
        st.session_state["link-doubt"] = doubt
        st.query_params.update()  # It sends the URL.
    if is_crossed:
        st.session_state.update({key: st.session_state[key] for key in _keys_in_url()})
    try:
        yield
    finally:
        if is_crossed:
            doubt.until = time.monotonic() + _ANSWER_SECONDS


def drop_if_empty(key: str) -> None:
    _correct(key, lambda text: text or None)


def round_to_step(key: str, step: float) -> None:
    """A slider would show the nearest step, and yet give the number in the link."""

    def nearest(text: str) -> str:
        steps = (_number(text) or 0) / step
        is_between = isfinite(steps) and abs(steps - round(steps)) > 1e-6
        return f"{round(steps) * step:g}" if is_between else text

    _correct(key, nearest)


def _keys_in_url() -> list[str]:
    keys, context = list(map(str, st.session_state)), get_script_run_ctx()
    if context is None:
        return []
    with context.session_state.query_params() as query:
        return list(filter(query.is_bound, keys))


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
