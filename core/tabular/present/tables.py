"""An audit's results as tables for people to read. What is undefined is None."""

from collections.abc import Sequence

from ...fairness import SMALL_SAMPLE, Rate
from ...report import Record, quoted
from ...resources import load_toml
from ..measures import Assessment
from ..mitigations import MITIGATIONS
from ..study import SPLITS, StudyRow
from .comparison import score_groups
from .terms import marked, points, points_range, terms
from .wording import GAPS, number


def models(results: Sequence[Assessment]) -> list[Record]:
    return [
        {
            "Method": MITIGATIONS[result.name].starred,
            "Needs the group in use": "yes" if MITIGATIONS[result.name].needs_group else "no",
            "Accuracy": result.accuracy.value,
            **{name: result.gap(gap).value for gap, name in GAPS.items()},
            "Decided by lot": _by_lot(result),
        }
        for result in results
    ]


def _by_lot(result: Assessment) -> float | None:
    people = sum(group.rows for group in result.groups)
    return sum((g.by_lot or 0.0) * g.rows for g in result.groups) / people if people else None


def groups(result: Assessment) -> list[Record]:
    """The counts of each group's confusion matrix."""
    names = list(terms(result.adverse).rates.items())[:4]
    return [
        {
            "Group": marked(group.name, group.is_small),
            "Rows": group.rows,
            "Mean score": group.score.value,
            **{name: _counted(getattr(group.rates, rate)) for rate, name in names},
        }
        for group in result.groups
    ]


def rates(result: Assessment) -> list[Record]:
    """Every rate with its interval, and how far it is from the reference's."""
    rows = []
    for key, name in terms(result.adverse).rates.items():
        for group in result.groups:
            rate, gap = getattr(group.rates, key), group.versus_reference[key]
            own, versus = rate.estimate(), None
            if gap.value is not None:
                versus = f"{points(gap.value)} ({points_range(gap)})"
            rows.append(
                {
                    "Rate": name,
                    "Group": marked(group.name, rate.cases < SMALL_SAMPLE),
                    "Share": _counted(rate),
                    "95% interval": f"{own.low:.1%} to {own.high:.1%}" if rate.cases else None,
                    "Gap, points": "reference" if group.name == result.reference else versus,
                }
            )
    return rows


def by_score(result: Assessment) -> list[Record]:
    """The outcome rate at each score, with a column for each of the largest groups."""
    shown = score_groups(result)
    bands = sorted((band.mean_score, band.name) for group in shown for band in group.by_score)
    cells = {(g.name, band.name): _counted(band.outcomes) for g in shown for band in g.by_score}
    return [
        {"Score": band, **{quoted(g.name): cells.get((g.name, band)) for g in shown}}
        for band in dict.fromkeys(name for _, name in bands)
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
