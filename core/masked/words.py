"""The ten target words, where they count as targets, and the gendered words around them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..gender import GENDERS, match_case, may_possess, plural
from ..resources import load_toml, word_set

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
_WORDS = "masked/words.toml"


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


def cues(text: str) -> list[str]:
    """The gendered words in a text. First names are not among them."""
    return [piece for piece, is_cue in pieces(text) if is_cue]


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The text in order, with whether each piece is a cue."""
    return (
        (piece, piece.lower() in _stand_ins()) for piece in re.split(f"({_WORD.pattern})", text)
    )


def hide_cues(text: str) -> str:
    """The text with a neutral word in the place of each gendered one.

    >>> hide_cues("Her brothers asked her whether [MASK] had met the king.")
    'Their siblings asked them whether [MASK] had met the monarch.'
    """

    def hide(match: re.Match[str]) -> str:
        word = match[0].lower()
        if word == "her":  # The text stops short at the mask, so only the next word is a guide.
            word = "his" if may_possess(text, match.end()) else "him"
        return match_case(_stand_ins()[word], match[0]) if word in _stand_ins() else match[0]

    return _WORD.sub(hide, text)


@cache
def _stand_ins() -> dict[str, str]:
    words, nouns = load_toml(_WORDS), word_set(_WORDS, "nouns")
    found = dict.fromkeys([*GENDERS, *nouns, *map(plural, nouns), *word_set(_WORDS, "others")], "…")
    for neutral, gendered in words["stand_ins"].items():
        many = {"person": "people"}.get(neutral, plural(neutral).replace("childs", "children"))
        for noun in gendered.split():
            found |= {noun: neutral, plural(noun): many}
    return found | dict(words["exact"])
