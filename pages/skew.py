"""How a skewed training set biases a classifier."""

from collections.abc import Callable

import streamlit as st

from pages._ui.corpus import choose_corpus
from pages._ui.credit import STUDY
from pages._ui.feedback import errors_shown, escaped
from pages._ui.lesson import lab_heading
from pages._ui.shell import require_shell
from pages._ui.skew import details
from pages._ui.skew.controls import choose_focus, choose_settings
from pages._ui.skew.grid import show_grid
from pages._ui.skew.live import read_p, show_live
from pages._ui.skew.sentences import show_sentences
from pages._ui.skew.session import current_session, pin_button
from pages._ui.skew.stored import as_stored, offer_all_draws
from pages._ui.widgets import open_tab

require_shell()
read_p()

TRIES = {
    "Start from balanced training, then press play.": {"p": "0.5"},
    "Make every positive example male. Who does the network get wrong?": {
        "p": "1",
        "classifier": "Neural network",
    },
    "The SVC looks safest. Is it? Switch to the label gap.": {
        "p": "1",
        "classifier": "Linear SVC",
        "calibrated": "true",
        "explore": "Is the SVC safer?",
    },
    "Find sentences that flip when only the gender changes.": {
        "p": "0.9",
        "flips": "the gender is swapped",
    },
    "Can a skew of 0.9 be fixed? Compare three ways, under the picture.": {
        "p": "0.9",
        "explore": "Fixes",
    },
    "Does the ranking of classifiers survive another C? See under the picture.": {
        "p": "0.75",
        "explore": "A second slider",
        "against": "C",
    },
}

heading = lab_heading("Can lopsided examples bias a classifier?", TRIES)
menu = heading.popover("Settings", icon=":material/tune:")
# Notices come and go inside containers, so that what follows keeps its place between reruns.
notices, picture = st.container(), st.container()
toolbar = st.container(horizontal=True, vertical_alignment="bottom")

session = current_session()
with session.attended():
    with notices, errors_shown():
        corpus_menu = menu.container()
        with menu:
            settings = choose_settings()
            offer_all_draws()
        data = choose_corpus(corpus_menu)
        with toolbar:
            focus, settings = choose_focus(settings)
        settings = as_stored(data, settings)
        if not (job := session.job(data, settings, key="twins")):
            st.stop()
        session.watch([job], key="sweep")

    sweep = job.sweep()
    with picture:
        point = show_live(sweep, session.pinned, focus)
    with toolbar:
        pin_button(session, job)
        st.caption(f"From {STUDY}.", width=380)
    with heading:
        details.sweep_downloads(sweep, session.pinned, focus, point)
    with st.container():
        for note in sweep.notes:
            st.caption(escaped(note))

    analyses: dict[str, Callable[[], None]] = {
        "Sentences": lambda: show_sentences(sweep, focus.classifier, point),
        "The study": lambda: details.show_study(sweep, point),
        "Is the SVC safer?": lambda: details.show_svc(sweep, point),
        "Thresholds": lambda: details.show_thresholds(sweep, focus, point),
        "Odds and calibration": lambda: details.show_odds(sweep, focus, point),
        "Fixes": lambda: details.show_fixes(session, sweep, focus, point),
        "A second slider": lambda: show_grid(session, sweep, focus, point),
    }
    tab, show = open_tab(analyses, "explore")
    with tab:
        show()
