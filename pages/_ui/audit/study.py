"""The screens about the study: its toggle, what its table hides, and the cautions."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

import streamlit as st

from core.tabular import SPLITS, run_study, study_row
from core.tabular.present import figures, tables, wording
from core.tabular.present.densities import DensityPlot, hours_densities, score_densities
from core.tabular.present.wording import number

from ..credit import STUDY
from ..exhibits import Settings, show_caption
from ..feedback import escaped
from ..state import in_url
from .views import show_numbers

_CSS, _JS = (
    Path(__file__).with_name(f"densities.{kind}").read_text("utf-8") for kind in ("css", "js")
)


def show_toggle() -> None:
    st.markdown(
        "A model guesses who earned over \\$50,000 in 1994, from the hours that they work. "
        "Debiasing adds hours to every woman's record, until women's average is the same as men's. "
        f"This fix is from {STUDY}."
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        debias = st.toggle("**Debias hours**", **in_url("debias"))
        share = st.slider(
            "How much of the shift",
            *(0, 100, 100, 5),
            format="%d%%",
            disabled=not debias,
            width=260,
            **in_url("share", step=5),
        )
        told = st.toggle("Add sex and race", **in_url("told"))

    row = study_row(sex_and_race=told, shift=share / 100 if debias else 0)
    settings = {"table": "Adult", "inputs": row.name, "shift": row.shift, "splits": SPLITS}
    hours, scores, numbers = st.columns([5, 5, 2.2], gap="medium")
    with hours:
        _show_densities(
            hours_densities(row), wording.hours_sentence(row, study_row()), "hours-worked", settings
        )
    with scores:
        _show_densities(
            score_densities(row), wording.scores_sentence(row), "income-scores", settings
        )
    with numbers, st.container(gap="xxsmall"):
        st.metric("Gap", number(row.gap))
        st.caption(f"Men's average score minus women's, ± {number(row.gap_sd)} between splits.")
        st.space("small")
        st.metric("Accuracy", f"{row.accuracy:.1%}")
        st.caption(f"Always guessing “low income” gets {row.baseline:.1%}.")


def show_findings() -> None:
    study = run_study()
    _cards(wording.hidden_findings(study))
    settings = {"table": "Adult", "splits": SPLITS, "threshold": 0.5}
    show_numbers(tables.study(study.rows), key="study", settings=settings, placeholder="")
    st.caption(escaped(tables.STUDY_KEY))


def show_cautions() -> None:
    _cards(wording.CAUTIONS)
    st.caption("Data: Adult, by Barry Becker and Ronny Kohavi (UCI, 1996), under CC BY 4.0.")


def _show_densities(densities: DensityPlot, says: str, key: str, settings: Settings) -> None:
    """Streamlit rebuilds a Plotly chart whenever its data change, so that one could only jump."""
    picture = st.components.v2.component("slantwise_densities", css=_CSS, js=_JS)
    picture(key=key, data={**asdict(densities), "says": says})
    show_caption(partial(figures.densities_figure, densities), says, key=key, settings=settings)


def _cards(texts: dict[str, str]) -> None:
    for card, (head, body) in zip(st.columns(len(texts), border=True), texts.items(), strict=True):
        card.markdown(f"**{head}**\n\n{escaped(body)}")
