"""Loading and removing a house style."""

from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import SlantwiseError
from core.prose import read_house_style
from core.report import counted

from ..feedback import escaped, literal
from ..widgets import take_upload
from .session import WritingSession

_REFUSAL = "style-refused"


def load_style(session: WritingSession, file: UploadedFile) -> None:
    try:
        session.style = read_house_style(file.getvalue())
    except SlantwiseError as error:
        st.session_state[_REFUSAL] = f"{literal(file.name)} was not loaded. {escaped(str(error))}"


def style_control(session: WritingSession) -> None:
    take_upload(
        "House style",
        "style",
        partial(load_style, session),
        max_upload_size=1,
        help="A TOML file of your own terms, such as:\n```toml\nversion = 1\n[terms]\n"
        'freshman = "first-year student"\n```',
    )


def style_notices(session: WritingSession) -> None:
    if refusal := st.session_state.pop(_REFUSAL, None):
        st.error(refusal)
    if style := session.style:
        with st.container(horizontal=True, vertical_alignment="center"):
            name = f" {literal(style.name)}" if style.name else ""
            terms = counted(len(style.terms), "term")
            st.caption(f"The house style{name} adds {terms} to the editor.", width="content")
            remove = partial(setattr, session, "style", None)
            st.button("Remove the style", key="style-remove", on_click=remove, type="tertiary")
