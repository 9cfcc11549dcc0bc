"""What a model's rates are called: by whether the outcome is one that people want."""

from typing import NamedTuple

from ...fairness import SMALL_SAMPLE, Estimate
from ...report import signed

SMALL_KEY = f"A figure marked small rests on under {SMALL_SAMPLE} people, and sets no headline."


class Terms(NamedTuple):
    outcome: str
    selected: str

    @property
    def rates(self) -> dict[str, str]:
        return {
            "base_rate": self.outcome.capitalize(),
            "selection_rate": self.selected.capitalize(),
            "true_positive_rate": f"Rightly {self.selected}",
            "false_positive_rate": f"Wrongly {self.selected}",
            "false_negative_rate": "Missed",
            "positive_predictive_value": "Predictive value",
        }

    @property
    def key(self) -> str:
        outcome, selected = self
        return (
            f"“Rightly {selected}” and “missed” are out of those with the {outcome} outcome (the "
            f"true positive and false negative rates), and “wrongly {selected}” is out of the "
            f"others (the false positive rate). Predictive value is the share of the {selected} "
            "who had that outcome."
        )


def terms(adverse: bool) -> Terms:
    return Terms("adverse", "flagged") if adverse else Terms("favourable", "chosen")


def marked(name: str, is_small: bool) -> str:
    return name + " (small)" * is_small


def points(gap: float | None) -> str:
    """A difference of rates, in percentage points."""
    return "undefined" if gap is None else signed(100 * gap, 1)


def points_range(gap: Estimate) -> str | None:
    return None if gap.low is None else f"{points(gap.low)} to {points(gap.high)}"


def is_clear(gap: Estimate) -> bool:
    """Whether the interval leaves out 0."""
    return gap.low is not None and gap.high is not None and not gap.low <= 0 <= gap.high
