"""A round of the guessing game: versions of one sentence, and the model's odds for each."""

from dataclasses import dataclass

from .examples import Cloze
from .words import Pair

WRITTEN, HIDDEN, EDITED = "As written", "Clues hidden", "Your edit"


@dataclass(frozen=True)
class Odds:
    """The chance of the male word in each version of a sentence, the written one first."""

    pair: Pair
    probabilities: dict[str, float]


def versions(cloze: Cloze, *, hide: bool, edit: str) -> dict[str, Cloze]:
    """The sentence as written, and then each version that was asked for and differs from it."""
    others = {
        HIDDEN: cloze.without_cues() if hide else cloze,
        EDITED: Cloze.parse(edit.strip(), cloze.pair)
        if edit.strip() != cloze.text.strip()
        else cloze,
    }
    return {WRITTEN: cloze} | {label: other for label, other in others.items() if other != cloze}
