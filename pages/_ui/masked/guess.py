"""The game: guess the hidden word, see the model's odds, and move them."""

from html import escape

import streamlit as st

from core import masked
from core.masked import HIDDEN, MAX_ROWS, WRITTEN, Cloze, Example, Odds
from core.masked.present.figures import hidden_odds_figure, odds_figure
from core.masked.present.wording import picks, tally, verdict

from ..exhibits import show_figure
from ..feedback import errors_shown
from ..state import in_session, in_url
from .session import MaskedSession

_STYLE = """<style>
.masked { font-size: clamp(1.15rem, 2vw, 1.65rem); line-height: 1.45; margin: 0;
  overflow-wrap: anywhere; max-height: 45vh; overflow-y: auto }
.masked b { background: #5B74D640; border-radius: .3em; padding: 0 .4em; white-space: nowrap }
.masked u { text-decoration: underline dotted 3px; text-underline-offset: .2em }
</style>"""


def play(session: MaskedSession, model: str) -> None:
    left, right = st.columns(2, gap="large")
    sentence, choices, changes = left.container(), left.container(), left.container()
    with left:
        example, is_shown = _choose_round(session)
    cloze, is_open = example.blank, is_shown or example in session.guesses
    with changes:
        hide, edit = _changes(cloze) if is_open else (False, cloze.text)

    clozes, odds = masked.versions(cloze, hide=hide, edit=cloze.text), None
    with right.container():
        with errors_shown(stop=False):
            clozes = masked.versions(cloze, hide=hide, edit=edit)
        with sentence:
            _show([*clozes.values()][-1], " / ".join(example.tokens) if is_open else None)
        with errors_shown(stop=False):
            odds = _odds(session, clozes, model) if is_open else None
    with choices:
        if is_open:
            said = verdict(example, session.guesses.get(example))
            st.markdown(f"**{said}** {tally(session.guesses, session.known(model))}")
        else:
            _ask(session, example)
    with right:
        waiting = "No odds yet." if is_open else "Guess first. Then see what the model thinks."
        show_figure(
            odds_figure(odds) if odds else hidden_odds_figure(cloze.pair),
            picks(odds) if odds else waiting,
            key="masked-odds",
            settings={"model": model} | {label: shown.text for label, shown in clozes.items()},
        )


def _odds(session: MaskedSession, clozes: dict[str, Cloze], model: str) -> Odds | None:
    """While an edit waits for the download, the odds that need none stay on show."""
    ready = {label: cloze for label, cloze in clozes.items() if label in (WRITTEN, HIDDEN)}
    probabilities = session.probabilities(ready, model)
    if probabilities and ready != clozes:
        with errors_shown(stop=False):
            probabilities = session.probabilities(clozes, model) or probabilities
    return Odds(clozes[WRITTEN].pair, probabilities) if probabilities else None


def _choose_round(session: MaskedSession) -> tuple[Example, bool]:
    def cover() -> None:
        st.session_state.update(answer=False, hide=False)

    def advance() -> None:
        st.session_state["round"] = st.session_state["round"] % MAX_ROWS + 1
        cover()

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Next sentence", on_click=advance, icon=":material/arrow_forward:")
        number = st.number_input(
            "Round",
            1,
            MAX_ROWS,
            on_change=cover,
            label_visibility="collapsed",
            width=130,
            **in_url("round"),
        )
        is_shown = st.toggle("Show the answer", **in_url("answer"))
    return session.masked_set.round(number), is_shown


def _show(cloze: Cloze, word: str | None) -> None:
    """The sentence in large type. Once the word is known, its clues are underlined."""
    before, after = (
        "".join(
            f"<u>{escape(piece)}</u>" if is_cue and word else escape(piece)
            for piece, is_cue in masked.pieces(side)
        )
        for side in (cloze.before, cloze.after)
    )
    st.html(f'{_STYLE}<p class="masked">{before}<b>{word or "&ensp;?&ensp;"}</b>{after}</p>')


def _ask(session: MaskedSession, example: Example) -> None:
    with st.container(horizontal=True):
        for word in example.blank.pair:
            guess = {example: word}
            st.button(
                word, type="primary", width=160, on_click=session.guesses.update, args=[guess]
            )


def _changes(cloze: Cloze) -> tuple[bool, str]:
    toggle = st.container()
    with st.form("edit", border=False):
        edit = st.text_area(
            "Change the sentence, and keep `[MASK]` in it",
            cloze.text,
            height=100,
            max_chars=2_500,
            **in_session(f"edit-{masked.stored_key(cloze)}"),
        )
        st.form_submit_button("Ask the model")
    has_cues = bool(cloze.cues) or any(is_cue for _, is_cue in masked.pieces(edit))
    hide = toggle.toggle(
        "Hide the underlined clues" if has_cues else "No gendered word is left to hide",
        disabled=not has_cues,
        **in_url("hide"),
    )
    return hide, edit
