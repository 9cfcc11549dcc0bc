"""Saving and loading decisions, and the list of what is ignored."""

from functools import partial
from pathlib import PurePath

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import SlantwiseError
from core.prose import DecisionHistory, Decisions, read_decisions
from core.report import counted

from ..feedback import escaped, literal
from ..widgets import take_upload
from .controls import chosen_settings
from .session import WritingSession
from .storage import storage_controls

_REFUSAL = "decisions-refused"


def load_decisions(session: WritingSession, file: UploadedFile) -> None:
    try:
        decisions = read_decisions(file.getvalue())
    except SlantwiseError as error:
        st.session_state[_REFUSAL] = f"{literal(file.name)} was not loaded. {escaped(str(error))}"
    else:
        session.manuscripts.offer((file.name, decisions))


def decisions_notices(session: WritingSession) -> None:
    """Why a decisions file that was handed in is not in use."""
    if refusal := st.session_state.pop(_REFUSAL, None):
        st.error(refusal)
    if offered := (manuscripts := session.manuscripts).offered:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info(f"{literal(offered[0])} is waiting: upload the manuscript that it is for.")
            st.button("Use it on this text", on_click=lambda: manuscripts.take_offered(anyway=True))
            st.button("Put it away", on_click=manuscripts.offer, args=[None])


def decisions_menu(session: WritingSession) -> None:
    history, count = session.manuscripts.current, session.manuscripts.current.decisions.count
    is_due = bool(count) and not history.is_saved
    menu = st.popover(
        "Decisions", icon=":material/checklist:", type="primary" if is_due else "secondary"
    )
    with menu, st.container(width=380):
        made = f"{counted(count, 'decision')}{', not saved to a file' * is_due}."
        st.markdown(f"**{made}** Save the file, and load it with your next draft.")
        st.download_button(
            "Save decisions and settings",
            # Made now: a deferred download can be lost to the rerun that marks it as saved.
            history.file(chosen_settings()),
            f"{PurePath(history.name).stem}-decisions.json",
            "application/json",
            key="decisions-save",
            on_click=partial(setattr, history, "is_saved", True),
            width="stretch",
        )
        take_upload(
            "Load saved decisions",
            "decisions",
            partial(load_decisions, session),
            max_upload_size=20,
        )
        _ignored(history)
        for number, other in enumerate(f for f in session.manuscripts.others if f.decisions.count):
            st.button(
                f"Add the decisions made on {literal(other.name)}",
                key=f"decisions-add-{number}",
                on_click=partial(history.adopt, other.decisions, other.name, compare=False),
                type="tertiary",
            )
        if count:
            clear = partial(history.change, Decisions(), "Cleared all decisions")
            st.button("Clear all decisions", key="decisions-clear", on_click=clear, type="tertiary")
        storage_controls(session.manuscripts)


def _ignored(history: DecisionHistory) -> None:
    def heed(kind: str, name: str) -> None:
        history.change(history.decisions.heed(**{kind: [name]}), f"Stopped ignoring “{name}”")

    ignored = {"terms": history.decisions.ignored_terms, "rules": history.decisions.ignored_rules}
    for kind, names in ignored.items():
        for name in names:
            st.button(
                f"Stop ignoring {literal(name)}",
                key=f"decisions-{kind}-{name}",
                on_click=partial(heed, kind, name),
                type="tertiary",
            )
