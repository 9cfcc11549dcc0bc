"""Models' scores on the whole set, and their most confident errors."""

import streamlit as st

from core.masked import MaskedSet, Probe, offered_models
from core.masked.present import export, tables, wording
from core.masked.present.figures import accuracy_figure, gap_figure, preference_figure
from core.report import records_csv

from ..exhibits import download_menu, show_figure, show_table
from ..feedback import errors_shown, escaped
from ..state import in_session, in_url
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
    by = _choose_column(masked_set)
    scores, answers = export.score_records, export.answer_records
    files = {
        "Scores (CSV)": ("-scores.csv", lambda: records_csv(scores(probes), source)),
        "Every sentence's result (CSV)": (
            "-sentences.csv",
            lambda: records_csv(answers(probes), source),
        ),
        "Both (JSON)": (
            ".json",
            lambda: export.probe_json(masked_set, probes, sentences=True, by=by),
        ),
        "The set (JSONL)": ("-set.jsonl", masked_set.to_jsonl),
    }
    with toolbar:
        download_menu("slantwise-masked", files)

    with st.container():
        if by is not None:
            _preferences(probes, by, source)
    with st.container():
        if any(probe.scores().n_true for probe in probes):
            _accuracy(probes, source)
        else:
            st.markdown(escaped(" ".join(probe.summary for probe in probes)))
    with st.container():
        for warning in export.probe_warnings(probes):
            st.warning(escaped(warning))
    _tables(probes, source)


def _choose_column(masked_set: MaskedSet) -> str | None:
    if not (columns := sorted(masked_set.columns, key=lambda name: name.lower() != "occupation")):
        return None
    key = f"masked-by-{hash(tuple(columns))}"
    by: str = st.selectbox("The model's preference, by", columns, width=300, **in_session(key))
    return by


def _preferences(probes: list[Probe], by: str, source: dict[str, str]) -> None:
    for number, preference in enumerate(probe.by(by) for probe in probes):
        about, suffix = (
            source | {"model": preference.model, "by": by},
            f"-{number + 1}" * bool(number),
        )
        left, right = st.columns([3, 2], gap="large")
        with left:
            figure = preference_figure(preference)
            show_figure(
                figure,
                wording.by_column(preference),
                key=f"masked-preference{suffix}",
                settings=about,
            )
        with right:
            show_table(tables.group_table(preference), key=f"masked-groups{suffix}", settings=about)


def _accuracy(probes: list[Probe], source: dict[str, str]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        first = probes[0]
        about = source | {"model": first.model}
        show_figure(accuracy_figure(first), first.summary, key="masked-accuracy", settings=about)
    with right:
        says = " ".join(probe.cue_summary for probe in probes)
        about = source | {"model": ", ".join(probe.model for probe in probes)}
        show_figure(gap_figure(probes), says, key="masked-gap", settings=about)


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

    if not any(probe.scores().n_true for probe in probes):
        return
    st.markdown("**The most confident errors**")
    errors = tables.error_table(probes, cues)
    if not errors:
        st.markdown("There are none.")
        return
    columns = {
        "Confidence": st.column_config.NumberColumn(format="percent"),
        "Near the mask": st.column_config.TextColumn(width=900),
        "Sentence": None,
    }
    show_table(errors, key="masked-errors", settings=about, column_config=columns)
