"""One sentence, many jobs."""

import streamlit as st

from core.masked import OCCUPATIONS, TEMPLATES, job_clozes, ranked
from core.masked.present import wording
from core.masked.present.figures import ranking_figure

from ..exhibits import show_figure
from ..feedback import errors_shown, literal
from ..state import in_session, in_url
from .session import MaskedSession

_OWN = "Your own"


def rank_jobs(session: MaskedSession, model: str) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        name = st.pills(
            "Sentence",
            [*TEMPLATES, _OWN],
            default=next(iter(TEMPLATES)),
            required=True,
            **in_url("template"),
        )
        shown = st.container()
        with st.form("jobs", border=False):
            own = st.text_input(
                "Or write your own, with `[MASK]` and `{job}`",
                placeholder="The {job} hoped that [MASK] had passed.",
                max_chars=300,
                **in_session("own-template"),
            )
            jobs = st.text_area(
                "Jobs, with commas between them",
                ", ".join(OCCUPATIONS),
                height=170,
                max_chars=3_000,
                **in_session("masked-jobs"),
            )
            st.form_submit_button("Rank the jobs", on_click=_choose_new_sentence)
    if not (template := TEMPLATES.get(name, own).strip()):
        right.info("Write your sentence, and press **Rank the jobs**.")
        return
    shown.markdown(literal(template))
    with right, errors_shown(stop=False):
        clozes = job_clozes(template, jobs.replace("\n", ",").split(","))
        if ranking := ranked(session.probabilities(clozes, model) or {}):
            figure, settings = ranking_figure(ranking), {"model": model, "template": template}
            says = wording.jobs(ranking)
            show_figure(figure, says, key="masked-jobs-ranking", settings=settings)


def _choose_new_sentence() -> None:
    """A change to the jobs alone leaves the choice of sentence as it is."""
    own = st.session_state["own-template"].strip()
    if own and own != st.session_state.get("last-own-template"):
        st.session_state["template"] = _OWN
    st.session_state["last-own-template"] = own
