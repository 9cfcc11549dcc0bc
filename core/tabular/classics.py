"""Two audits that every fairness course teaches, from the counts in `data/classics`."""

from dataclasses import dataclass, replace
from functools import cache

from .. import fairness
from ..resources import DATA
from ..tables import Table, read_table_file
from .audit import Audit
from .measures import Assessment, Group
from .recorded import RecordedAudit, audit_recorded

BLACK, WHITE = "African-American", "Caucasian"
COMPAS_THRESHOLD = 5
"""ProPublica's: COMPAS calls a score of 5 or more medium or high risk."""


@dataclass(frozen=True)
class ErrorTradeoff:
    result: Assessment
    black: Group
    white: Group
    value_with_equal_errors: float | None
    """Black defendants' predictive value, if they had white defendants' error rates."""


@cache
def berkeley_audit(*, by_department: bool) -> RecordedAudit:
    return audit_recorded(
        _table("berkeley", "Berkeley admissions"),
        label="decision",
        positive="admitted",
        group="sex",
        control=["department"] * by_department,
        weight="count",
    )


@cache
def compas_audit() -> Audit:
    return Audit(
        _table("compas", "COMPAS"),
        label="two_year_recid",
        positive=1,
        group="race",
        score="decile_score",
        weight="count",
        adverse=True,
    )


def compas_tradeoff(threshold: int = COMPAS_THRESHOLD) -> ErrorTradeoff:
    result = compas_audit().assess(threshold=threshold, reference=WHITE)
    black, white = (next(g for g in result.groups if g.name == name) for name in (BLACK, WHITE))
    value = fairness.predictive_value(black.rates.base_rate, white.rates)
    return ErrorTradeoff(result, black, white, value)


def _table(file: str, name: str) -> Table:
    return replace(read_table_file(DATA / "classics" / f"{file}.csv"), name=name)
