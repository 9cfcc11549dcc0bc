"""Fairness audits of tables: recorded outcomes, models, and the Adult income study.

scikit-learn is imported where it is used, because it takes longer than most recorded audits.
"""

from .adult import FEATURES, OFFERED, RACE, adult_audit
from .audit import Audit
from .classics import COMPAS_THRESHOLD, berkeley_audit, compas_audit, compas_tradeoff
from .columns import MAX_FEATURES, SUCCESSES, common_values, likely_positive, useless_columns
from .groups import has_many_numbers, read_cuts
from .measures import Assessment
from .missing import missing_words
from .mitigations import DECISION_ONLY, MITIGATIONS, QUICK, SLOW, title
from .recorded import RecordedAudit, audit_recorded
from .result import AuditReport, make_report
from .study import SPLITS, StudyRow, run_study, study_row
from .suggestions import Suggestion, sounds_adverse, sounds_predicted, suggest

__all__ = [
    "Assessment",
    "Audit",
    "RecordedAudit",
    "StudyRow",
    "adult_audit",
    "audit_recorded",
    "study_row",
]
