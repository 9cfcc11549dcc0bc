"""Figures, tables and exports, each downloadable with the settings that made it."""

import mimetypes
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from core.report import Record, figure_html, records_csv

from .feedback import escaped

Settings = Mapping[str, object]


def show_figure(figure: Figure, says: str, *, key: str, settings: Settings) -> None:
    """The figure, and under it the plain sentence that says what it shows."""
    tools = {"displaylogo": False, "modeBarButtons": [["toImage", "resetScale2d"]]}
    st.plotly_chart(figure, key=key, config=tools)
    show_caption(lambda: figure, says, key=key, settings=settings)


def show_caption(make: Callable[[], Figure], says: str, *, key: str, settings: Settings) -> None:
    """The sentence under a picture, and the button that saves the picture as a figure."""
    title = key.replace("-", " ").capitalize()

    def page() -> str:
        return figure_html(title, make(), says, settings)

    with st.container(horizontal=True, wrap=False, vertical_alignment="top"):
        st.markdown(escaped(says), width="stretch")
        save_link("Figure", f"slantwise-{key}.html", page)


def show_table(rows: Sequence[Record], *, key: str, settings: Settings, **options: Any) -> None:
    """The table, whose CSV has a column for each setting. `options` go to `st.dataframe`."""
    st.dataframe(rows, **{"hide_index": True, "placeholder": "undefined", **options})
    save_link("Table", f"slantwise-{key}.csv", lambda: records_csv(rows, settings))


def download_menu(stem: str, files: Mapping[str, tuple[str, Callable[[], str]]]) -> DeltaGenerator:
    """From each label to its file's ending, and a function that is called only when chosen."""
    menu = st.popover("Download", icon=":material/download:")
    with menu:
        for label, (ending, make) in files.items():
            save_button(label, stem + ending, make, width="stretch")
    return menu


def save_button(label: str, name: str, make: Callable[[], str | bytes], **options: Any) -> None:
    def content() -> bytes:
        # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark.
        encoding = "utf-8-sig" if name.endswith(".csv") else "utf-8"
        return made.encode(encoding) if isinstance(made := make(), str) else made

    mime = mimetypes.guess_type(name)[0] or "application/octet-stream"
    key = f"save-{label}-{name}"
    st.download_button(label, content, name, mime, key=key, on_click="ignore", **options)


def save_link(label: str, name: str, make: Callable[[], str | bytes], **options: Any) -> None:
    save_button(label, name, make, type="tertiary", icon=":material/download:", **options)
