"""The third stage: turns logits into probabilities, in the light of the rest of the document.

A "he" among generic ones is generic, a "Chairman" who is nobody elsewhere is nobody here, and a
claim about women in an essay against such claims is seldom the essayist's own.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...gender import GENDERS
from .encoder import KINDS, Logits
from .lexicon import PRONOUNS
from .patterns import matches, shortlist
from .segments import Segment, neighbourhood_sums

Floats = NDArray[np.float64]

_CLAIM_REACHES = (2, 30)
_CUE_REACHES = (3, 20, 300)


class Row(NamedTuple):
    """The inputs of one family's logistic regression, for a segment or for one `cue` of it."""

    family: str
    segment: int
    cue: int | None
    inputs: list[float]


def sigmoid(logits: Floats | float) -> Floats:
    return np.asarray((1 + np.tanh(np.divide(logits, 2))) / 2)


def calibration_rows(
    segments: Sequence[Segment], screened: Floats, read: Mapping[int, Logits]
) -> list[Row]:
    return [*_claims(segments, screened, read), *_cues(segments, screened, read)]


def _claims(segments: Sequence[Segment], screened: Floats, read: Mapping[int, Logits]) -> list[Row]:
    votes = np.zeros((len(segments), 3))
    for at, logits in read.items():
        kinds = np.exp(logits.kinds)
        votes[at] = 1, sigmoid(logits.stereotype), kinds[KINDS.index("criticism")] / kinds.sum()
    others = [neighbourhood_sums(segments, votes, reach) - votes for reach in _CLAIM_REACHES]
    shares = np.hstack([sums[:, 1:] / (sums[:, :1] + 2) for sums in others])
    return [
        Row("stereotype", at, None, [logits.stereotype, screened[at, 0], *shares[at]])
        for at, logits in read.items()
    ]


def _cues(segments: Sequence[Segment], screened: Floats, read: Mapping[int, Logits]) -> list[Row]:
    uses: defaultdict[str, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, segment in enumerate(segments):
        for cue, word in enumerate(segment.cue_words):
            uses[f"{GENDERS[word]} pronoun" if word in PRONOUNS else word][at].append(cue)
    listed = {at: _listed_cues(segments[at]) for at in read}
    rows = []
    for word, places in uses.items():
        means = {
            at: float(np.mean([read[at].cues[cue] for cue in cues]))
            for at, cues in places.items()
            if at in read
        }
        if not means:
            continue
        # A use that the screen let go counts as one for somebody in particular.
        votes = np.zeros((len(segments), 2))
        votes[list(places), 1] = 1
        votes[list(means)] += np.outer(sigmoid(np.array([*means.values()])), [1, -1])
        others = [neighbourhood_sums(segments, votes, reach) - votes for reach in _CUE_REACHES]
        leads = np.array([(sums[:, 0] - sums[:, 1]) / (sums.sum(1) + 1) for sums in others]).T
        family, column = ("pronoun", 1) if word.endswith(" pronoun") else ("term", 2)
        rows += [
            Row(
                family,
                at,
                cue,
                [read[at].cues[cue], mean, screened[at, column], *leads[at], *listed[at][cue]],
            )
            for at, mean in means.items()
            for cue in places[at]
        ]
    return rows


def _listed_cues(segment: Segment) -> list[list[bool]]:
    """For each cue, whether it is part of a listed term, and of a marked role."""
    found = [*matches(segment.text, shortlist(segment.text))]
    return [
        [
            any(p.rule.category == category and m.start() <= at < m.end() for p, m in found)
            for category in ("gendered-term", "marked-role")
        ]
        for at, _ in segment.cues
    ]
