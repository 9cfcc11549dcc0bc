"""A visitor's own table and what they ask of it. All of it stays in their session."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from core import tabular
from core.report import quoted
from core.tables import MAX_CELLS, MAX_ROWS

from ..feedback import errors_shown, escaped
from ..state import remembered
from ..tables import uploaded_table
from .controls import AuditControls
from .session import AuditSession, Question

OUTCOMES, SCORES, DECISIONS = "Outcomes", "A model's scores", "A model's decisions"
FEATURES = "Features to learn from"
_MEANINGS = {
    OUTCOMES: "The outcome is compared as it was recorded, such as who was hired or their pay.",
    SCORES: "The scores are compared with the true outcome, and nothing is trained.",
    DECISIONS: "The decisions are compared with the true outcome, and nothing is trained.",
    FEATURES: "Slantwise trains a model of its own, and audits that.",
}


def own_question() -> tuple[AuditSession, str, Question]:
    """What the table holds, and what is asked of it. Stops the run until both are known."""
    with st.expander("Table and columns", expanded=True):
        upload, columns = st.columns([1, 3], gap="medium")
        with upload:
            table = uploaded_table(
                "A row for each person, or counts",
                key="audit",
                max_rows=MAX_ROWS,
                max_cells=MAX_CELLS,
            )
        if table is None:
            st.session_state.pop("audit-session", None)
            columns.markdown(
                "You need a column with the **outcome**, such as hired or not, or pay, and one "
                "with the **group**, such as sex. Slantwise compares the outcomes as they were "
                "recorded, audits a model's scores or decisions that are beside them, or trains a "
                "model on the other columns.\n\n"
                f"Up to {MAX_ROWS:,} rows and {MAX_CELLS:,} cells. The table is kept in memory, "
                "and sent nowhere else."
            )
            st.stop()
        session = remembered("audit-session", table, lambda: AuditSession(table))
        with columns, errors_shown():
            kind = _kind(session)
            question = _question(session, kind)
    if None in question.values():
        st.info("Fill in the empty boxes above to start the audit.")
        st.stop()
    return session, kind, question


def own_controls(session: AuditSession, question: Question) -> AuditControls:
    with errors_shown():
        audit = session.audited(question)
    show_notes(audit.notes)
    # Other columns may mean other models and another scale, so the tabs' settings begin afresh.
    basis = (*audit.sample.columns.items(), *audit.sample.groups.names)
    return AuditControls(lambda: audit, f"{session.name}{hash(basis)}-")


def show_notes(notes: Sequence[str]) -> None:
    if notes:
        with st.container(border=True, gap="xsmall"):
            st.markdown(":orange[:material/warning:] **Check these first**")
            st.text("\n".join(notes))


def _kind(session: AuditSession) -> str:
    guess = session.suggestion
    likely = SCORES if guess.score else DECISIONS if guess.decision else OUTCOMES
    kind = st.segmented_control(
        "What does the table hold?",
        _MEANINGS,
        default=likely,
        required=True,
        **session.kept("kind"),
    )
    column = guess.score or guess.decision
    reason = f"it has {quoted(column)}" if column else "no column looks like a model's output"
    st.caption(escaped(f"{_MEANINGS[kind]} Suggested: “{likely}”, because {reason}."))
    return str(kind)


def _question(session: AuditSession, kind: str) -> Question:
    names, guess = session.table.columns, session.suggestion
    first, second, third, fourth = st.columns(4)
    with first:
        label = _choose("Outcome", names, guess.label, session.kept("label"))
    with second:
        positive = _positive(session, label, may_be_number=kind == OUTCOMES)
    with third:
        group = _choose("Group", names, guess.group, session.kept("group"))
    if label is None or group is None:
        return {"label": label, "group": group}
    others = [name for name in names if name not in (label, group)]
    with fourth:
        weight = _weight(session, others)
    others = [name for name in others if name != weight]

    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        question = {"label": label, "group": group, **positive}
        question |= _model_or_controls(session, kind, others, question)
        values = positive.get("positive") or ()
        is_adverse = tabular.sounds_adverse(label, values)
        kept = session.kept(f"adverse-{is_adverse}", label)
        question["adverse"] = st.checkbox("Nobody wants this outcome", is_adverse, **kept)
        with st.popover("More", icon=":material/tune:"):
            more = _rarer_settings(session, kind, others, question)
    more["cut"] = tabular.read_cuts(more.get("cut", ""))
    return question | {name: value for name, value in {"weight": weight, **more}.items() if value}


def _positive(session: AuditSession, label: str | None, *, may_be_number: bool) -> Question:
    """An empty answer, where numbers are to be averaged."""
    table, title = session.table, "Values to count"
    if label is None or (may_be_number and tabular.has_many_numbers(table, label)):
        st.multiselect(title, [], placeholder="Mean of the numbers" if label else "", disabled=True)
        return {}
    is_number = may_be_number and table.is_numeric(label)
    placeholder = "Mean of the numbers" if is_number else "Such as yes"
    values = _values(session, title, label, tabular.SUCCESSES, placeholder)
    return {} if is_number and not values else {"positive": values}


def _weight(session: AuditSession, others: Sequence[str]) -> str | None:
    likely, options = session.suggestion.weight, ["", *others]
    about = "For a table of counts: the column that says how many people each row stands for."
    chosen = st.selectbox(
        "Count of people",
        options,
        options.index(likely) if likely and likely in options else 0,
        format_func=lambda name: name or "One person a row",
        help=about,
        **session.kept("weight"),
    )
    return chosen or None


def _model_or_controls(
    session: AuditSession, kind: str, others: Sequence[str], question: Question
) -> Question:
    guess, basis = session.suggestion, (question["label"], question["group"])
    if kind == OUTCOMES:
        about = "Also compares people who are alike in these columns, such as department or grade."
        options = {"placeholder": "Nothing", "help": about, **session.kept("control", *basis)}
        return {"control": st.multiselect("Control for", others, **options)}
    if kind == SCORES:
        return {"score": _choose("Scores", others, guess.score, session.kept("score"))}
    if kind == DECISIONS:
        decision = _choose("Decisions", others, guess.decision, session.kept("decision"))
        if decision is None:
            return {"decision": None}
        likely = question.get("positive") or ()
        values = _values(session, "Decisions that predict it", decision, likely, "Such as yes")
        return {"decision": decision, "decision_positive": values}
    useful = [
        name
        for name in others[: tabular.MAX_FEATURES]
        if name not in session.useless and not tabular.sounds_predicted(name)
    ]
    return {
        "features": st.multiselect("Features", others, useful, **session.kept("features", *basis))
    }


def _rarer_settings(
    session: AuditSession, kind: str, others: Sequence[str], question: Question
) -> Question:
    table, group, found = session.table, question["group"], dict[str, Any]()
    if table.is_numeric(group):
        about = "A cut point belongs to the band below it."
        options = {"placeholder": "Such as 25, 45", "help": about, **session.kept("cut", group)}
        found["cut"] = st.text_input("Cut the group's numbers at", **options)
    sorting = (group, *question.get("control", ()))
    if words := sorted({word for name in sorting for word in tabular.missing_words(table, name)}):
        found["keep"] = st.multiselect("Keep as real values", words, **session.kept("keep", group))
    found["missing"] = st.multiselect(
        "Values that mean “not known”",
        () if tabular.has_many_numbers(table, group) else tabular.common_values(table, group),
        accept_new_options=True,
        help="In the outcome, the group or a control. You can type any value, such as -99.",
        **session.kept("missing", group),
    )
    if kind == FEATURES:
        options = {"placeholder": "All numbers", **session.kept("shift")}
        found["shift"] = st.multiselect("Features for the mean shift", others, **options)
        found["seed"] = st.number_input("Seed of the split", 0, 9999, **session.kept("seed"))
    return found


def _values(
    session: AuditSession, label: str, column: str, likely: Sequence[str], placeholder: str
) -> list[str] | None:
    options = tabular.common_values(session.table, column)
    guess = tabular.likely_positive(session.table, column, *likely)
    is_scale = len(options) > 2 and session.table.is_numeric(column)
    default = [guess] if guess in options and not is_scale else []
    kept = session.kept(label, column)
    return st.multiselect(label, options, default, placeholder=placeholder, **kept) or None


def _choose(
    label: str, options: Sequence[str], guess: str | None, how: dict[str, Any]
) -> str | None:
    index = options.index(guess) if guess in options else None
    return st.selectbox(label, options, index, **how)
