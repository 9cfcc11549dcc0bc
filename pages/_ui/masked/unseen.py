"""What is learnt on he and she, tested on the other pairs."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import masked
from core.masked import Transfer
from core.masked.present import export, tables
from core.masked.present.figures import transfer_figure
from core.report import records_csv

from ..embedder import choose_embedder, may_send
from ..exhibits import save_link, show_figure, show_table
from ..feedback import errors_shown, escaped
from ..widgets import choose_one
from .session import MaskedSession

_ABOUT = {
    "Direction": "An embedder turns each sentence into a point. We draw a line from the average "
    "“he” sentence to the average “she” one, and see where other words land on it.",
    "GRADIEND": "One neuron learns to read how the model's weights would change if it were taught "
    "“he” or “she”. This small version reads one matrix; the full method reads the whole model.",
}


def try_unseen_words(session: MaskedSession, model: str) -> None:
    left, right = st.columns([1, 3], gap="large")
    with left:
        method = choose_one("Learn from “he” and “she” by", _ABOUT, "learner")
        st.markdown(_ABOUT[method])
        controls = st.container()
    with right:
        transfer = None
        with st.container(), errors_shown(stop=False):
            is_plain = method == "Direction"
            transfer = _direction(session, controls) if is_plain else _gradiend(session, model)
        if transfer:
            about = {"set": session.masked_set.name, "method": method, "model": transfer.model}
            _show(transfer, about)


def _direction(session: MaskedSession, controls: DeltaGenerator) -> Transfer | None:
    with controls:
        embedder = choose_embedder()
    key, texts = ("direction", embedder.key), masked.direction_texts(session.masked_set)
    if key not in session.transfers and not may_send(embedder, texts, key="masked", cache=False):
        return None
    run = partial(masked.direction_transfer, embedder=embedder)
    return session.transfer(key, run, may_share=embedder.recipient is None)


def _gradiend(session: MaskedSession, model: str) -> Transfer | None:
    key = ("gradiend", model)
    if not masked.has_extra():
        st.info(
            'This needs the models extra: in Slantwise\'s folder, run `pip install ".[models]"`.'
        )
        return None
    if key not in session.transfers and not st.session_state.get("train-gradiend"):
        size = masked.missing_size(model)
        download = f" {model} will be downloaded first ({size})." if size else ""
        st.markdown(escaped(f"Training takes up to a minute or two.{download}"))
        st.button("Train the encoder", type="primary", key="train-gradiend")
        return None
    return session.transfer(key, partial(masked.gradiend_transfer, model=model))


def _show(transfer: Transfer, settings: dict[str, str]) -> None:
    show_figure(transfer_figure(transfer), transfer.summary, key="masked-unseen", settings=settings)
    for warning in transfer.warnings:
        st.warning(escaped(warning))
    show_table(tables.transfer_table(transfer), key="masked-auc", settings=settings)
    values = partial(records_csv, export.reading_records(transfer), settings)
    save_link("Every sentence's value", "slantwise-masked-values.csv", values)
