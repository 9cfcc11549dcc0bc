"""Which words lean to a gender by more than chance would give."""

from collections.abc import Mapping, Sequence
from math import log, sqrt
from typing import NamedTuple, TypeVar

from ...fairness import z_score
from .result import Gender, Keyness, Kind

MIN_USES = 8
"""A rarer word could hardly show a lean, and testing it would cost the others their chance."""
MIN_TOTAL = 30
"""Of words of a kind, for a gender to be compared; and as many for everyone else."""
FALSE_DISCOVERY_RATE = 0.05
MIN_ODDS_RATIO = 1.5
"""A long book can show "say" to lean by a fifth, which no reader would notice."""
PRIOR_USES = 4

Counts = Mapping[Gender, int]
Key = TypeVar("Key")


class Contingency(NamedTuple):
    """One word's uses and all uses, for one gender and for everyone else."""

    own: int
    own_total: int
    rest: int
    rest_total: int


def tables(counts: Counts, totals: Counts) -> dict[Gender, Contingency]:
    """A table for each gender for which there is enough text to compare the word."""
    uses, total = sum(counts.values()), sum(totals.values())
    return {
        gender: Contingency(counts.get(gender, 0), own, uses - counts.get(gender, 0), total - own)
        for gender, own in totals.items()
        if MIN_USES <= uses < total and min(own, total - own) >= MIN_TOTAL
    }


def log_odds(table: Contingency) -> tuple[float, float]:
    """The log-odds ratio and its standard error, after Monroe, Colaresi and Quinn (2008).

    The prior is `PRIOR_USES` more uses of the word, at its rate in the whole text for both sides.

    >>> [round(value, 2) for value in log_odds(Contingency(18, 1000, 2, 1000))]
    [1.62, 0.55]
    """
    weight = PRIOR_USES / (table.own + table.rest)
    rate = (table.own + table.rest) / (table.own_total + table.rest_total)
    a, b, c, d = (
        count + weight * total * share
        for uses, total in (table[:2], table[2:])
        for count, share in ((uses, rate), (total - uses, 1 - rate))
    )
    return log(a * d / (b * c)), sqrt(1 / a + 1 / b + 1 / c + 1 / d)


def find_keywords(
    words: Mapping[tuple[Kind, str], Counts], totals: Mapping[Kind, Counts]
) -> dict[tuple[Kind, str], Keyness | None]:
    """Each word that could be compared, with its lean if it has one.

    Fisher's exact tests of all words, of every kind, share one Benjamini-Hochberg correction.
    """
    tests = [
        (key, gender, table)
        for key, counts in words.items()
        for gender, table in tables(counts, totals[key[0]]).items()
    ]
    return leans_among(tests, FALSE_DISCOVERY_RATE, MIN_ODDS_RATIO)


def leans_among(
    tests: Sequence[tuple[Key, Gender, Contingency]], rate: float, min_odds_ratio: float
) -> dict[Key, Keyness | None]:
    """The surest lean of each key, if it has one at this false discovery rate."""
    from scipy.stats import false_discovery_control, hypergeom

    leans: dict[Key, Keyness | None] = {key: None for key, _, _ in tests}
    if not tests:
        return leans
    draws = [
        (t.own - 1, t.own_total + t.rest_total, t.own + t.rest, t.own_total) for *_, t in tests
    ]
    q_values = false_discovery_control(hypergeom.sf(*zip(*draws, strict=True)).clip(0, 1))
    for (key, gender, table), q_value in zip(tests, q_values, strict=True):
        estimate, error = log_odds(table)
        low, high = estimate - z_score() * error, estimate + z_score() * error
        stands_out = q_value <= rate and estimate >= log(min_odds_ratio)
        if stands_out and low > (best.interval[0] if (best := leans[key]) else 0):
            leans[key] = Keyness(gender, estimate, (low, high), float(q_value))
    return leans
