"""Controls that several pages have."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from .links import drop_if_empty
from .state import T, in_url
from .visits import release_uploads


def choose_one(label: str, options: Iterable[T], key: str, **how: Any) -> T:
    """A row of buttons, of which one is always down: at first the `default`, or the first."""
    drop_if_empty(key)
    offered = list(options)
    how = {"default": offered[0], **in_url(key), **how}
    chosen: T = st.segmented_control(label, offered, required=True, **how)
    return chosen


def open_tab(views: Mapping[str, T], key: str, bind: Any = "query-params") -> tuple[Any, T]:
    """Draws a tab for each view, and gives the open one with its view."""
    tabs = st.tabs(list(views), key=key, on_change="rerun", bind=bind)
    return next(pair for pair in zip(tabs, views.values(), strict=True) if pair[0].open)


def take_upload(label: str, key: str, take: Callable[[Any], None], **how: Any) -> None:
    """An uploader that hands its file to `take` and empties, so that it never names a stale one."""
    count = st.session_state.setdefault(f"{key}-count", 0)
    widget = f"{key}-{count}"

    def taken() -> None:
        # A quick click resends the emptied uploader, whose file has been released by then.
        if st.session_state[f"{key}-count"] == count and (handed := st.session_state[widget]):
            take(handed)
            st.session_state[f"{key}-count"] += 1
            release_uploads(handed if isinstance(handed, list) else [handed])

    st.file_uploader(label, key=widget, on_change=taken, **how)
