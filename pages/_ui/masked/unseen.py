"""What is learnt on he and she, tested on the other pairs."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.cache import Memo
from core.masked import (
    Transfer,
    demo_set,
    direction_texts,
    direction_transfer,
    gradiend_transfer,
    has_extra,
    missing_size,
)
from core.masked.present import export, tables
from core.masked.present.figures import transfer_figure
from core.progress import Progress
from core.report import records_csv

from ..embedder import choose_embedder, may_send
from ..exhibits import save_link, show_figure, show_table
from ..feedback import errors_shown, escaped, progress_bar
from ..widgets import choose_one
from .session import MaskedSession

_ABOUT = {
    "Direction": "An embedder turns each sentence into a point. We draw a line from the average "
    "“he” sentence to the average “she” one, and see where other words land on it.",
    "GRADIEND": "One neuron learns to read how the model's weights would change if it were taught "
    "“he” or “she”. This small version reads one matrix; the full method reads the whole model.",
}
# The demo's results are the same for everyone.
_demo_results = Memo(32)


def try_unseen_words(session: MaskedSession, model: str) -> None:
    left, right = st.columns([1, 3], gap="large")
    with left:
        method = choose_one("Learn from “he” and “she” by", _ABOUT, "learner")
        st.markdown(_ABOUT[method])
        controls = st.container()
    with right:
        transfer = None
        with st.container(), errors_shown(stop=False):
            transfer = (
                _direction(session, controls)
                if method == "Direction"
                else _gradiend(session, model)
            )
        if transfer:
            _show(
                transfer,
                {"set": session.masked_set.name, "method": method, "model": transfer.model},
            )


def _direction(session: MaskedSession, controls: DeltaGenerator) -> Transfer | None:
    with controls:
        embedder = choose_embedder()
    key, texts = ("direction", embedder.key), direction_texts(session.masked_set)
    if key not in session.transfers and not may_send(embedder, texts, key="masked", cache=False):
        return None
    return _once(
        session,
        key,
        lambda bar: direction_transfer(session.masked_set, embedder=embedder, progress=bar),
        may_share=embedder.recipient is None,
    )


def _gradiend(session: MaskedSession, model: str) -> Transfer | None:
    key = ("gradiend", model)
    if not has_extra():
        st.info(
            'This needs the models extra: in Slantwise\'s folder, run `pip install ".[models]"`.'
        )
        return None
    if key not in session.transfers and not st.session_state.get("train-gradiend"):
        size = missing_size(model)
        download = f" {model} will be downloaded first ({size})." if size else ""
        st.markdown(escaped(f"Training takes up to a minute or two.{download}"))
        st.button("Train the encoder", type="primary", key="train-gradiend")
        return None
    return _once(
        session, key, lambda bar: gradiend_transfer(session.masked_set, model=model, progress=bar)
    )


def _once(
    session: MaskedSession,
    key: tuple[str, str],
    make: Callable[[Progress], Transfer],
    may_share: bool = True,
) -> Transfer:
    if key not in session.transfers:
        is_shared = may_share and session.masked_set is demo_set()
        with progress_bar() as progress:
            run = partial(make, progress)
            session.transfers[key] = _demo_results.get(key, run) if is_shared else run()
    return session.transfers[key]


def _show(transfer: Transfer, settings: dict[str, str]) -> None:
    show_figure(transfer_figure(transfer), transfer.summary, key="masked-unseen", settings=settings)
    for warning in transfer.warnings:
        st.warning(escaped(warning))
    show_table(tables.transfer_table(transfer), key="masked-auc", settings=settings)
    save_link(
        "Every sentence's value",
        "slantwise-masked-values.csv",
        lambda: records_csv(export.reading_records(transfer), settings),
    )
