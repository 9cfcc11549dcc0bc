"""An audit's results as tables for people to read. What is undefined is missing."""

from collections.abc import Sequence

import pandas as pd

from ...fairness import Rate
from ..measures import Assessment
from ..mitigations import MITIGATIONS
from .wording import GAPS, number

RATES = {
    "base_rate": "Favourable",
    "selection_rate": "Chosen",
    "true_positive_rate": "Rightly chosen",
    "false_positive_rate": "Wrongly chosen",
}
RATES_KEY = (
    "“Rightly chosen” is out of those with the favourable outcome (the true positive rate), and "
    "“wrongly chosen” is out of the others (the false positive rate)."
)


def models_frame(results: Sequence[Assessment]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Method": MITIGATIONS[result.name].starred,
            "Needs the group in use": "yes" if MITIGATIONS[result.name].needs_group else "no",
            "Accuracy": result.accuracy.value,
            **{name: getattr(result, gap).value for gap, name in GAPS.items()},
        }
        for result in results
    ).astype(dict.fromkeys(["Accuracy", *GAPS.values()], float))


def groups_frame(result: Assessment) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Group": group.name + " (small)" * group.is_small,
            "Rows": group.rows,
            "Mean score": group.score.value,
            **{name: _counted(getattr(group.rates, rate)) for rate, name in RATES.items()},
        }
        for group in result.groups
    ).astype({"Mean score": float})


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    def text(cell: object) -> str:
        return number(cell) if isinstance(cell, float) else str(cell)

    return frame.map(text, na_action="ignore").astype(object).fillna("undefined")


def _counted(rate: Rate) -> str | None:
    return f"{rate.value:.1%} ({rate.hits:,} of {rate.cases:,})" if rate.cases else None
