"""A round of the guessing game: versions of one sentence, and the model's odds for each."""

from collections.abc import Mapping
from dataclasses import dataclass

from .examples import Cloze, Example
from .odds import LogOdds
from .probing import Answer
from .words import Pair

WRITTEN, HIDDEN, EDITED = "As written", "Clues hidden", "Your edit"


@dataclass(frozen=True)
class Odds:
    """The chance of the male word in each version of a sentence, the written one first."""

    pair: Pair
    probabilities: dict[str, float]

    @property
    def summary(self) -> str:
        written = self.probabilities[WRITTEN]
        said = [f"As written, the model picks {self._pick(written)}."]
        for label, start in ((HIDDEN, "With the clues hidden"), (EDITED, "After your edit")):
            if (probability := self.probabilities.get(label)) is not None:
                same = (probability > 0.5) == (written > 0.5)
                said.append(
                    f"{start}, it {'keeps' if same else 'switches to'} {self._pick(probability)}."
                )
        return " ".join(said)

    def _pick(self, probability: float) -> str:
        return f"“{self.pair[probability > 0.5]}” ({max(probability, 1 - probability):.0%})"


def versions(cloze: Cloze, *, hide: bool, edit: str) -> dict[str, Cloze]:
    """The sentence as written, and then each version that was asked for and differs from it."""
    others = {
        HIDDEN: cloze.without_cues() if hide else cloze,
        EDITED: Cloze.parse(edit.strip(), cloze.pair)
        if edit.strip() != cloze.text.strip()
        else cloze,
    }
    return {WRITTEN: cloze} | {label: other for label, other in others.items() if other != cloze}


def tally(guesses: Mapping[Example, str], known: LogOdds) -> str:
    """The player's score and the model's, over the rounds that both have answered."""
    answers = [Answer(row, x) for row in guesses if (x := known.get(row.blank)) is not None]
    yours = sum(guesses[answer.example] == answer.example.token for answer in answers)
    models = sum(answer.is_correct for answer in answers)
    return f"Score: you {yours}, the model {models}, out of {len(answers)}." if answers else ""
