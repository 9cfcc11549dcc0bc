"""Runs the three stages over a document, and gathers their answers by sentence."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import SupportsFloat

import numpy as np

from .calibration import Floats, Row, calibration_rows, sigmoid
from .encoder import KINDS, Logits
from .lexicon import PRONOUNS
from .screen import screen
from .segments import Segment
from .weights import load_weights

SCREEN_LOGITS = (-2.2, -1.6, -1.1)
"""For each family, the least log-odds from the screen at which a segment is encoded."""

SLACK, SHORT, LONG = 2.0, 1_000, 5_000
"""The encoder is slow, and the screen misses some. So a text of up to SHORT segments, which has
time to spare, is given this much slack, and one of LONG segments or more is given none."""

Read = Callable[[Sequence[Segment], Iterable[int]], dict[int, Logits]]


@dataclass
class Scores:
    """Calibrated probabilities for one sentence.

    `kinds` holds the logit of each kind of stereotype in `focus`, the part that scored highest.
    `generic` says of each gendered word, by its offset, whether it stands for anyone.
    """

    stereotype: float = 0.0
    kinds: Mapping[str, float] = field(default_factory=dict)
    focus: range = range(0)
    generic: dict[int, float] = field(default_factory=dict)


def read_likely(
    segments: Sequence[Segment], screened: Floats, read: Read, matched: Collection[int]
) -> dict[int, Logits]:
    """Encode what passes the screen and the `matched` sentences, then what may carry those on."""
    _, passages, lengths = np.unique(
        [segment.passage for segment in segments], return_inverse=True, return_counts=True
    )
    slack = np.interp(np.log(lengths[passages]), np.log([SHORT, LONG]), [SLACK, 0])
    margins = (screened - SCREEN_LOGITS).max(1) + slack
    chosen = [
        at for at, s in enumerate(segments) if margins[at] > 0 or (s.cues and s.sentence in matched)
    ]
    found = read(segments, chosen)
    return found | read(segments, _continuations(segments, found) - found.keys())


def _continuations(segments: Sequence[Segment], found: Mapping[int, Logits]) -> set[int]:
    """The other pronouns in a generic one's paragraph, and the neighbours of a stereotype."""
    blocks = np.cumsum([segment.opens_block for segment in segments])
    with_generic = {
        blocks[at]
        for at, logits in found.items()
        for word, value in zip(segments[at].cue_words, logits.cues, strict=True)
        if word in PRONOUNS and value > 0
    }
    claims = {
        (at + step, blocks[at]) for at in found for step in (-1, 1) if found[at].stereotype > 0
    }
    return {
        at
        for at, segment in enumerate(segments)
        if (segment.cues and (at, blocks[at]) in claims)
        or (blocks[at] in with_generic and PRONOUNS & {*segment.cue_words})
    }


def probability(row: Row) -> float:
    *slopes, intercept = load_weights("calibration")[row.family]
    return float(sigmoid(np.dot(slopes, row.inputs) + intercept))


def listed_probability(learned: float | None) -> float:
    """How often a listed phrase is right. A `learned` probability is weighed in by Bayes's rule."""
    stored = load_weights("calibration")
    if learned is None:
        return float(stored["listed"])
    return float(sigmoid(_logit(stored["listed"]) + _logit(learned) - _logit(stored["base_rate"])))


def _logit(probability: SupportsFloat) -> float:
    return math.log((float(probability) + 1e-4) / (1 - float(probability) + 1e-4))


def score(segments: Sequence[Segment], read: Read, matched: Collection[int]) -> dict[int, Scores]:
    """The scores of each sentence that was encoded, by its index."""
    screened = screen(segments)
    logits = read_likely(segments, screened, read, matched)
    scores: defaultdict[int, Scores] = defaultdict(Scores)
    for row in calibration_rows(segments, screened, logits):
        segment, value = segments[row.segment], probability(row)
        found = scores[segment.sentence]
        if row.cue is not None:
            found.generic[segment.start + segment.cues[row.cue][0]] = value
        elif value >= found.stereotype:
            found.stereotype = value
            found.kinds = dict(zip(KINDS[:4], logits[row.segment].kinds, strict=False))
            found.focus = range(segment.start, segment.start + len(segment.text))
    return dict(sorted(scores.items()))
