"""Do embeddings tie gender to sentiment?"""

import streamlit as st

from pages._ui.alignment import embedders, exploring, three_tests, words
from pages._ui.alignment.session import AlignmentSession, choose_draws
from pages._ui.corpus import choose_corpus
from pages._ui.feedback import errors_shown
from pages._ui.lesson import lab_heading
from pages._ui.shell import require_shell
from pages._ui.widgets import open_tab

TRIES = {
    "Plant a small bias. Which of the three tests notices?": {"plant": "0.05"},
    "How big must a bias be before the study's test sees it?": {"plant": "0.4"},
    "Make male the positive side. Can the study's test ever see that?": {"plant": "-0.5"},
    "Is it gender, or just the words? Set girls against women.": {"analysis": "Subjects"},
    "See how often each test notices, over many corpora.": {"analysis": "Power"},
    "The same model shows no bias here. Does it link men to careers?": {"analysis": "Word test"},
}
VIEWS = {
    "Three tests": three_tests.show,
    "Subjects": exploring.show_subjects,
    "Power": exploring.show_power,
    "Map": exploring.show_map,
    "Robustness": exploring.show_checks,
    "Word test": words.show,
    "Embedders": embedders.show,
    "Published figures": exploring.show_published,
}

require_shell()

heading = lab_heading("Do embeddings tie gender to sentiment?", TRIES)
with heading.popover("Settings", icon=":material/tune:"), st.container(width=500):
    corpus_settings = st.container()
    resamples, seed = choose_draws()
data = choose_corpus(corpus_settings)
with st.container(), errors_shown():
    session = AlignmentSession(data, resamples, seed, heading)
    three_tests.reset_slider(session)

tab, show = open_tab(VIEWS, "analysis")
with tab, errors_shown():
    show(session)
