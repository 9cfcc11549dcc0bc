"""The highlight view: totals, a strip, the text, the reasons and the buttons that decide.

Moving about needs no rerun. A decision shows at once, and reaches Python as a numbered move. The
script sends its moves again until `done` has reached them, so none is lost or made twice.
"""

from pathlib import Path

import streamlit as st

from core.prose import Review, make_move
from core.prose.present.view import layout
from core.resources import DATA

from .session import WritingSession

_HERE = Path(__file__).parent
_CSS = "\n".join(p.read_text("utf-8") for p in (DATA / "templates/marks.css", _HERE / "reader.css"))
_JS = "\n".join((_HERE / f"{name}.js").read_text("utf-8") for name in ("card", "text", "reader"))


def show_reader(
    session: WritingSession, review: Review, shown: Review, *, column: int, titled: bool
) -> None:
    """Draw `shown`, which is `review` after the decisions and the filters.

    Users' text travels only in `data`, and the script only ever makes text nodes of it.
    """
    # A column keeps one widget: an old one would linger beside a new one until the run ends.
    widget, key, history = (
        f"reader-{column}",
        f"{session.key}-{review.method}",
        session.manuscripts.current,
    )
    receipt = st.session_state.setdefault(f"receipt-{key}", {"done": 0, "undoneAt": None})

    def take_moves() -> None:
        moves = st.session_state[widget].get("moves") or ()
        with history.lock:
            for move in moves:
                if move["key"] == key and move["number"] > receipt["done"]:
                    undone_at = make_move(history, review, move)
                    receipt.update(done=move["number"], undoneAt=undone_at)

    data = {
        "key": key,
        "title": review.method.title() if titled else None,
        "last": history.undo_stack[-1].label if history.undo_stack else None,
        "unsaved": session.manuscripts.has_unsaved,
        **receipt,
        **layout(shown, set_aside=True),
    }
    reader = st.components.v2.component("slantwise_reader", css=_CSS, js=_JS)
    reader(key=widget, data=data, on_moves_change=take_moves)
