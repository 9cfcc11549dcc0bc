"""How a setting, or a result, is kept between reruns."""

from collections.abc import Callable
from typing import Literal, TypedDict, TypeVar

import streamlit as st

T = TypeVar("T")


class _Kept(TypedDict):
    bind: Literal["query-params"]
    persist_state: Literal["session"]


KEPT: _Kept = {"bind": "query-params", "persist_state": "session"}
"""For a widget whose value is in the URL, under its key, and survives a page switch.

Keys are shared by all pages. Never use it for a user's own text.
"""


def remembered(name: str, inputs: object, compute: Callable[[], T]) -> T:
    """This visitor's one result under `name`, computed again only when `inputs` have changed."""
    if not is_remembered(name, inputs):
        st.session_state.pop(name, None)
        st.session_state[name] = inputs, compute()
    result: T = st.session_state[name][1]
    return result


def is_remembered(name: str, inputs: object) -> bool:
    return name in st.session_state and st.session_state[name][0] == inputs
