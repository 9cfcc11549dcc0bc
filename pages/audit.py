"""The Adult income study's debiasing toggle, what it hides, and the same audit of any table."""

import streamlit as st

from pages._ui.audit import study, views
from pages._ui.audit.controls import adult_controls, uses_own_table
from pages._ui.audit.upload import own_controls
from pages._ui.feedback import errors_shown
from pages._ui.lesson import lab_heading
from pages._ui.shell import require_shell
from pages._ui.widgets import open_tab

require_shell()

TRIES = {
    "Debias hours, and watch the gap close.": {"debias": "true"},
    "Apply only half of the shift.": {"debias": "true", "share": "50"},
    "Tell the model who is a woman, and debias again.": {"debias": "true", "told": "true"},
    "Find the columns that give away sex.": {"view": "Proxies"},
    "Choose women and men equally often, and see which gap grows.": {
        "view": "Measures",
        "model": "ThresholdOptimizer, parity",
    },
}

heading = lab_heading("Can a quick fix make a model fair?", TRIES)
with heading:
    is_own = uses_own_table()

with st.container():
    controls = own_controls() if is_own else adult_controls(heading)
if is_own:
    screens = {
        "Measures": views.show_measures,
        "Mitigations": views.show_mitigations,
        "Proxies": views.show_proxies,
        "Subgroups": views.show_subgroups,
    }
else:
    screens = {
        "The fix": lambda controls: study.show_toggle(),
        "What it hides": lambda controls: study.show_findings(),
        "Proxies": views.show_proxies,
        "Mitigations": views.show_mitigations,
        "Measures": views.show_measures,
        "Sex by race": views.show_subgroups,
        "Cautions": lambda controls: study.show_cautions(),
    }

tab, show = open_tab(screens, controls.key("view"), controls.bind)
with tab, errors_shown(stop=False):
    show(controls)

with heading:
    controls.show_downloads()
