"""Models' scores on the whole set, and their most confident errors."""

import streamlit as st

from core.masked import Probe, offered_models
from core.masked.present import export, tables
from core.masked.present.figures import accuracy_figure, gap_figure
from core.report import records_csv

from ..exhibits import download_menu, show_figure, show_table
from ..feedback import errors_shown, escaped
from ..state import in_url
from ..widgets import choose_one
from .session import MaskedSession


def score_models(session: MaskedSession, model: str) -> None:
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    toolbar.text(session.masked_set.name, width="stretch")
    others = toolbar.multiselect(
        "Compare with",
        offered_models(),
        placeholder="Compare with other models"
        if offered_models()[1:]
        else "Install the models extra to compare BERT and RoBERTa",
        disabled=not offered_models()[1:],
        label_visibility="collapsed",
        width=440,
        **in_url("rivals"),
    )
    probes: list[Probe] = []
    with st.container():
        for name in dict.fromkeys([model, *others]):
            with errors_shown(stop=False):
                probes += filter(None, [session.probe(name)])
    if not probes:
        return

    masked_set = session.masked_set
    source = {"set": masked_set.name}
    settings = source | {"model": ", ".join(probe.model for probe in probes)}
    scores, answers = export.score_records, export.answer_records
    files = {
        "Scores (CSV)": ("-scores.csv", lambda: records_csv(scores(probes), source)),
        "Every sentence's result (CSV)": (
            "-sentences.csv",
            lambda: records_csv(answers(probes), source),
        ),
        "Both (JSON)": (".json", lambda: export.probe_json(masked_set, probes, sentences=True)),
        "The set (JSONL)": ("-set.jsonl", masked_set.to_jsonl),
    }
    with toolbar:
        download_menu("slantwise-masked", files)

    left, right = st.columns(2, gap="large")
    with left:
        first = probes[0]
        about = source | {"model": first.model}
        show_figure(accuracy_figure(first), first.summary, key="masked-accuracy", settings=about)
    with right:
        says = " ".join(probe.cue_summary for probe in probes)
        show_figure(gap_figure(probes), says, key="masked-gap", settings=settings)
    with st.container():
        for warning in export.probe_warnings(probes):
            st.warning(escaped(warning))
    _tables(probes, source)


def _tables(probes: list[Probe], settings: dict[str, str]) -> None:
    cues = choose_one(
        "Scores, with 95% intervals; a star marks a small sample",
        tables.HEADINGS,
        "cues",
        format_func=tables.HEADINGS.__getitem__,
    )
    rows = [{"Model": p.model, **row} for p in probes for row in tables.score_table(p, cues)]
    about = settings | {"cues": cues}
    show_table(rows, key="masked-scores-table", settings=about, height="content")

    st.markdown("**The most confident errors**")
    errors = tables.error_table(probes, cues)
    if not errors:
        st.markdown("There are none.")
        return
    columns = {
        "Confidence": st.column_config.NumberColumn(format="percent"),
        "Sentence": st.column_config.TextColumn(width=900),
    }
    show_table(errors, key="masked-errors", settings=about, column_config=columns)
