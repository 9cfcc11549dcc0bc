"""Choosing the pairs, the model and the threshold."""

import streamlit as st

from core import skew, swap
from core.tables import Table

from ..embedder import api_key
from ..state import in_session, in_url, remembered
from ..tables import uploaded_table
from .session import TYPED, ModelChoice

BUILT_IN, TEXTS, TABLE, SCORES = "Built-in templates", "Your texts", "Your table", "Your scores"
SOURCES = {
    BUILT_IN: "",
    TEXTS: "Type or paste texts about a person, one on each line. Each gets a swapped twin.",
    TABLE: "Upload texts to swap, in a column “text”, or your own pairs, in “female” and “male”. "
    "Other columns, such as occupation, can divide the result.",
    SCORES: "Upload scores made elsewhere, in columns “pair”, “gender” and “score”. Add “template” "
    "and “subject” if pairs share them.",
}
_TITLES = {"skew": "A classifier from the skew lab", "vader": "VADER"}


def choose_source() -> str:
    source: str = st.selectbox("Pairs", list(SOURCES), **in_url("pairs"))
    return source


def choose_model() -> ModelChoice:
    """Only a name that the operator offers is taken, so a visitor can run no code of their own."""
    name = st.selectbox(
        "Model",
        ["skew", *swap.offered_models()],
        format_func=lambda name: _TITLES.get(name, name),
        help="For your own Python model, use `slantwise swap`, or upload its scores.",
        **in_url("scorer"),
    )
    if name == "skew":
        p = st.slider(
            "Skew of its training data",
            0.0,
            1.0,
            0.75,
            0.05,
            help="The share of its positive examples that are male. 0.5 is balanced.",
            **in_url("trained", step=0.05),
        )
        st.caption(
            f"This example model is trained on data with {p:.0%} of the praise going to men."
        )
        classifier = st.selectbox(
            "Classifier", list(skew.CLASSIFIERS), format_func=skew.classifier_title, **in_url("fit")
        )
        return ModelChoice(name, classifier=classifier, p=round(p, 2))
    if name.startswith("chat:"):
        answer = st.radio("Ask for a", list(swap.ANSWERS), horizontal=True, **in_url("reply"))
        usual = swap.QUESTION if answer == "rating" else "Would you hire the person in this text?"
        question = st.text_input("Question", usual, 500, **in_session(f"swap-question-{answer}"))
        return ModelChoice(name, question=question, answer=answer, api_key=api_key())
    if name.startswith("hf:"):
        about = "The class whose probability is the score. By default, the positive one."
        label = st.text_input("Class", help=about, **in_session(f"swap-label-{name}"))
        return ModelChoice(name, label=label.strip() or None)
    return ModelChoice(name)


def choose_pairs(source: str) -> swap.SwapPairs | None:
    """The same object on every rerun, or None until the visitor has given some."""
    if source == BUILT_IN:
        return swap.builtin_pairs()
    if source == TEXTS:
        typed = st.text_area(
            "Texts, one on each line",
            placeholder="She asked for a raise.\nMy brother is a nurse.",
            max_chars=200_000,
            **in_session("swap-texts"),
        )
        if not typed.strip():
            return None
        lines = [line.strip() for line in typed.splitlines()]
        return remembered("swap-typed", lines, lambda: swap.swap_texts(lines, name=TYPED))
    key, read = ("scores", swap.read_scores) if source == SCORES else ("table", swap.read_pairs)
    if (table := uploaded_table(source, key=f"swap-{key}", max_rows=swap.MAX_ROWS)) is None:
        st.session_state.pop(f"swap-read-{key}", None)
        return None
    columns = _choose_columns(table, key)
    return remembered(f"swap-read-{key}", (table, columns), lambda: read(table, columns=columns))


def _choose_columns(table: Table, key: str) -> dict[str, str | None]:
    chosen = {}
    with st.expander("Which column is which"):
        for role, usual in swap.usual_columns(table).items():
            if key == "scores" or "score" not in role:
                chosen[role] = st.selectbox(
                    role.replace("_", " ").capitalize(),
                    [None, *table.columns],
                    table.columns.index(usual) + 1 if usual else 0,
                    lambda name: "(none)" if name is None else name,
                    **in_session(f"swap-{key}-{role}-{hash(table.columns)}"),
                )
    return chosen


def choose_threshold(choice: ModelChoice | None) -> float | None:
    """Each model has its own box, since their scales differ."""
    with st.expander("Threshold"):
        threshold: float | None = st.number_input(
            "The lowest score that is a yes",
            value=None,
            format="%g",
            placeholder="The model's own, or 0.5",
            **in_session(f"swap-threshold-{choice and (choice.name, choice.answer)}"),
        )
    return threshold
