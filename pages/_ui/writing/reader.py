"""The highlight view: totals, a strip, the text, the reasons and the buttons that decide.

Moving about needs no rerun. A decision shows at once, and reaches Python as a numbered move. The
script sends its moves again until `done` has reached them, so none is lost or made twice. Till
then the browser stores them under `draft`, for a later visit with the same text.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from core.errors import SlantwiseError
from core.prose import (
    SAMPLE_NAME,
    Method,
    Review,
    finding_named,
    make_move,
    repeat_counts,
    try_wording,
)
from core.prose.present.view import layout
from core.resources import DATA

from ..state import remembered
from .session import WritingSession
from .storage import browser_storage

_HERE = Path(__file__).parent
_CSS = "\n".join(p.read_text("utf-8") for p in (DATA / "templates/marks.css", _HERE / "reader.css"))
_SCRIPTS = ("shelf", "card", "rewording", "text", "moves", "reader")
_JS = "\n".join((_HERE / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)


def show_reader(
    session: WritingSession,
    method: Method,
    review: Review,
    shown: Review,
    *,
    column: int,
    titled: bool,
) -> None:
    """Draw `shown`, which is `review` after the filters.

    Users' text travels only in `data`, and the script only ever makes text nodes of it.
    """
    # A column keeps one widget: an old one would linger beside a new one until the run ends.
    widget, key = f"reader-{column}", f"{session.key}-{review.method}"
    history = session.manuscripts.current
    receipt = st.session_state.setdefault(f"receipt-{key}", {"done": 0, "undoneAt": None})

    def take_moves() -> None:
        moves = st.session_state[widget].get("moves") or ()
        with history.lock:
            for move in moves:
                if move["key"] == key and move["number"] > receipt["done"]:
                    undone_at = make_move(history, review, move)
                    receipt.update(done=move["number"], undoneAt=undone_at)

    trial, asked = None, (st.session_state.get(widget) or {}).get("trial")
    if asked and asked["key"] == key:
        trial = remembered(f"trial-{column}", (asked, method), lambda: _try(review, asked, method))
    is_kept = browser_storage().is_keeping and history.name != SAMPLE_NAME
    data = {
        "key": key,
        "draft": f"{session.digest}-{review.method}" if is_kept else None,
        "title": review.method.title() if titled else None,
        "last": history.undo_stack[-1].label if history.undo_stack else None,
        "resumed": bool(history.resumed),
        "repeats": repeat_counts(review),
        "trial": trial,
        **receipt,
        **layout(shown, set_aside=True),
    }
    reader = st.components.v2.component("slantwise_reader", css=_CSS, js=_JS)
    reader(key=widget, data=data, on_moves_change=take_moves, on_trial_change=lambda: None)


def _try(review: Review, asked: Mapping[str, Any], method: Method) -> dict[str, Any] | None:
    if (finding := finding_named(review, asked)) is None:
        return None
    try:
        trial = try_wording(review, asked["sentence"], finding, asked["wording"], method)
    except SlantwiseError as error:
        return {"at": asked["at"], "error": str(error), "reasons": ()}
    return {"at": asked["at"], **trial._asdict()}
