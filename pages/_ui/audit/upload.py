"""A visitor's own table and what they ask of it. All of it stays in their session."""

from typing import Any

import streamlit as st

from core.tables import MAX_CELLS, MAX_ROWS
from core.tabular import MAX_FEATURES, common_values, likely_positive, useless_columns

from ..feedback import errors_shown
from ..state import remembered
from ..tables import uploaded_table
from .controls import AuditControls
from .session import AuditSession

_OUTCOMES = ("outcome", "label", "target", "class", "y", "income", "hired", "approved", "admitted")
_GROUPS = ("sex", "gender", "group", "race", "ethnicity")
_TRAIN, _SCORES, _DECISIONS = "Train a model", "Use scores", "Use decisions"


def own_controls() -> AuditControls:
    """Stops the run until there is a table and a whole question about it."""
    with st.expander("Table and columns", expanded=True):
        upload, columns = st.columns([1, 2], gap="medium")
        with upload:
            table = uploaded_table(
                "One row for each person", key="audit", max_rows=MAX_ROWS, max_cells=MAX_CELLS
            )
        if table is None:
            st.session_state.pop("audit-session", None)
            columns.markdown(
                "You need a column with the **true outcome**, such as hired or not, and one with "
                "the **group**, such as sex. Slantwise trains a model on the other columns, or "
                "audits a model's scores or decisions that are already there.\n\n"
                f"Up to {MAX_ROWS:,} rows and {MAX_CELLS:,} cells. The table is kept in memory, "
                "and sent nowhere else."
            )
            st.stop()
        session = remembered(
            "audit-session", table, lambda: AuditSession(table, useless_columns(table))
        )
        with columns, errors_shown():
            question = _question(session)
    if None in question.values():
        st.info("Fill in the empty boxes above to start the audit.")
        st.stop()
    with errors_shown():
        audit = session.audited(question)
    if audit.notes:
        with st.container(border=True, gap="xsmall"):
            st.markdown(":orange[:material/warning:] **Check these first**")
            st.text("\n".join(audit.notes))
    # Other columns may mean other models and another scale, so the tabs' settings begin afresh.
    return AuditControls(
        lambda: audit, f"{session.name}{hash(tuple(audit.sample.columns.items()))}-"
    )


def _question(session: AuditSession) -> dict[str, Any]:
    table, names = session.table, session.table.columns
    first, second, third = st.columns(3)
    with first:
        label = _choose("Outcome", names, table.find(*_OUTCOMES), session.kept("label"))
    with third:
        group = _choose("Group", names, table.find(*_GROUPS), session.kept("group"))
    with second:
        positive = _value(session, "Favourable outcome", label)
    question = {"label": label, "positive": positive, "group": group}
    if label is None or group is None:
        return question

    others = tuple(name for name in names if name not in (label, group))
    row = st.container(horizontal=True, vertical_alignment="bottom")
    source = row.segmented_control(
        "Predictions",
        [_TRAIN, _SCORES, _DECISIONS],
        default=_TRAIN,
        required=True,
        **session.kept("source"),
    )
    with row:
        if source == _SCORES:
            guess = table.find("score", "probability", "prediction")
            return {**question, "score": _choose("Scores", others, guess, session.kept("score"))}
        if source == _DECISIONS:
            guess = table.find("decision", "prediction", "predicted")
            decision = _choose("Decisions", others, guess, session.kept("decision"))
            favoured = _value(session, "Favourable decision", decision, positive)
            return {**question, "decision": decision, "decision_positive": favoured}
        more = st.popover("More", icon=":material/tune:")
    useful = [name for name in others[:MAX_FEATURES] if name not in session.useless]
    features = st.multiselect("Features", others, useful, **session.kept("features", label, group))
    shift = more.multiselect(
        "Features for the mean shift", others, placeholder="All numbers", **session.kept("shift")
    )
    seed = more.number_input("Seed of the split", 0, 9999, **session.kept("seed"))
    return {**question, "features": features, "seed": seed, **({"shift": shift} if shift else {})}


def _value(
    session: AuditSession, label: str, column: str | None, likely: str | None = None
) -> str | None:
    if column is None:
        return st.selectbox(label, list[str](), disabled=True)
    guess = likely_positive(session.table, column, likely or ">50K")
    return _choose(label, common_values(session.table, column), guess, session.kept(label, column))


def _choose(
    label: str, options: tuple[str, ...], guess: str | None, kept: dict[str, Any]
) -> str | None:
    index = options.index(guess) if guess in options else None
    return st.selectbox(label, options, index, **kept)
