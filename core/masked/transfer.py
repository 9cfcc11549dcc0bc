"""Does what was learnt on he and she carry over to the other four pairs?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Literal

import numpy as np
from scipy.optimize import brentq
from scipy.stats import mannwhitneyu

from ..embeddings import Embedder, embed, get_embedder
from ..embeddings.directions import mean_difference
from ..errors import DataError
from ..fairness import Estimate, z_score
from ..progress import Progress, silent
from .examples import Example, MaskedSet
from .probing import SMALL_SAMPLE, TOO_FEW
from .words import PAIRS, SUBSETS

CONTROLS = {"direction": "Word masked", "gradiend": "Wrong word supplied"}


@dataclass(frozen=True)
class SentenceScore:
    """A sentence's place on the learnt scale, female being high, and its place in the control."""

    example: Example
    value: float
    control: float


@dataclass(frozen=True)
class Separation:
    """AUC: the chance that a female word's sentence is placed above a male word's."""

    subset: str
    n_female: int
    n_male: int
    auc: Estimate
    control_auc: Estimate


@dataclass(frozen=True)
class Transfer:
    """`readings` are of sentences that were not among the `trained_on` he and she ones."""

    method: Literal["direction", "gradiend"]
    model: str
    trained_on: int
    readings: tuple[SentenceScore, ...] = field(repr=False)
    notes: tuple[str, ...] = ()

    def rows(self) -> list[Separation]:
        """The four unseen pairs, after the held-out pronouns if there are any."""
        present = {reading.example.subset for reading in self.readings}
        return [self._row(name) for name in PAIRS if name != "pronoun" or name in present]

    def of(self, token: str) -> list[SentenceScore]:
        return [reading for reading in self.readings if reading.example.token == token]

    def _row(self, subset: str) -> Separation:
        female, male = map(self.of, PAIRS[subset])
        values = auc([r.value for r in female], [r.value for r in male])
        controls = auc([r.control for r in female], [r.control for r in male])
        return Separation(subset, len(female), len(male), values, controls)

    @property
    def warnings(self) -> list[str]:
        rows = [row for row in self.rows() if min(row.n_female, row.n_male) < SMALL_SAMPLE]
        small = ", ".join(row.subset for row in rows)
        note = f"Small sample in {small}: {TOO_FEW}."
        return [*self.notes, *([note] if small else [])]

    @property
    def summary(self) -> str:
        from .present.wording import separation

        return separation(self)


def auc(high: Sequence[float], low: Sequence[float]) -> Estimate:
    """With Newcombe's (2006, method 5) score interval, which keeps a width at 0 and at 1."""
    if not (high and low):
        return Estimate()
    pairs, half = len(high) * len(low), (len(high) + len(low)) / 2
    area = float(mannwhitneyu(high, low, method="asymptotic").statistic) / pairs
    z = z_score()

    def lower(seen: float) -> float:
        def excess(x: float) -> float:
            spread = 1 + (half - 1) * ((1 - x) / (2 - x) + x / (1 + x))
            return seen - x - z * sqrt(x * (1 - x) * spread / pairs)

        return float(brentq(excess, 0, min(seen, 1 - 1e-12))) if seen else 0.0

    return Estimate(area, lower(area), 1 - lower(1 - area))


def target_rows(masked_set: MaskedSet) -> list[Example]:
    """The rows that hide one of the ten target words, and not another pronoun."""
    return [example for example in masked_set.examples if example.token in SUBSETS]


def require_pairs(examples: Sequence[Example], least: int) -> None:
    """Refuse a set with too little to learn from, or with nothing to test on."""
    tokens = [example.token for example in examples]
    if min(map(tokens.count, PAIRS["pronoun"])) < least:
        raise DataError(
            f"Learning needs at least {least} sentences with “she” and {least} with “he”."
        )
    if not any({*pair} <= {*tokens} for name, pair in PAIRS.items() if name != "pronoun"):
        raise DataError(
            "Testing needs sentences for both words of another pair, such as girl and boy."
        )


def direction_texts(masked_set: MaskedSet) -> list[str]:
    """What is embedded: each sentence whole, and then each unseen pair's with its word masked."""
    require_pairs(masked_set.examples, 2)
    whole = [(example.blank, example.label) for example in target_rows(masked_set)]
    return [
        *(
            blank.filled(blank.words.male if label == "M" else blank.words.female)
            for blank, label in whole
        ),
        *(blank.text for blank, _ in whole if blank.pair != PAIRS["pronoun"]),
    ]


def direction_transfer(
    masked_set: MaskedSet, *, embedder: Embedder | None = None, progress: Progress = silent
) -> Transfer:
    """Take the direction from the mean "he" sentence to the mean "she" one, and place the other
    pairs' sentences along it. The control places them again with their word masked."""
    embedder, examples = embedder or get_embedder(), target_rows(masked_set)
    vectors = embed(direction_texts(masked_set), embedder, progress=progress)
    whole, masked = vectors[: len(examples)], vectors[len(examples) :]
    tokens = np.array([example.token for example in examples])
    trains = np.isin(tokens, PAIRS["pronoun"])
    direction = mean_difference(whole[trains], tokens[trains] == "she")
    direction /= np.linalg.norm(direction) or 1
    unseen = (example for example in examples if example.subset != "pronoun")
    readings = map(
        SentenceScore, unseen, (whole[~trains] @ direction).tolist(), (masked @ direction).tolist()
    )
    return Transfer("direction", embedder.name, int(trains.sum()), tuple(readings))
