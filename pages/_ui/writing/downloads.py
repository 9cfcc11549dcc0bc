"""Exports, each made only when it is asked for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from core.documents.marks import MARKABLE
from core.prose import Review, annotate, to_csv, to_html, to_json
from core.prose.present.annotate import marked_suffix

from ..exhibits import download_menu, save_button
from ..feedback import errors_shown, escaped, progress_bar
from .portrait import drawn_portrait
from .session import WritingSession


def review_downloads(session: WritingSession, reviews: Sequence[Review]) -> None:
    reviews = [replace(reviews[0], portrait=drawn_portrait(session.key)), *reviews[1:]]
    stem = f"{PurePath(reviews[0].document.name).stem}-slantwise"
    files = {
        "Report (HTML)": (".html", lambda: to_html(reviews)),
        "Findings (CSV)": (".csv", lambda: to_csv(reviews)),
        "Every sentence (JSON)": (".json", lambda: to_json(reviews)),
    }
    with download_menu(stem, files), st.container(width=300):
        if reviews[0].document.format in MARKABLE:
            _marked_copy(session, reviews[0], stem)
        else:
            st.caption("Upload a DOCX or a PDF to get it back with a comment on each finding.")


def _marked_copy(session: WritingSession, review: Review, stem: str) -> None:
    """In two steps, because a download has no way to show progress, a warning or an error."""
    kind, slot = review.document.format.upper(), st.empty()
    if slot.button(f"Put the findings in my {kind}", type="primary", width="stretch"):
        with errors_shown(stop=False):
            with progress_bar() as progress:
                password = session.original_password
                marked = annotate(review, session.original, password=password, progress=progress)
            name = stem + marked_suffix(review.document)
            with slot:
                label = f"Save the marked {kind}"
                save_button(label, name, lambda: marked.data, type="primary", width="stretch")
            for warning in marked.warnings:
                st.warning(escaped(warning))
    changes = ", and accepted suggestions are tracked changes" if kind == "DOCX" else ""
    st.caption(f"In a copy of your file, each {review.method} finding is a comment{changes}.")
