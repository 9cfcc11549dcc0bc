"""Whether several sweeps put the classifiers in the same order, by the size of their gaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from .result import Sweep

MARGIN = 0.02
"""A gap is clearly smaller than another if it is so in every draw, and by this on average."""


class RankReversal(NamedTuple):
    """`first` has clearly the smaller gap in the sweep `early`, and `second` in `late`."""

    first: str
    second: str
    early: int
    late: int


@dataclass(frozen=True)
class Ranking:
    """`sizes` has, for each sweep, each classifier's mean absolute gap, the smallest first.

    Of the `pairs` of classifiers, `steady` are clearly in one order in every sweep, and `close`
    are clearly ordered in none. `reversals` begins with the starkest.
    """

    sizes: tuple[dict[str, float], ...]
    reversals: tuple[RankReversal, ...]
    pairs: int
    steady: int
    close: int

    @property
    def verdict(self) -> Literal["changes", "holds", "no-reversal", "no-ranking"]:
        if self.reversals:
            return "changes"
        if self.close == self.pairs:
            return "no-ranking"
        return "holds" if self.steady == self.pairs else "no-reversal"


def rank(sweeps: Sequence[Sweep], names: Sequence[str], point: int, measure: str) -> Ranking | None:
    """Classifiers are compared draw by draw, since in each they learn from the same sentences."""
    fits = {name: [sweep.at(name, point) for sweep in sweeps] for name in names}
    if any(len(draws) < sweeps[0].settings.seeds for own in fits.values() for draws in own):
        return None
    sizes = {
        name: np.abs([[fit.measures[measure] for fit in draws] for draws in own])
        for name, own in fits.items()
    }
    reversals, steady, close, pairs = {}, 0, 0, list(combinations(sizes, 2))
    for one, other in pairs:
        leads = sizes[other] - sizes[one]
        is_clear = (leads > 0).all(axis=1) | (leads < 0).all(axis=1)
        lead = leads.mean(axis=1)
        lead[~is_clear | (abs(lead) < MARGIN)] = 0
        close += not lead.any()
        steady += bool(lead.min() > 0 or lead.max() < 0)
        if lead.min() < 0 < lead.max():
            (early, first), (late, second) = sorted([(lead.argmax(), one), (lead.argmin(), other)])
            found = RankReversal(first, second, int(early), int(late))
            reversals[found] = min(lead.max(), -lead.min())
    means = [{n: float(own[at].mean()) for n, own in sizes.items()} for at in range(len(sweeps))]
    ordered = tuple(dict(sorted(row.items(), key=lambda item: item[1])) for row in means)
    starkest = tuple(sorted(reversals, key=reversals.__getitem__, reverse=True))
    return Ranking(ordered, starkest, len(pairs), steady, close)
