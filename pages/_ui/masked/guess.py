"""The game: guess the hidden word, see the model's odds, and move them."""

from html import escape

import streamlit as st

from core.masked import Example
from core.masked.examples import Blank
from core.masked.game import EDITED, WRITTEN, Odds, tally, versions
from core.masked.load import MAX_ROWS
from core.masked.odds import stored_key
from core.masked.present.figures import hidden_odds_figure, odds_figure
from core.masked.words import pieces

from ..exhibits import show_figure
from ..feedback import errors_shown
from ..url import KEPT
from .session import Bench

_STYLE = """<style>
.masked { font-size: clamp(1.15rem, 2vw, 1.65rem); line-height: 1.45; margin: 0;
  overflow-wrap: anywhere; max-height: 45vh; overflow-y: auto }
.masked b { background: #5B74D640; border-radius: .3em; padding: 0 .4em; white-space: nowrap }
.masked u { text-decoration: underline dotted 3px; text-underline-offset: .2em }
</style>"""


def play(bench: Bench, model: str) -> None:
    left, right = st.columns(2, gap="large")
    sentence, choices, changes = left.container(), left.container(), left.container()
    with left:
        example, is_shown = _choose_round(bench)
    blank, is_open = example.blank, is_shown or example in bench.guesses
    with changes:
        hide, edit = _changes(blank) if is_open else (False, blank.text)
    with sentence:
        _show(blank.without_cues() if hide else blank, example.token if is_open else None)

    blanks, odds = {WRITTEN: blank}, None
    with right.container():
        with errors_shown(stop=False):
            blanks = versions(blank, hide=hide, edit=edit)
        with errors_shown(stop=False):
            odds = _odds(bench, blanks, model) if is_open else None
    with choices:
        if is_open:
            st.markdown(
                f"**{_verdict(bench, example)}** {tally(bench.guesses, bench.known(model))}"
            )
        else:
            _ask(bench, example)
    with right:
        waiting = "No odds yet." if is_open else "Guess first. Then see what the model thinks."
        show_figure(
            odds_figure(odds) if odds else hidden_odds_figure(blank.pair),
            odds.summary if odds else waiting,
            key="masked-odds",
            settings={"model": model} | {label: shown.text for label, shown in blanks.items()},
        )


def _odds(bench: Bench, blanks: dict[str, Blank], model: str) -> Odds | None:
    """While an edit waits for the download, the odds that need none stay on show."""
    ready = {label: blank for label, blank in blanks.items() if label != EDITED}
    chances = bench.chances(ready, model)
    if chances and EDITED in blanks:
        with errors_shown(stop=False):
            chances = bench.chances(blanks, model) or chances
    return Odds(blanks[WRITTEN].pair, chances) if chances else None


def _choose_round(bench: Bench) -> tuple[Example, bool]:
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
            key="round",
            **KEPT,
        )
        is_shown = st.toggle(
            "Show the answer", key="answer", bind="query-params", persist_state="session"
        )
    return bench.masked_set.round(number), is_shown


def _show(blank: Blank, word: str | None) -> None:
    """The sentence in large type. Once the word is known, its clues are underlined."""
    before, after = (
        "".join(
            f"<u>{escape(piece)}</u>" if is_cue and word else escape(piece)
            for piece, is_cue in pieces(side)
        )
        for side in (blank.before, blank.after)
    )
    st.html(f'{_STYLE}<p class="masked">{before}<b>{word or "&ensp;?&ensp;"}</b>{after}</p>')


def _ask(bench: Bench, example: Example) -> None:
    with st.container(horizontal=True):
        for word in example.blank.pair:
            guess = {example: word}
            st.button(word, type="primary", width=160, on_click=bench.guesses.update, args=[guess])


def _verdict(bench: Bench, example: Example) -> str:
    guess = bench.guesses.get(example)
    start = "" if guess is None else "Right! " if guess == example.token else f"Not “{guess}”. "
    return f"{start}The hidden word is “{example.token}”."


def _changes(blank: Blank) -> tuple[bool, str]:
    hide = st.toggle(
        "Hide the underlined clues" if blank.cues else "No gendered word is left to hide",
        disabled=not blank.cues,
        key="hide",
        **KEPT,
    )
    with st.form("edit", border=False):
        edit = st.text_area(
            "Change the sentence, and keep `[MASK]` in it",
            blank.text,
            height=100,
            max_chars=2_500,
            key=f"edit-{stored_key(blank)}",
            persist_state="session",
        )
        st.form_submit_button("Ask the model")
    return hide, edit
