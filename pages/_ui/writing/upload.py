"""The ways to hand in a manuscript, and what is shown when one cannot be read."""

from pathlib import PurePath

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.documents import Document
from core.errors import PasswordError

from ..feedback import escaped, literal
from ..state import in_session
from ..widgets import take_upload
from .decisions import load_decisions
from .session import WritingSession
from .style import load_style


def upload_row(session: WritingSession) -> None:
    """Upload, paste, or the sample. The uploader takes decisions and a house style too."""

    def take(files: list[UploadedFile]) -> None:
        loaders, texts = {".json": load_decisions, ".toml": load_style}, []
        for file in files:
            if load := loaders.get(PurePath(file.name).suffix.lower()):
                load(session, file)
            else:
                texts.append((file.name, file.getvalue()))
        if texts:
            session.submit_files(texts)

    def take_pasted() -> None:
        session.submit("Pasted text", st.session_state["pasted"])
        st.session_state["paste"] = False

    with st.container(horizontal=True, vertical_alignment="center"):
        take_upload(
            "Manuscript", "upload", take, label_visibility="collapsed", accept_multiple_files=True
        )
        paste = st.popover("Paste text", icon=":material/notes:", key="paste", on_change="rerun")
        with paste, st.form("paste-form", border=False, width=520):
            st.text_area("Your text", height=200, **in_session("pasted"))
            st.form_submit_button("Check this text", type="primary", on_click=take_pasted)
        st.button("Try the sample", icon=":material/auto_stories:", on_click=session.submit_sample)


def document_or_stop(session: WritingSession) -> Document:
    """The manuscript to show. If the last one handed in was not read, say why and stop."""
    session.read()
    if session.error:
        what = f"{literal(session.waiting[0][0])} was" if session.waiting else "These files were"
        st.error(f"{what} not checked. {escaped(str(session.error))}")
        if isinstance(session.error, PasswordError):
            with st.form("unlock", clear_on_submit=True, border=False, width=420):
                st.text_input("Password", type="password", key="password", autocomplete="off")
                st.form_submit_button(
                    "Open", on_click=lambda: session.unlock(st.session_state["password"])
                )
        if session.waiting and len(session.waiting) + len(session.ready) > 1:
            st.button("Check the other files without it", on_click=session.skip)
        if session.document:
            st.button(f"Back to {literal(session.document.name)}", on_click=session.withdraw)
    if session.error or session.document is None:
        st.stop()
    for warning in session.document.warnings:
        st.warning(escaped(warning), icon=":material/warning:")
    return session.document
