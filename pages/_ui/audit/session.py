"""One visitor's table, and the audits of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import uuid4

import streamlit as st

from core.cache import Memo
from core.tables import Table
from core.tabular import (
    Audit,
    RecordedAudit,
    Suggestion,
    audit_recorded,
    suggest,
    useless_columns,
)

Question = dict[str, Any]
"""The keywords of an audit. One that is None has yet to be answered."""


@dataclass
class AuditSession:
    table: Table
    name: str = field(default_factory=lambda: f"audit-{uuid4().hex}-")
    question: Question | None = None
    audit: Audit | None = None
    _recorded: Memo = field(default_factory=lambda: Memo(4))

    @cached_property
    def suggestion(self) -> Suggestion:
        return suggest(self.table)

    @cached_property
    def useless(self) -> dict[str, str]:
        return useless_columns(self.table)

    def kept(self, widget: str, *columns: str) -> dict[str, Any]:
        """A widget begins afresh with each table, and when the columns that it rests on change."""
        places = [self.table.columns.index(column) for column in columns]
        return {"key": f"{self.name}{widget}{places}", "persist_state": "session"}

    def audited(self, question: Question) -> Audit:
        if self.audit is None or question != self.question:
            self.audit = None
            with st.spinner("Reading the columns"):
                audit = Audit(self.table, **question)
            if features := question.get("features"):
                used = (*features, *audit.sample.columns.values())
                audit.notes += [why for name, why in self.useless.items() if name not in used]
            self.audit, self.question = audit, question
        return self.audit

    def recorded(self, question: Question) -> RecordedAudit:
        with st.spinner("Comparing the groups"):
            key = repr(sorted(question.items()))
            return self._recorded.get(key, lambda: audit_recorded(self.table, **question))
