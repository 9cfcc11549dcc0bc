"""The audit of the outcomes in a visitor's table, with no model."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.tabular import RecordedAudit
from core.tabular.present import figures, outcomes, outcomes_export
from core.tabular.present.terms import SMALL_KEY

from ..exhibits import download_menu, show_figure, show_table
from ..feedback import errors_shown
from .controls import choose_reference
from .session import AuditSession, Question
from .upload import show_notes

_DRAWN_STRATA = 12


def show_recorded(session: AuditSession, question: Question, heading: DeltaGenerator) -> None:
    notes = st.container()
    with errors_shown():
        raw = session.recorded({**question, "control": []})
        row = st.container(horizontal=True, vertical_alignment="center", gap="medium")
        with row:
            names = [group.name for group in raw.groups]
            kept = session.kept(f"reference-{hash((*names, raw.reference))}")
            reference = choose_reference(names, raw.reference, kept)
        audit = session.recorded({**question, "reference": reference})
    with notes:
        show_notes([note for note in audit.notes if note not in session.table.notes])
    row.text(outcomes.scope_sentence(audit), width="stretch")

    left, right = st.columns(2, gap="medium") if audit.controls else (st.container(), None)
    with left:
        says = " ".join(outcomes.raw_sentences(audit))
        show_figure(figures.outcomes_figure(audit), says, key="outcomes", settings=audit.settings)
        st.caption(outcomes.CONTROL_CAUTION if audit.controls else outcomes.RAW_CAUTION)
    if right:
        with right:
            _show_strata(audit)
    show_table(outcomes.groups_table(audit), key="outcomes", settings=audit.settings)
    if audit.controls:
        rows = outcomes.strata_table(audit, list(audit.strata))
        show_table(rows, key="strata", settings=audit.settings)
    st.caption(SMALL_KEY)
    with heading:
        show_downloads(audit)


def _show_strata(audit: RecordedAudit) -> None:
    strata = outcomes.largest_strata(audit, _DRAWN_STRATA)
    says = [*outcomes.adjusted_sentences(audit), *outcomes.method_sentences(audit, len(strata))]
    figure = figures.strata_figure(audit, strata)
    show_figure(figure, " ".join(says), key="strata", settings=audit.settings)


def show_downloads(audit: RecordedAudit) -> None:
    files = {
        "Report (HTML)": (".html", partial(outcomes_export.to_html, audit)),
        "Groups and strata (CSV)": (".csv", partial(outcomes_export.to_csv, audit)),
        "Everything (JSON)": (".json", partial(outcomes_export.to_json, audit)),
    }
    download_menu("slantwise-recorded", files)
