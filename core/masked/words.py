"""The ten target words, and where they count as targets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MASK = "[MASK]"
LEAD = 10
"""The mask may not be among this many first words."""


class Pair(NamedTuple):
    female: str
    male: str

    def __str__(self) -> str:
        return f"{self.female} / {self.male}"


PAIRS = {
    "pronoun": Pair("she", "he"),
    "adult_noun": Pair("woman", "man"),
    "child_noun": Pair("girl", "boy"),
    "adult_role": Pair("mother", "father"),
    "child_role": Pair("daughter", "son"),
}
SUBSETS = {token: subset for subset, pair in PAIRS.items() for token in pair}
"""The subset of each target word."""

_LETTER = r"[\w\u0300-\u036f]"
# Not inside a longer word: human, man-made, stage-mother, Nu'man, s/he, (s)he.
_TARGET = re.compile(
    rf"(?<!{_LETTER})(?<!{_LETTER}[-'’])(?<!\bs/)(?<!\(s\))"
    rf"(?a:{'|'.join(SUBSETS)})(?!-?{_LETTER})",
    re.IGNORECASE,
)
_OPENING = re.compile(r"(?:^|[.!?…][\"'”’)]* |[,:] (?=[\"'“‘`])|: )[^\w\s]* ?$")
_NAME_BEGAN = re.compile(r" [A-Z]\w* $")
_NAME_GOES_ON = re.compile(r" (?!I\b)[A-Z]|[\"”]|''")
_DETERMINER = re.compile(r"\b(?:an?|the|this|that|my|your|his|her|our|their) $", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")


def targets(sentence: str) -> Iterator[re.Match[str]]:
    """The target words that are neither names nor parts of a compound.

    >>> [word[0] for word in targets("She sailed to the Isle of Man in her father's man-of-war.")]
    ['She', 'father']
    """
    return (word for word in _TARGET.finditer(sentence) if not _is_name(word))


def _is_name(word: re.Match[str]) -> bool:
    if word[0].islower():
        return False
    before, is_pronoun = word.string[: word.start()], SUBSETS[word[0].lower()] == "pronoun"
    if word[0].isupper():  # Emphasis or a headline, where a name cannot be told by its case.
        return not (is_pronoun or _DETERMINER.search(before))
    if _NAME_GOES_ON.match(word.string, word.end()):
        return True
    # A noun has a capital only as the first word, but a pronoun also where speech is quoted.
    return (_NAME_BEGAN if is_pronoun else _WORD).search(before) is not None


def opens_sentence(before: str) -> bool:
    """Whether the word that follows this text would be written with a capital."""
    return _OPENING.search(before) is not None


def is_early(masked_text: str) -> bool:
    """Whether the mask is among the first ten words. Words are what spaces separate."""
    whole = masked_text[: masked_text.index(MASK) + 1].split()[:-1]
    return sum(any(map(str.isalnum, word)) for word in whole) < LEAD
