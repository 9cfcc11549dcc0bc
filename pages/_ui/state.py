"""How a setting, a result or an upload is kept between reruns."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from .links import round_to_step

T = TypeVar("T")


def in_url(key: str, *, step: float | None = None) -> dict[str, Any]:
    """For a widget whose value is in the URL, and survives a page switch.

    Keys are shared by all pages. Never use it for a user's own text. A slider gives its `step`.
    """
    if step:
        round_to_step(key, step)
    return {"bind": "query-params", **in_session(key)}


def in_session(key: str) -> dict[str, Any]:
    return {"key": key, "persist_state": "session"}


def remembered(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """This visitor's one result under `name`, computed again only when `inputs` have changed."""
    if not is_remembered(name, inputs):
        st.session_state.pop(name, None)
        st.session_state[name] = inputs, compute()
    result: T = st.session_state[name][1]
    return result


def is_remembered(name: str, inputs: object) -> bool:
    return name in st.session_state and st.session_state[name][0] == inputs
