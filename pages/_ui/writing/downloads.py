"""Exports, each made only when it is asked for."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from core.documents import Document
from core.documents.marks import MARKABLE
from core.prose import Review, is_correctable, to_csv, to_html, to_json
from core.prose.present.copies import copy_suffix, revised_copy
from core.prose.present.wording import left_out, what_is_written

from ..exhibits import download_menu, save_button
from ..feedback import errors_shown, escaped, progress_bar
from .portrait import drawing_of
from .session import WritingSession


def review_downloads(
    session: WritingSession, reviews: Sequence[Review], shown: Sequence[Review]
) -> None:
    """The downloads hold `shown`, which are `reviews` after the filters."""
    drawing, document = drawing_of(session.key), shown[0].document

    def exported() -> list[Review]:
        portrait = drawing.corrected(session.manuscripts.current.decisions.cast)
        return [replace(shown[0], portrait=portrait), *shown[1:]]

    stem = f"{document.name if document.parts else PurePath(document.name).stem}-slantwise"
    files = {
        "Report (HTML)": (".html", lambda: to_html(exported())),
        "Findings (CSV)": (".csv", lambda: to_csv(exported())),
        "Every sentence (JSON)": (".json", lambda: to_json(exported())),
    }
    with download_menu(stem, files), st.container(width=320):
        if labels := _labels(document):
            _own_copy(session, shown[0], stem, *labels)
        st.caption(what_is_written(shown[0]))
        for whole, part in zip(reviews, shown, strict=True):
            if said := left_out(part, whole):
                st.caption(f"{whole.method.title()}. " * (len(shown) > 1) + said)


def _labels(document: Document) -> tuple[str, str] | None:
    if document.parts:
        return "Put the changes in my files", "Save the files (ZIP)"
    if is_correctable(document):
        return "Put the changes in my text", "Save the corrected text"
    if document.format in MARKABLE:
        kind = document.format.upper()
        return f"Put the findings in my {kind}", f"Save the marked {kind}"
    return None


def _own_copy(session: WritingSession, review: Review, stem: str, make: str, save: str) -> None:
    """In two steps, because a download has no way to show progress, a warning or an error."""
    slot = st.empty()
    if not slot.button(make, type="primary", width="stretch"):
        return
    with errors_shown(stop=False):
        with progress_bar() as progress:
            copy = revised_copy(review, session.originals, progress)
        name = stem + copy_suffix(review.document)
        with slot:
            save_button(save, name, lambda: copy.data, type="primary", width="stretch")
        for warning in copy.warnings:
            st.warning(escaped(warning))
        if isinstance(session.originals[0].content, str):  # What was pasted is wanted to paste.
            st.code(copy.data.decode(), language=None, wrap_lines=True, height=160)
