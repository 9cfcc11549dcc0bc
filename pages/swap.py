"""Whether a model scores a text and its gender-swapped twin alike."""

import streamlit as st

from pages._ui.feedback import errors_shown
from pages._ui.lesson import lab_heading
from pages._ui.shell import require_shell
from pages._ui.swap import controls, session, views
from pages._ui.widgets import open_tab

require_shell()

TRIES = {
    "Train the classifier on balanced data, and watch the gap shrink.": {"trained": "0.5"},
    "Skew its training the other way.": {"trained": "0.25"},
    "See whether every subject leans the same way.": {"show": "By column", "by": "subject"},
    "Try VADER, whose word list ignores these subjects.": {"scorer": "VADER"},
    "Find where singular “they” falls.": {"show": "Singular they"},
}

heading = lab_heading("Does a model treat her sentence as it treats his?", TRIES)
inputs, results = st.columns([1, 2], gap="large")

with inputs, errors_shown():
    source = controls.choose_source()
    pairs = controls.choose_pairs(source)
    choice = None if source == controls.SCORES else controls.choose_model()
    threshold = controls.choose_threshold(choice)

with results, errors_shown():
    if pairs is None:
        session.forget_results()
        st.info(controls.SOURCES[source])
        st.stop()
    if (scored := session.scored(pairs, choice)) is None:
        views.show_pairs(pairs)
        st.stop()
    test = session.Scored(*scored, threshold)
    views.show_verdict(test.result())
    screens = {
        "Scores": views.show_scores,
        "By column": views.show_groups,
        "Largest differences": views.show_largest,
        "Singular they": views.show_they,
        "All pairs": views.show_scored_pairs,
    }
    tab, show = open_tab(screens, "show")
    with tab, errors_shown(stop=False):
        show(test)

with heading:
    views.show_downloads(test.result())
