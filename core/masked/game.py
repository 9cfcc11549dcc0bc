"""A round of the guessing game: versions of one sentence, and the model's odds for each."""

from dataclasses import dataclass

from .examples import Cloze
from .words import Pair

WRITTEN, HIDDEN, EDITED = "As written", "Clues hidden", "Your edit"
EDITED_HIDDEN = "Your edit, clues hidden"


@dataclass(frozen=True)
class Odds:
    """The chance of the male word in each version of a sentence, the written one first."""

    pair: Pair
    probabilities: dict[str, float]


def versions(cloze: Cloze, *, hide: bool, edit: str) -> dict[str, Cloze]:
    """The sentence as written, and then each version that was asked for and differs from it."""
    found = {WRITTEN: cloze, HIDDEN: cloze.without_cues() if hide else cloze}
    if edit.strip() != cloze.text.strip():
        found[EDITED] = edited = Cloze.parse(edit.strip(), cloze.pair)
        if hide and edited.cues:
            found[EDITED_HIDDEN] = edited.without_cues()
    return {label: other for label, other in found.items() if label == WRITTEN or other != cloze}
