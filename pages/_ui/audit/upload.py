"""A visitor's own table and what they ask of it. All of it stays in their session."""

from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from core.tables import Table
from core.tables.grid import MAX_CELLS, MAX_ROWS
from core.tabular import Audit
from core.tabular.columns import MAX_FEATURES, common_values, likely_positive, useless_columns

from ..feedback import errors_shown
from ..tables import uploaded_table
from .controls import AuditControls

_OUTCOMES = ("outcome", "label", "target", "class", "y", "income", "hired", "approved", "admitted")
_GROUPS = ("sex", "gender", "group", "race", "ethnicity")
_TRAIN, _SCORES, _DECISIONS = "Train a model", "Use scores", "Use decisions"


@dataclass
class AuditSession:
    table: Table
    useless: dict[str, str]
    name: str = field(default_factory=lambda: f"audit-{uuid4().hex}-")
    question: dict[str, Any] | None = None
    audit: Audit | None = None

    def kept(self, widget: str, *columns: str) -> dict[str, Any]:
        """A widget begins afresh with each table, and when the columns that it rests on change."""
        places = [self.table.columns.index(column) for column in columns]
        return {"key": f"{self.name}{widget}{places}", "persist_state": "session"}

    def audited(self, question: dict[str, Any]) -> Audit:
        if self.audit is None or question != self.question:
            self.audit = None
            with st.spinner("Reading the columns"):
                audit = Audit(self.table, **question)
            if features := question.get("features"):
                used = (*features, question["label"], question["group"])
                audit.notes += [why for name, why in self.useless.items() if name not in used]
            self.audit, self.question = audit, question
        return self.audit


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
        session: AuditSession | None = st.session_state.get("audit-session")
        if session is None or session.table is not table:
            session = st.session_state["audit-session"] = AuditSession(
                table, useless_columns(table)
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
