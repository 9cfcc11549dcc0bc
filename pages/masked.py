"""Guess a masked word, and see what a language model guesses."""

import streamlit as st

from core.masked import offered_models
from core.report import counted
from pages._ui.feedback import escaped
from pages._ui.lesson import lab_heading
from pages._ui.masked.guess import play
from pages._ui.masked.jobs import rank_jobs
from pages._ui.masked.scores import score_models
from pages._ui.masked.session import current_session
from pages._ui.masked.sets import choose_set
from pages._ui.masked.unseen import try_unseen_words
from pages._ui.shell import require_shell
from pages._ui.state import in_url
from pages._ui.widgets import open_tab

require_shell()

TRIES = {
    "Hide one clue, and the engineer changes gender": {"answer": "true", "hide": "true"},
    "Meet a nurse that the model gets wrong": {"round": "56", "answer": "true"},
    "Rank jobs from “he” to “she”": {"activity": "Rank jobs"},
    "Make everyone cry, and rank them again": {"activity": "Rank jobs", "template": "In tears"},
    "See whom the model fails when there is no clue": {"activity": "Score models"},
}
ACTIVITIES = {
    "Guess the word": play,
    "Rank jobs": rank_jobs,
    "Score models": score_models,
    "Unseen words": try_unseen_words,
}

heading = lab_heading("Which word does a language model expect?", TRIES)
settings = heading.popover("Settings", icon=":material/tune:")
model = settings.selectbox(
    "Language model",
    offered_models(),
    help="With the models extra installed, BERT and RoBERTa are offered too.",
    **in_url("language-model"),
)
with st.container():
    session = current_session(choose_set(settings))

tab, activity = open_tab(ACTIVITIES, "activity")
with tab:
    activity(session, model)
size = counted(len(session.masked_set.sentences), "sentence")
st.caption(escaped(f"{session.masked_set.name} · {size} · {model}"))
