"""An audit's results as tables for people to read. What is undefined is None."""

from collections.abc import Sequence

from ...fairness import Rate
from ...report import Record
from ...resources import load_toml
from ..measures import Assessment
from ..mitigations import MITIGATIONS
from ..study import SPLITS, StudyRow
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


def models(results: Sequence[Assessment]) -> list[Record]:
    return [
        {
            "Method": MITIGATIONS[result.name].starred,
            "Needs the group in use": "yes" if MITIGATIONS[result.name].needs_group else "no",
            "Accuracy": result.accuracy.value,
            **{name: getattr(result, gap).value for gap, name in GAPS.items()},
        }
        for result in results
    ]


def groups(result: Assessment) -> list[Record]:
    return [
        {
            "Group": group.name + " (small)" * group.is_small,
            "Rows": group.rows,
            "Mean score": group.score.value,
            **{name: _counted(getattr(group.rates, rate)) for rate, name in RATES.items()},
        }
        for group in result.groups
    ]


def as_text(rows: Sequence[Record], undefined: str = "undefined") -> list[Record]:
    def text(cell: object) -> str:
        return undefined if cell is None else number(cell) if isinstance(cell, float) else str(cell)

    return [{name: text(cell) for name, cell in row.items()} for row in rows]


def _counted(rate: Rate) -> str | None:
    return f"{rate.value:.1%} ({rate.hits:,} of {rate.cases:,})" if rate.cases else None


def study(rows: Sequence[StudyRow]) -> list[Record]:
    published = load_toml("adult/published.toml")["rows"]
    return [
        {
            "Inputs": row.name,
            "Gap": row.gap,
            "Gap SD": row.gap_sd,
            "Accuracy": row.accuracy,
            "Guess low": row.baseline,
            "AUC": row.auc,
            "Men high": row.men.selection_rate,
            "Women high": row.women.selection_rate,
            "Men wrong": row.men.error_rate,
            "Women wrong": row.women.error_rate,
            "Study's gap": published.get(row.name, {}).get("gap"),
            "Study's accuracy": published.get(row.name, {}).get("accuracy"),
        }
        for row in rows
    ]


STUDY_KEY = (
    f"Means over {SPLITS} random splits, and the gap's standard deviation (SD). “High” is the "
    "share predicted to earn over $50,000. The study has no figures for the last row."
)
