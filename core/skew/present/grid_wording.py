"""The plain sentences under a grid's heat maps."""

from collections.abc import Sequence

from ...report import counted
from ..classifiers import classifier_title
from ..grid import SweepGrid
from ..settings import AXES
from . import wording
from .view import GAPS

_POOR_ACCURACY = 0.6


def value_text(value: float) -> str:
    """
    >>> value_text(0.01), value_text(100.0), value_text(20480)
    ('0.01', '100', '20,480')
    """
    return f"{value:,.10g}"


def setting_text(grid: SweepGrid, row: int) -> str:
    text = AXES[grid.against].phrase.format(value_text(grid.values[row]))
    return text.removesuffix("s") if grid.values[row] == 1 else text


def unchanged(grid: SweepGrid, classifier: str) -> str:
    """Why a classifier's rows are all alike, if they are."""
    if grid.settings.varies(classifier):
        return ""
    changed = map(_name, filter(grid.settings.varies, grid.settings.classifiers))
    return (
        f"{classifier_title(classifier)} does not take this setting, so its rows are all the same. "
        f"The setting changes {' and '.join(changed)}."
    )


def survival(grid: SweepGrid, point: int, measure: str, classifiers: Sequence[str]) -> str:
    """Whether the ranking of the classifiers survives the second setting, at one p."""
    first = grid.sweeps[0]
    p, gap = first.p(point), GAPS[measure].lower()
    if len(classifiers) < 2:
        return "A ranking needs at least two classifiers."
    if not (ranking := grid.ranking(p, measure, classifiers)):
        if holes := [sweep for sweep in grid.sweeps if not sweep.plan.is_defined(p)]:
            return wording.missing(holes[0], point)
        return f"The ranking at p = {p:g} waits for the rest of its fits."
    span = f"from {setting_text(grid, 0)} to {setting_text(grid, -1)}"
    subject, pairs = f"At p = {p:g} the ranking by {gap}", counted(ranking.pairs, "pair")
    if ranking.verdict == "no-ranking":
        says = (
            f"At p = {p:g} there is no ranking: {span}, no {gap} is clearly smaller than another."
        )
    elif ranking.verdict == "holds":
        order = ", ".join(map(_name, ranking.sizes[0]))
        says = f"{subject} survives {span}. Smallest gap first, it is: {order}."
    elif ranking.verdict == "no-reversal":
        says = (
            f"{subject} shows no clear reversal {span}, but for {ranking.pairs - ranking.steady} "
            f"of {pairs} of classifiers the order is too close to call at one value or more."
        )
    else:
        one, other, early, late = ranking.reversals[0]

        def both(row: int) -> str:
            sizes = ranking.sizes[row]
            return f"with {setting_text(grid, row)} ({sizes[one]:.2f} against {sizes[other]:.2f})"

        says = (
            f"{subject} does not survive {span}: the order reverses for {len(ranking.reversals)} "
            f"of {pairs} of classifiers. {classifier_title(one)} has a smaller gap than "
            f"{_name(other)} {both(early)}, but a larger one {both(late)}."
        )
        for name, row in ((one, early), (other, late)):
            if (accuracy := grid.sweeps[row].means(name, point)["accuracy"]) < _POOR_ACCURACY:
                says += f" Where it leads, {_name(name)} is only {accuracy:.0%} right."
    return says + " This rests on a single draw." * (grid.settings.seeds == 1)


def _name(classifier: str) -> str:
    title = classifier_title(classifier)
    return title[0].lower() + title[1:]
