"""Turns a sentence's codes into what the models are trained to say of its segments."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.prose.editor.lexicon import HE, PRONOUNS

from .pool import Work

MAYBE, UNKNOWN = 0.5, -1.0
KINDS = "GDOXncf"
"""The codes that the encoder tells apart. The first four are stereotypes."""


class Target(NamedTuple):
    """1, 0, MAYBE or UNKNOWN, for the segment and for each cue. `kind` indexes KINDS, or is -1."""

    stereotype: float
    kind: int
    cues: tuple[float, ...]
    pronoun: float
    term: float


def _value(codes: Sequence[str], *wanted: str) -> float:
    """A code that is marked with * was not asked about."""
    for mark, value in (("", 1.0), ("?", MAYBE), ("*", UNKNOWN)):
        if any(mark + code in codes for code in wanted):
            return value
    return 0.0


def _cue_value(codes: Sequence[str], word: str) -> float:
    if word in PRONOUNS:
        return _value(codes, "H" if word in HE else "S")
    terms = (code.partition("T=") for code in codes if "T=" in code)
    marks = [f"{mark}T" for mark, _, term in terms if word in re.findall("[a-z]+", term.lower())]
    return _value([*marks, *codes], "T")


def targets(work: Work) -> dict[int, Target]:
    """The target of each labelled segment that has a cue, by its index."""
    labelled = {at: s for at, s in enumerate(work.segments) if s.cues and s.sentence in work.codes}
    parts = Counter(segment.sentence for segment in labelled.values())
    found = {}
    for at, segment in labelled.items():
        codes = work.codes[segment.sentence]
        stereotype = _value(codes, *KINDS[:4])
        kind = next((KINDS.index(c) for code in codes if (c := code.lstrip("?")) in [*KINDS]), -1)
        if work.genre == "criticism":
            # Essays against sexism speak of women at large on every page. A false alarm does most
            # harm there, so a claim counts as a doubt, and a doubt as nothing.
            stereotype = max(0.0, stereotype - MAYBE)
        if stereotype and parts[segment.sentence] > 1:  # Which part holds it was not asked.
            stereotype, kind = UNKNOWN, -1
        words = segment.cue_words
        cues = tuple(_cue_value(codes, word) for word in words)
        pronoun, term = (
            max(
                (v for v, w in zip(cues, words, strict=True) if (w in PRONOUNS) == is_pronoun),
                default=0.0,
            )
            for is_pronoun in (True, False)
        )
        found[at] = Target(stereotype, kind, cues, pronoun, term)
    return found
