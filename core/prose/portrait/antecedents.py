"""Whom the narration's "he" and "she" mean: the most prominent character of that gender."""

from collections.abc import Sequence
from typing import NamedTuple

from .cast import Cast, Person
from .evidence import Reference
from .result import Gender

_WEIGHTS = {"subject": 1.0, "object": 0.5, "other": 0.4, "possessive": 0.4}
_FADING = 0.6
"""What is left of a mention's prominence after each later sentence that mentions anyone."""
_FORGOTTEN = 0.01
_CLEAR = 4


class Antecedent(NamedTuple):
    """`is_clear` if it was named in this paragraph, and has no near rival."""

    person: Person
    is_clear: bool


def find_antecedents(references: Sequence[Reference], cast: Cast) -> dict[Reference, Antecedent]:
    found = {}
    # A gender stands for somebody who has no name: "an old woman".
    prominence: dict[Person | Gender, float] = {}
    named_in: dict[Person, int] = {}
    sentence = -1
    subject: Person | Gender | None = None
    for reference in references:
        if reference.is_spoken or reference.is_plural or reference.form == "narrator":
            continue
        if reference.sentence != sentence:
            sentence, subject = reference.sentence, None
            prominence = {k: v * _FADING for k, v in prominence.items() if v > _FORGOTTEN}
        weight = _WEIGHTS[reference.role]
        meant: Person | Gender | None = cast.named_by(reference)
        if isinstance(meant, Person):
            named_in[meant] = reference.block
        elif len(titled := cast.titled(reference.word)) == 1:
            meant = titled[0]
            found[reference] = Antecedent(meant, is_clear=False)
        elif reference.form != "pronoun":
            meant, weight = reference.gender, weight / 2
        else:
            # In "Anne saw her", she is somebody else.
            barred = subject if reference.role == "object" else None
            rivals = sorted(
                (each for each in prominence if _gender(each) == reference.gender),
                key=lambda each: (each is barred, -prominence[each]),
            )
            meant, weight = (rivals[0] if rivals else None), weight * 0.7
            if isinstance(meant, Person) and meant is not barred:
                is_alone = all(prominence[meant] > _CLEAR * prominence[r] for r in rivals[1:])
                found[reference] = Antecedent(
                    meant, is_alone and named_in.get(meant) == reference.block
                )
        if meant and meant is not cast.narrator:
            prominence[meant] = prominence.get(meant, 0) + weight
            subject = meant if reference.role == "subject" else subject
    return found


def _gender(meant: Person | Gender) -> Gender | None:
    return meant.gender if isinstance(meant, Person) else meant
