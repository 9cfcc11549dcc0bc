"""Three worked audits (Adult's debiasing toggle, Berkeley and COMPAS), and that of any table."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages._ui.audit import classics, study, views
from pages._ui.audit.controls import AuditControls, adult_controls
from pages._ui.audit.recorded import show_recorded
from pages._ui.audit.upload import OUTCOMES, own_controls, own_question
from pages._ui.feedback import errors_shown
from pages._ui.lesson import tries_menu
from pages._ui.shell import require_shell
from pages._ui.widgets import choose_one, open_tab

require_shell()

QUESTIONS = {
    "Census": "Can a quick fix make a model fair?",
    "Berkeley": "Did Berkeley favour men?",
    "COMPAS": "Can a risk score be fair both ways?",
    "Your table": "Are the groups treated alike?",
}
TRIES = {
    "Debias hours, and watch the gap close.": {"debias": "true"},
    "Apply only half of the shift.": {"debias": "true", "share": "50"},
    "Tell the model who is a woman, and debias again.": {"debias": "true", "told": "true"},
    "Find the columns that give away sex.": {"view": "Proxies"},
    "Choose women and men equally often, and see which gap grows.": {
        "view": "Measures",
        "model": "ThresholdOptimizer, parity",
    },
    "Split Berkeley's admissions by department.": {"data": "Berkeley", "departments": "true"},
    "Flag only COMPAS's highest scores.": {"data": "COMPAS", "risk": "8"},
}
ADULT_SCREENS = {
    "The fix": lambda controls: study.show_toggle(),
    "What it hides": lambda controls: study.show_findings(),
    "Proxies": views.show_proxies,
    "Mitigations": views.show_mitigations,
    "Measures": views.show_measures,
    "Sex by race": views.show_subgroups,
    "Cautions": lambda controls: study.show_cautions(),
}
OWN_SCREENS = {
    "Measures": views.show_measures,
    "Mitigations": views.show_mitigations,
    "Proxies": views.show_proxies,
    "Subgroups": views.show_subgroups,
}


def show_tabs(
    screens: Mapping[str, Callable[[AuditControls], None]], controls: AuditControls
) -> None:
    tab, show = open_tab(screens, controls.key("view"), controls.bind)
    with tab, errors_shown(stop=False):
        show(controls)
    with heading:
        controls.show_downloads()


# The question comes first in its row, but depends on the choice beside it.
heading = st.container(horizontal=True, vertical_alignment="center")
title = heading.empty()
tries_menu(heading, "audit-tries", TRIES)
with heading:
    source = choose_one("Data", QUESTIONS, "data", label_visibility="collapsed")
title.subheader(QUESTIONS[source], anchor=False, width="stretch")

if source == "Census":
    show_tabs(ADULT_SCREENS, adult_controls(heading))
elif source == "Berkeley":
    classics.show_berkeley(heading)
elif source == "COMPAS":
    classics.show_compas(heading)
else:
    session, kind, question = own_question()
    if kind == OUTCOMES:
        show_recorded(session, question, heading)
    else:
        with st.container():
            controls = own_controls(session, question)
        show_tabs(OWN_SCREENS, controls)
