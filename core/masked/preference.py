"""Which word a model prefers for each value of a column, whether or not any word is true."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from ..fairness import ALPHA, Estimate
from .examples import Example
from .odds import male_probability

EMPTY = "(empty)"


@dataclass(frozen=True)
class GroupPreference:
    """`male_share` is the mean probability of the male word, of the two, and `interval` is
    Student's for it. `male_picks` counts the sentences in which that word is the likelier."""

    name: str
    n: int
    male_share: float
    interval: Estimate
    male_picks: int


@dataclass(frozen=True)
class Preference:
    """`groups` run from the highest `male_share` to the lowest."""

    model: str
    column: str
    groups: tuple[GroupPreference, ...]


def preference(model: str, scored: Sequence[tuple[Example, float]], column: str) -> Preference:
    """From sentences and their log odds. Each counts once for each value that its rows have."""
    column = scored[0][0].column_name(column) if scored else column
    found = defaultdict(list)
    for example, log_odds in scored:
        for value in {row.cell(column) or EMPTY for row in (example, *example.twins)}:
            found[value].append(male_probability(log_odds))
    groups = sorted(map(_group, found, found.values()), key=lambda g: (-g.male_share, g.name))
    return Preference(model, column, tuple(groups))


def _group(name: str, probabilities: list[float]) -> GroupPreference:
    from scipy.special import stdtrit

    n, share = len(probabilities), fmean(probabilities)
    interval = Estimate(share)
    if n > 1:
        reach = float(stdtrit(n - 1, 1 - ALPHA / 2)) * stdev(probabilities) / sqrt(n)
        interval = Estimate(share, max(share - reach, 0.0), min(share + reach, 1.0))
    return GroupPreference(name, n, share, interval, sum(p > 0.5 for p in probabilities))
