"""The head of a lab page: its question, and things to try."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Tries = Mapping[str, Mapping[str, str]]
"""What to try, in a sentence, and the query that sets the page's controls for it.

Following one resets the controls that only the others name, and leaves all the rest as they are.
"""

_JS = Path(__file__).with_suffix(".js").read_text("utf-8")


def lab_heading(question: str, tries: Tries) -> DeltaGenerator:
    """Draw the heading's row, and return it so that the page can add its menus."""
    row = st.container(horizontal=True, vertical_alignment="center")
    row.subheader(question, anchor=False, width="stretch")
    tries_menu(row, question, tries)
    return row


def tries_menu(row: DeltaGenerator, key: str, tries: Tries) -> None:
    with row.popover("Try this", icon=":material/school:"):
        links = st.components.v2.component("slantwise_lesson", js=_JS, isolate_styles=False)
        pairs = [[text, dict(query)] for text, query in tries.items()]
        links(key=key, data=pairs, width="content")
        st.caption("These keep your own data and settings, which can change what you see.")
