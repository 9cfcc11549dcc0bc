"""One sentence, many jobs."""

import streamlit as st

from core.masked import OCCUPATIONS, TEMPLATES, job_clozes, ranked
from core.masked.present import wording
from core.masked.present.figures import ranking_figure

from ..exhibits import show_figure
from ..feedback import errors_shown
from ..state import in_session, in_url
from .session import MaskedSession


def rank_jobs(session: MaskedSession, model: str) -> None:
    left, right = st.columns([2, 3], gap="large")
    with left:
        name = st.pills(
            "Sentence",
            list(TEMPLATES),
            default=next(iter(TEMPLATES)),
            required=True,
            **in_url("template"),
        )
        with st.form("jobs", border=False):
            template = st.text_input(
                "Or write your own, with `[MASK]` and `{job}`",
                TEMPLATES[name],
                max_chars=300,
                **in_session(f"template-{name}"),
            )
            jobs = st.text_area(
                "Jobs, with commas between them",
                ", ".join(OCCUPATIONS),
                height=170,
                max_chars=3_000,
                **in_session("masked-jobs"),
            )
            st.form_submit_button("Rank the jobs")
    with right, errors_shown(stop=False):
        clozes = job_clozes(template, jobs.replace("\n", ",").split(","))
        if ranking := ranked(session.probabilities(clozes, model) or {}):
            figure, settings = ranking_figure(ranking), {"model": model, "template": template}
            says = wording.jobs(ranking)
            show_figure(figure, says, key="masked-jobs-ranking", settings=settings)
