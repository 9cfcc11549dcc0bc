"""One visitor's table, and the audit of it."""

from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from core.tables import Table
from core.tabular import Audit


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
