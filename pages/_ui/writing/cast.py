"""The writer's corrections to the cast, which are kept and undone with the other decisions."""

from dataclasses import replace

import streamlit as st

from core.prose import DecisionHistory, one_line
from core.prose.portrait import NARRATOR, CastCorrections, Gender, Portrait
from core.prose.portrait.present.wording import described_edit

from ..feedback import literal

_NARRATOR, _WHO, _GENDER, _INTO, _NAME = (
    f"cast-{key}" for key in ("narrator", "who", "gender", "into", "name")
)
_GENDERS: dict[str, Gender | None] = {
    "Woman": "female",
    "Man": "male",
    "Nonbinary": "nonbinary",
    "Unknown": None,
}
_LABELS = {gender: label for label, gender in _GENDERS.items()}


def ask_narrator(portrait: Portrait, history: DecisionHistory) -> None:
    """Only for a text told in the first person."""

    def answer() -> None:
        _set_narrator(portrait, history, _GENDERS[st.session_state[_NARRATOR]])

    if portrait.narration.first_person:
        st.session_state[_NARRATOR] = _LABELS[portrait.narration.gender]
        st.segmented_control(
            "Who tells the story?", list(_GENDERS), key=_NARRATOR, required=True, on_change=answer
        )


def _set_narrator(portrait: Portrait, history: DecisionHistory, gender: Gender | None) -> None:
    corrections = history.decisions.cast.set_narrator(gender)
    if gender is None and portrait.corrected(corrections).narration.gender:
        corrections = corrections.set_gender(NARRATOR, None)  # It came with a merged character.
    history.correct_cast(corrections, f"Set the narrator to {gender or 'unknown'}")


def cast_controls(portrait: Portrait, history: DecisionHistory) -> None:
    if not portrait.cast and not portrait.corrections:
        return
    with st.expander("Correct the cast", icon=":material/edit:"):
        if portrait.cast:
            _character_controls(portrait, history)
        _corrections(portrait, history)


def _character_controls(portrait: Portrait, history: DecisionHistory) -> None:
    state, cast = st.session_state, {each.name: each for each in portrait.cast}

    def make(corrections: CastCorrections, then: str | None) -> None:
        history.correct_cast(corrections, described_edit(corrections.edits[-1]))
        state[_WHO], state[_INTO], state[_NAME] = then, None, ""

    def set_gender() -> None:
        gender = _GENDERS[state[_GENDER]]
        if NARRATOR in (who, *cast[who].aliases) and portrait.narration.first_person:
            _set_narrator(portrait, history, gender)
        else:
            make(history.decisions.cast.set_gender(who, gender), who)

    def merge() -> None:
        if into := state[_INTO]:
            make(history.decisions.cast.merge(who, into=into), into)

    def rename() -> None:
        if (name := one_line(state[_NAME])) and name != who:
            make(history.decisions.cast.rename(who, name), name)

    if state.get(_WHO) not in cast:
        state[_WHO] = portrait.cast[0].name
    with st.container(horizontal=True, vertical_alignment="bottom"):
        who = st.selectbox("Character", list(cast), key=_WHO)
        state[_GENDER] = _LABELS[cast[who].gender]
        st.segmented_control(
            "Gender", list(_GENDERS), key=_GENDER, required=True, on_change=set_gender
        )
        st.button(
            "Remove",
            key="cast-remove",
            help="For a place or a thing that was taken for a person.",
            on_click=lambda: make(history.decisions.cast.remove(who), None),
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        others = [name for name in cast if name != who]
        st.selectbox("Is the same person as", others, index=None, key=_INTO)
        st.button("Merge", key="cast-merge", on_click=merge)
        st.text_input("New name", key=_NAME, max_chars=80)
        st.button("Rename", key="cast-rename", on_click=rename)


def _corrections(portrait: Portrait, history: DecisionHistory) -> None:
    def take_back(at: int) -> None:
        if history.decisions.cast == made:  # A double click takes back only one.
            fewer = replace(made, edits=made.edits[:at] + made.edits[at + 1 :])
            history.correct_cast(fewer, "Took back a correction")

    def undo() -> None:
        history.undo()

    made = portrait.corrections
    for at, edit in enumerate(made.edits):
        is_idle = edit in portrait.unapplied
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(described_edit(edit) + " (not applied: no such name in this text)" * is_idle)
            key = f"cast-back-{at}-of-{len(made.edits)}"
            st.button("Take back", key=key, on_click=take_back, args=[at], type="tertiary")
    if history.undo_stack and history.undo_stack[-1].before.cast != made:
        label = f"Undo: {literal(history.undo_stack[-1].label)}"
        st.button(label, key="cast-undo", icon=":material/undo:", on_click=undo)
    st.caption("The counts follow at once. Corrections are saved with your **Decisions**.")
