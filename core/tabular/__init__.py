"""Fairness audits of tables: the Adult income study, and a user's own data."""

from .adult import FEATURES, OFFERED, RACE, adult_audit
from .audit import Audit
from .columns import MAX_FEATURES, common_values, likely_positive, useless_columns
from .measures import Assessment
from .mitigations import DECISION_ONLY, MITIGATIONS, QUICK, SLOW, title
from .result import AuditReport, make_report
from .study import SPLITS, StudyRow, run_study, study_row

__all__ = ["Assessment", "Audit", "StudyRow", "adult_audit", "study_row"]
