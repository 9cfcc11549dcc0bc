"""The portrait tab. Only the current manuscript's portrait is kept, in the visitor's session."""

import time
import weakref
from concurrent.futures import CancelledError, Future
from threading import Thread

import streamlit as st

from core.documents import Document
from core.prose import DecisionHistory
from core.prose.portrait import CastCorrections, Portrait, draw_portrait
from core.prose.portrait.present.export import cast_csv, chapters_csv, quotes_csv, words_csv
from core.report import html_text, json_text

from ..exhibits import save_link
from ..feedback import errors_shown, escaped
from ..presence import visitor_is_here
from ..state import remembered
from .cast import ask_narrator, cast_controls

_KEPT = "portrait-drawing"
_POLL_SECONDS = 0.2


class Drawing:
    """A portrait drawn in the background, which no rerun interrupts. It stops if it is let go."""

    def __init__(self) -> None:
        self.result: Future[Portrait] | None = None
        self.state = ("Starting", 0.0)
        self._latest: Portrait | None = None

    def start(self, document: Document) -> None:
        result, owner = Future[Portrait](), weakref.ref(self)
        is_here = visitor_is_here()

        def progress(step: str, done: float) -> None:
            while not is_here() and owner() is not None:  # It goes on if the visitor comes back.
                time.sleep(_POLL_SECONDS)
            if (drawing := owner()) is None:
                raise CancelledError
            drawing.state = step, done

        def draw() -> None:
            try:
                result.set_result(draw_portrait(document, progress=progress))
            except Exception as error:  # The page raises it again.
                result.set_exception(error)

        self.result = result
        Thread(target=draw, daemon=True).start()

    @property
    def portrait(self) -> Portrait | None:
        is_drawn = self.result and self.result.done() and not self.result.exception()
        return self.result.result() if self.result and is_drawn else None

    def corrected(self, corrections: CastCorrections) -> Portrait | None:
        """The portrait, if it is drawn. It is counted again only when the corrections change."""
        portrait = self._latest or self.portrait
        self._latest = portrait = portrait and portrait.corrected(corrections)
        return portrait


def drawing_of(key: str) -> Drawing:
    """The drawing for the document with this key, which starts when the visitor asks for it."""
    return remembered(_KEPT, key, Drawing)


def show_portrait(document: Document, key: str, history: DecisionHistory) -> None:
    """The portrait, or the button that draws it."""
    drawing = drawing_of(key)
    with st.container():
        with st.container():  # Or the controls would move, and close, on the next rerun.
            if drawing.result and drawing.portrait is None:
                _wait(drawing, drawing.result)
        if (portrait := drawing.corrected(history.decisions.cast)) is None:
            _offer(drawing, document)
            return
        _show(portrait, "summary")
        with st.container():  # The question comes and goes, and what follows keeps its place.
            ask_narrator(portrait, history)
        cast_controls(portrait, history)
        _show(portrait, "cards")
        _exports(portrait, document.name)


def _show(portrait: Portrait, part: str) -> None:
    # The template escapes the writer's text, and st.html reads no Markdown.
    st.html(html_text("portrait.html", portrait=portrait, part=part))


def _wait(drawing: Drawing, result: Future[Portrait]) -> None:
    slot = st.empty()
    while not result.done():  # Each redraw lets a rerun take over.
        step, done = drawing.state
        slot.progress(done, escaped(step))
        time.sleep(_POLL_SECONDS)
    slot.empty()
    if result.exception():
        drawing.result = None
        with errors_shown(stop=False):
            result.result()


def _exports(portrait: Portrait, name: str) -> None:
    exports = {
        "Cast": ("cast.csv", lambda: cast_csv(portrait)),
        "Quotations": ("quotes.csv", lambda: quotes_csv(portrait)),
        "Chapters": ("chapters.csv", lambda: chapters_csv(portrait)),
        "Words": ("words.csv", lambda: words_csv(portrait)),
        "All counts": ("all.json", lambda: json_text({"file": name, **portrait.to_dict()})),
    }
    with st.container(horizontal=True):
        for label, (file, make) in exports.items():
            save_link(label, f"portrait-{file}", make)


def _offer(drawing: Drawing, document: Document) -> None:
    st.markdown(
        "**Most bias in a book is in no single sentence.** The portrait counts across all of it:\n"
        "- who is in it, and who is mentioned and speaks, chapter by chapter\n"
        "- who acts, and who is acted on\n"
        "- which themes, verbs, adjectives and occupations go with whom"
    )
    st.button("Draw the portrait", type="primary", on_click=drawing.start, args=[document])
    st.caption("It reads the grammar of the whole text, so a novel can take a minute.")
