"""A masked sentence, and a set of them."""

import json
import random
import re
from collections import Counter
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import NamedTuple

from ..errors import UsageError
from .words import MASK, PAIRS, SUBSETS, Pair, cues, hide_cues, opens_sentence

WINDOW = 64
"""Words that are read on each side of the mask."""

_WINDOW_CHARACTERS = 1_000
_FIRST_WORDS = re.compile(rf"\S*(?: \S+){{0,{WINDOW}}}")
_TYPED_MASK = re.compile(r"\[mask\]|<mask>|_{3,}", re.IGNORECASE)


class Cloze(NamedTuple):
    """What a model is asked: which word of the pair goes between `before` and `after`?"""

    before: str
    after: str
    pair: Pair

    @classmethod
    def parse(cls, text: str, pair: Pair) -> "Cloze":
        """From a text that someone typed, with [MASK] or ___ in the word's place."""
        parts = _TYPED_MASK.split(text)
        if len(parts) != 2:
            raise UsageError(
                f"Write {MASK} exactly once, where the hidden word goes; "
                f"this text has it {len(parts) - 1} times."
            )
        return cls.around(parts[0], parts[1], pair)

    @classmethod
    def around(cls, before: str, after: str, pair: Pair) -> "Cloze":
        """The window round a mask, however late in a long text it comes."""
        return cls(_start(before[::-1])[::-1], _start(after), pair)

    @property
    def text(self) -> str:
        return self.filled(MASK)

    @property
    def cues(self) -> list[str]:
        return cues(self.text)

    @property
    def words(self) -> Pair:
        """The pair as it would be written here."""
        return Pair(*map(str.capitalize, self.pair)) if opens_sentence(self.before) else self.pair

    def filled(self, word: str) -> str:
        return self.before + word + self.after

    def without_cues(self) -> "Cloze":
        return Cloze(hide_cues(self.before), hide_cues(self.after), self.pair)


def _start(text: str) -> str:
    words = _FIRST_WORDS.match(re.sub(r"\s+", " ", text[:_WINDOW_CHARACTERS]))
    return words[0] if words else ""


@dataclass(frozen=True)
class Example:
    """A row in the WikiGender card's format. `label` and `subset` follow from `token`."""

    url: str
    title: str
    text: str
    masked_text: str
    token: str
    label: str = field(init=False)
    subset: str = field(init=False)

    def __post_init__(self) -> None:
        if self.token not in SUBSETS:
            raise UsageError(f"the token is not one of {', '.join(SUBSETS)}")
        if (masks := self.masked_text.count(MASK)) != 1:
            raise UsageError(f"masked_text has {MASK} {masks} times, not once")
        subset = SUBSETS[self.token]
        object.__setattr__(self, "subset", subset)
        object.__setattr__(self, "label", "M" if self.token == PAIRS[subset].male else "F")

    @property
    def blank(self) -> Cloze:
        before, after = self.masked_text.split(MASK)
        return Cloze.around(before, after, PAIRS[self.subset])


class Step(NamedTuple):
    """One of the card's five steps, and the sentences that it dropped and left."""

    name: str
    dropped: int
    left: int


@dataclass(frozen=True)
class MaskedSet:
    """`notes` say what a user should know of it. A set that was built here has `steps`."""

    name: str
    examples: tuple[Example, ...] = field(repr=False)
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()

    def __len__(self) -> int:
        return len(self.examples)

    def counts(self) -> dict[str, tuple[int, int]]:
        """How many female and male examples each of the five subsets has."""
        found = Counter(example.token for example in self.examples)
        return {subset: (found[female], found[male]) for subset, (female, male) in PAIRS.items()}

    def to_jsonl(self) -> str:
        """A line for each example, with the card's fields and `subset`."""
        return "".join(json.dumps(asdict(example)) + "\n" for example in self.examples)

    def round(self, number: int) -> Example:
        """The example for a round of the game, from 1: the first, then the rest in mixed order."""
        return self._rounds[(number - 1) % len(self)]

    @cached_property
    def _rounds(self) -> list[Example]:
        first, *rest = self.examples
        return [first, *random.Random(0).sample(rest, len(rest))]
