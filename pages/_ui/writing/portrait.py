"""The portrait tab. Only the current manuscript's portrait is kept, in the visitor's session."""

import streamlit as st

from core.documents import Document
from core.prose.portrait import Portrait, draw_portrait
from core.prose.portrait.present.export import chapters_csv, words_csv
from core.report import html_text, json_text

from ..exhibits import save_link
from ..feedback import errors_shown, progress_bar
from ..state import remembered

_KEPT = "portrait-drawn"


def drawn_portrait(key: str) -> Portrait | None:
    """The portrait of the document with this key, if the visitor has asked for it."""
    return remembered(_KEPT, key, dict[str, Portrait]).get("portrait")


def show_portrait(document: Document, key: str) -> None:
    """The portrait, or the button that draws it."""
    portrait = drawn_portrait(key)
    with st.container():
        if portrait is None:
            _offer(document, key)
            return
        # The template escapes the writer's text, and st.html reads no Markdown.
        st.html(html_text("portrait.html", portrait=portrait))
        _exports(portrait, document.name)


def _exports(portrait: Portrait, name: str) -> None:
    exports = {
        "Chapters": ("chapters.csv", lambda: chapters_csv(portrait)),
        "Words": ("words.csv", lambda: words_csv(portrait)),
        "All counts": ("all.json", lambda: json_text({"file": name, **portrait.to_dict()})),
    }
    with st.container(horizontal=True):
        for label, (file, make) in exports.items():
            save_link(label, f"portrait-{file}", make)


def _offer(document: Document, key: str) -> None:
    st.markdown(
        "**Most bias in a book is in no single sentence.** The portrait counts across all of it:\n"
        "- who is mentioned, chapter by chapter\n"
        "- who acts, and who is acted on\n"
        "- which verbs, adjectives and occupations go with whom"
    )
    is_asked = st.button("Draw the portrait", type="primary")
    st.caption("It reads the grammar of the whole text, so a novel can take a minute.")
    if is_asked:
        with errors_shown(stop=False):
            with progress_bar() as progress:
                drawn = draw_portrait(document, progress=progress)
            remembered(_KEPT, key, dict[str, Portrait])["portrait"] = drawn
            st.rerun()  # The report's download, further up the page, now includes the portrait.
